"""The Settings dock."""
