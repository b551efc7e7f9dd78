"""What a rulebook's game adds to the window. Each part is imported when it is first needed."""

from typing import TYPE_CHECKING

from gmscreen.ui.base.panel import Panel
from gmscreen.ui.games.description import GameWidgets, SheetEditor, Tray, TrayRow

if TYPE_CHECKING:
    from gmscreen.ui.forms.exchange import ExchangeBase
    from gmscreen.ui.forms.sheet_form import SheetForm


def _exchange(panel: Panel) -> "ExchangeBase":
    from gmscreen.ui.games.rulebook.exchange import RulebookExchange

    return RulebookExchange(panel)


def _sheet_editor(form: "SheetForm") -> SheetEditor:
    from gmscreen.ui.games.rulebook.sheet_editor import RulebookSheetEditor

    return RulebookSheetEditor(form)


def _tray_row(tray: Tray) -> TrayRow:
    from gmscreen.ui.games.rulebook.tray_rolls import TrayRolls

    return TrayRolls(tray)


WIDGETS = GameWidgets(exchange=_exchange, sheet_editor=_sheet_editor, tray_row=_tray_row)
