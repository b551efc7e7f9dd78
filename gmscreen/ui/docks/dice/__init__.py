"""The Dice tray dock."""
