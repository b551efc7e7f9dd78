"""Who may read what. All that a player ever gets is made here, as finished text."""
