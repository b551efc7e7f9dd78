"""Choosing a move, and answering what it asks."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmrules.rulebook.schema import Move, title_of
from gmscreen.ui.widgets.buttons import Act
from gmscreen.ui.widgets.inputs import Choice, NumberBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, row


class MovePicker(QWidget):
    """A widget that shows the chosen move's questions. Its owner finds a place for `move_choice`."""

    def __init__(self, moves: Sequence[Move], changed: Act) -> None:
        super().__init__()
        self._moves, self._changed = list(moves), changed
        self.move_choice = Choice(
            "Move", [(n, move.name) for n, move in enumerate(moves)], picked=self._picked, letters=9
        )
        self._asks = [self._boxes(move) for move in moves]
        self._rows = [
            boxed(
                row(*(part for box in boxes.values() for part in (Label(box.accessibleName(), "muted"), box)))
            )
            for boxes in self._asks
        ]
        self.setLayout(row(*self._rows, 1))
        self._show_asks()

    def _boxes(self, move: Move) -> dict[str, Choice[str] | NumberBox]:
        boxes: dict[str, Choice[str] | NumberBox] = {}
        for key, ask in move.ask.items():
            title = ask.name or title_of(key)
            if ask.stats:
                boxes[key] = choice = Choice(
                    title, [(stat, title_of(stat)) for stat in ask.stats], self._changed, letters=6
                )
                choice.choose(str(ask.usual))
            else:
                boxes[key] = number = NumberBox(title, *ask.range, value=int(ask.usual))
                number.valueChanged.connect(lambda _: self._changed())
        return boxes

    def _show_asks(self) -> None:
        for place, own in enumerate(self._rows):
            own.setVisible(place == self.move_choice.value)

    def _picked(self) -> None:
        self._show_asks()
        self._changed()

    def choose(self, name: str) -> None:
        self.move_choice.choose(next((n for n, move in enumerate(self._moves) if move.name == name), 0))
        self._show_asks()

    @property
    def chosen(self) -> Move:
        return self._moves[self.move_choice.chosen]

    @property
    def asks(self) -> dict[str, int | str]:
        boxes = self._asks[self.move_choice.chosen]
        return {key: box.chosen if isinstance(box, Choice) else box.value() for key, box in boxes.items()}
