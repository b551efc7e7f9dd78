"""The Handouts dock."""
