"""Dialogs that belong to no one dock."""
