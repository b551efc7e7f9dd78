"""What a game adds to the window. Shared panels use this, and never ask which game it is."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from gmrules.dice import Dice
from gmrules.ids import CharacterId
from gmscreen.model.audiences import Addressing
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.forms.sheet_form import SheetForm


class SheetEditor(Protocol):
    """A game's own rows on the character sheet."""

    def add_origins(self) -> None:
        """Add the rows that go above the stats."""

    def add_sections(self) -> None:
        """Add the rows that go below the stats."""

    def show(self, character: AnyCharacter) -> None:
        """Show whatever the form's binder doesn't."""


class Tray(Protocol):
    """The part of the dice tray that a game's buttons may use."""

    desk: Desk

    def roll_for(self, who: CharacterId | None, expression: str, label: str) -> None:
        """Show the expression in the tray, and roll it into the log in that character's name."""

    def throw(self, play: Callable[[Dice, Addressing], object]) -> bool:
        """Run `play` with the tray's real dice, if any, and for the audience that it is set to."""


class TrayRow(QWidget):
    """A game's own row of the dice tray."""

    def refresh(self) -> None:
        """Update the row after the selected character changes, or another is selected."""


class GameWidgets(NamedTuple):
    """A game's own parts of the window. Its commands are declared on its exchange."""

    exchange: type[ExchangeBase]
    sheet_editor: Callable[[SheetForm], SheetEditor]
    tray_row: Callable[[Tray], TrayRow] | None = None
