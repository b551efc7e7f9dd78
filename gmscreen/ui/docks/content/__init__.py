"""The House content dock."""
