"""The Combat matrix dock."""
