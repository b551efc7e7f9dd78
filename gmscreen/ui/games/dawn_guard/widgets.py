"""What Dawn Guard adds to the window. Each part is imported when it is first needed."""

from functools import partial
from typing import TYPE_CHECKING

from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.games.description import GameWidgets, SheetEditor, Tray, TrayRow

if TYPE_CHECKING:
    from gmscreen.ui.forms.exchange import ExchangeBase
    from gmscreen.ui.forms.sheet_form import SheetForm


def _exchange(panel: Panel) -> "ExchangeBase":
    from gmscreen.ui.games.dawn_guard.exchange import DawnGuardExchange

    return DawnGuardExchange(panel)


def _sheet_editor(form: "SheetForm") -> SheetEditor:
    from gmscreen.ui.games.dawn_guard.sheet_editor import DawnGuardSheetEditor

    return DawnGuardSheetEditor(form)


def _tray_row(tray: Tray) -> TrayRow:
    from gmscreen.ui.games.dawn_guard.stat_rolls import StatRolls

    return StatRolls(tray)


def _commands(desk: Desk) -> list[Command]:
    from gmscreen.ui.games.dawn_guard import breach

    record = partial(breach.record_likeliest, desk)
    return [Command("breach", "Fight", "Record a breach of metaphor", record, keys="F8", group=3)]


WIDGETS = GameWidgets(exchange=_exchange, sheet_editor=_sheet_editor, tray_row=_tray_row, commands=_commands)
