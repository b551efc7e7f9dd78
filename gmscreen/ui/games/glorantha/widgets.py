"""What Glorantha adds to the window. Each part is imported when it is first needed."""

from functools import partial
from typing import TYPE_CHECKING

from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import CombatRequest
from gmscreen.ui.games.description import GameWidgets, SheetEditor

if TYPE_CHECKING:
    from gmscreen.ui.forms.exchange import ExchangeBase
    from gmscreen.ui.forms.sheet_form import SheetForm


def _exchange(panel: Panel) -> "ExchangeBase":
    from gmscreen.ui.games.glorantha.exchange import GloranthaExchange

    return GloranthaExchange(panel)


def _sheet_editor(form: "SheetForm") -> SheetEditor:
    from gmscreen.ui.games.glorantha.sheet_editor import GloranthaSheetEditor

    return GloranthaSheetEditor(form)


def _commands(desk: Desk) -> list[Command]:
    flip = partial(desk.request_panel, CombatRequest.SWITCH_VIEW)
    return [Command("grid", "Fight", "Party against foes, or one conflict", flip, keys="F7", group=3)]


WIDGETS = GameWidgets(exchange=_exchange, sheet_editor=_sheet_editor, commands=_commands)
