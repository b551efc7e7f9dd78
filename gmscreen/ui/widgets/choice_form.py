"""A scrolling list of questions, each answered from a drop-down."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QScrollArea

from gmrules.text import shortened
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import Act
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, form

T = TypeVar("T")


class Question(NamedTuple, Generic[T]):
    title: str
    options: list[tuple[T, str]]
    answer: T


class ChoiceForm(QScrollArea, Generic[T]):
    """A scrolling list of drop-down questions, hidden while it has none."""

    def __init__(self, heading: str, answered: Act) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(heading)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setMaximumHeight(scaled(170))
        self._answered = answered
        self._titles: list[str] | None = None
        self.boxes: list[Choice[T]] = []

    @property
    def answers(self) -> list[T]:
        return [box.chosen for box in self.boxes]

    def ask(self, questions: Sequence[Question[T]]) -> None:
        # The boxes stay while the questions do, so that the keyboard keeps its place.
        if (titles := [question.title for question in questions]) != self._titles:
            self._titles = titles
            self.boxes = [Choice(title, picked=self._answered, letters=10) for title in titles]
            rows = form(*((shortened(title, 24), box) for title, box in zip(titles, self.boxes, strict=True)))
            if old := self.takeWidget():
                old.deleteLater()
            self.setWidget(boxed(column(Label(self.accessibleName(), "heading"), rows, 1, margin=2)))
        for box, question in zip(self.boxes, questions, strict=True):
            box.offer(question.options)
            box.choose(question.answer)
        self.setVisible(bool(questions))
