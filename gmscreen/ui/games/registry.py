"""Which widgets go with which game. Only the campaign's own game's are imported."""

from pkgutil import resolve_name
from typing import cast

from gmrules.game import AnyGame
from gmscreen.ui.games.description import GameWidgets

_PACKAGES = {"dawn-guard": "dawn_guard", "glorantha": "glorantha"}


def widgets_for(game: AnyGame) -> GameWidgets:
    return cast(GameWidgets, resolve_name(f"gmscreen.ui.games.{_PACKAGES.get(game.id, 'rulebook')}:WIDGETS"))
