"""Dawn Guard's own widgets."""
