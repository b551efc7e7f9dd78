"""The Book dock."""
