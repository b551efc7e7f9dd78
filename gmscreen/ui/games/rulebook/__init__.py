"""The one set of widgets that serves every rulebook."""

from gmscreen.ui.games.description import GameWidgets
from gmscreen.ui.games.rulebook.exchange import RulebookExchange
from gmscreen.ui.games.rulebook.sheet_editor import RulebookSheetEditor
from gmscreen.ui.games.rulebook.tray_rolls import TrayRolls

WIDGETS = GameWidgets(RulebookExchange, RulebookSheetEditor, TrayRolls)
