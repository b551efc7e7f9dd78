"""The Session log dock."""
