"""Which widgets go with which game."""

from gmrules.game import AnyGame
from gmrules.rulebook.sheet import RulebookSheet
from gmscreen.ui.games.dawn_guard import widgets as dawn_guard
from gmscreen.ui.games.description import GameWidgets
from gmscreen.ui.games.glorantha import widgets as glorantha
from gmscreen.ui.games.rulebook import widgets as rulebook

_WIDGETS = {"dawn-guard": dawn_guard.WIDGETS, "glorantha": glorantha.WIDGETS}


def widgets_for(game: AnyGame) -> GameWidgets:
    return rulebook.WIDGETS if game.definition.sheet_type is RulebookSheet else _WIDGETS[game.id]
