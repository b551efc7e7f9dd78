"""Glorantha's own widgets."""
