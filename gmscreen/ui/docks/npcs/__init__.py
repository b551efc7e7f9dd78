"""The NPC stats dock."""
