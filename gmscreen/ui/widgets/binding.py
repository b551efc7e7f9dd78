"""Fields that show part of a stored value, and store each change as it is typed."""

from collections.abc import Callable, Iterable
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from gmscreen.ui.widgets.buttons import check
from gmscreen.ui.widgets.inputs import Choice, LineBox, NumberBox, TextBox

T = TypeVar("T")
V = TypeVar("V", bound=Struct)
Change = Callable[[V], V]


class Commit(Protocol[V]):
    def __call__(self, change: Change[V], title: str, typing: bool) -> None:
        """Store a change to the field with this title. Typing is undone a run at a time."""


class Binder(Generic[V]):
    """A maker of controls for the fields of a value. `load` shows a value in them all."""

    def __init__(self, commit: Commit[V]) -> None:
        self.commit = commit
        self._loaders: list[Callable[[V], object]] = []

    def load(self, value: V) -> None:
        for loader in self._loaders:
            loader(value)

    def on_load(self, loader: Callable[[V], object]) -> None:
        self._loaders.append(loader)

    def set(self, field: str, value: object, title: str, typing: bool = False) -> None:
        self.commit(lambda old: replace(old, **{field: value}), title, typing=typing)

    def line(self, field: str, title: str, hint: str = "") -> LineBox:
        box = LineBox(title, hint, stored=True)
        box.textEdited.connect(lambda text: self.set(field, text, title, typing=True))
        self.on_load(lambda value: box.show_text(getattr(value, field)))
        return box

    def text(self, field: str, title: str, hint: str = "", lines: int = 8) -> TextBox:
        box = TextBox(title, hint, lines=lines)
        box.textChanged.connect(lambda: self.set(field, box.toPlainText(), title, typing=True))
        self.on_load(lambda value: box.show_text(getattr(value, field)))
        return box

    def number(self, field: str, title: str, least: int, most: int, unset: str = "") -> NumberBox:
        """Return a number box for a field. With `unset`, the step below `least` is None, in those words."""
        lowest = least - 1 if unset else least
        box = NumberBox(title, least=lowest, most=most, value=least, width=76)
        box.setSpecialValueText(unset)
        box.valueChanged.connect(
            lambda value: self.set(field, None if value < least else value, title, typing=True)
        )
        self.on_load(
            lambda value: box.show_value(least - 1 if (own := getattr(value, field)) is None else own)
        )
        return box

    def check(self, field: str, title: str) -> QCheckBox:
        box = check(title, lambda ticked: self.set(field, ticked, title))
        self.on_load(lambda value: box.setChecked(getattr(value, field)))
        return box

    def choice(self, field: str, title: str, options: Iterable[tuple[T, str]]) -> Choice[T]:
        box: Choice[T] = Choice(title, options, picked=lambda: self.set(field, box.value, title), letters=12)
        self.on_load(lambda value: box.choose(getattr(value, field)))
        return box
