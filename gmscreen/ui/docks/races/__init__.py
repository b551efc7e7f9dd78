"""The Race table dock."""
