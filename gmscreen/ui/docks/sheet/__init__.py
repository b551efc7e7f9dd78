"""The Sheet dock."""
