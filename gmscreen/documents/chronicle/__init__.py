"""The session log as something to read."""
