"""Each game's own widgets. Shared panels ask here, and never ask which game it is."""

from importlib import import_module
from typing import Any


def game_part(game_id: str, module: str) -> Any:
    """A module of the game's sub-package, imported when needed: `commands`, `exchange`, `editor`, `tray`."""
    return import_module(f"gmscreen.ui.games.{game_id.replace('-', '_')}.{module}")
