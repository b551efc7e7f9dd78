"""Dawn Guard's own widgets."""

from gmscreen.ui.games.dawn_guard.exchange import DawnGuardExchange
from gmscreen.ui.games.dawn_guard.sheet_editor import DawnGuardSheetEditor
from gmscreen.ui.games.dawn_guard.stat_rolls import StatRolls
from gmscreen.ui.games.description import GameWidgets

WIDGETS = GameWidgets(DawnGuardExchange, DawnGuardSheetEditor, StatRolls)
