"""The Reference dock."""
