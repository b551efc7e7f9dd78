"""The Tables dock."""
