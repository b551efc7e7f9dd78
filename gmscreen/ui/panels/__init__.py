"""The docks' panels, shared by every game."""
