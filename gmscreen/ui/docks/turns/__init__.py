"""The Turns dock, for play by email."""
