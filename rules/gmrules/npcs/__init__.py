"""Reading what a GM types to get NPCs, and making them."""
