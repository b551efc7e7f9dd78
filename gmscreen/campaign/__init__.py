"""The campaign file, the actions that change it, and the views that read it."""
