"""Editors and base classes that docks share with each other and with the games' widgets."""
