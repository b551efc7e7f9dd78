"""Which widgets go with which game."""

from gmrules.game import AnyGame
from gmscreen.ui.games.dawn_guard import widgets as dawn_guard
from gmscreen.ui.games.description import GameWidgets
from gmscreen.ui.games.glorantha import widgets as glorantha

_WIDGETS = {"dawn-guard": dawn_guard.WIDGETS, "glorantha": glorantha.WIDGETS}


def widgets_for(game: AnyGame) -> GameWidgets:
    return _WIDGETS[game.id]
