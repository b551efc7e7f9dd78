"""Glorantha's own widgets."""

from gmscreen.ui.games.description import GameWidgets
from gmscreen.ui.games.glorantha.exchange import GloranthaExchange
from gmscreen.ui.games.glorantha.sheet_editor import GloranthaSheetEditor

WIDGETS = GameWidgets(GloranthaExchange, GloranthaSheetEditor)
