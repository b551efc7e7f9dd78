"""The Generator dock."""
