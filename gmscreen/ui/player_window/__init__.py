"""The second window, which the players see."""
