"""Fields that show part of a stored value, and store each change as it is typed."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from gmscreen.ui.widgets.buttons import check
from gmscreen.ui.widgets.inputs import Choice, LineBox, NumberBox, TextBox

Change = Callable[[Any], Any]


class Binder:
    """`commit` takes a function from the old value to the new, a title, and whether this is typing."""

    def __init__(self, commit: Callable[[Change, str, bool], object]) -> None:
        self.commit = commit
        self._loaders: list[Callable[[Any], object]] = []

    def load(self, value: Any) -> None:
        for loader in self._loaders:
            loader(value)

    def on_load(self, loader: Callable[[Any], object]) -> None:
        self._loaders.append(loader)

    def set(self, field: str, value: object, title: str, typing: bool = False) -> None:
        self.commit(lambda old: replace(old, **{field: value}), title, typing)

    def line(self, field: str, title: str, hint: str = "") -> LineBox:
        box = LineBox(title, hint, stored=True)
        box.textEdited.connect(lambda text: self.set(field, text, title, True))
        self.on_load(lambda value: box.show_text(getattr(value, field)))
        return box

    def text(self, field: str, title: str, hint: str = "", lines: int = 8) -> TextBox:
        box = TextBox(title, hint, lines)
        box.textChanged.connect(lambda: self.set(field, box.toPlainText(), title, True))
        self.on_load(lambda value: box.show_text(getattr(value, field)))
        return box

    def number(self, field: str, title: str, least: int, most: int, unset: str = "") -> NumberBox:
        """With `unset`, the step below `least` stands for None, and is shown in those words."""
        box = NumberBox(title, least - bool(unset), most, least, 76)
        box.setSpecialValueText(unset)
        box.valueChanged.connect(lambda value: self.set(field, None if value < least else value, title, True))
        self.on_load(
            lambda value: box.show_value(least - 1 if (own := getattr(value, field)) is None else own)
        )
        return box

    def check(self, field: str, title: str) -> QCheckBox:
        box = check(title, lambda ticked: self.set(field, ticked, title))
        self.on_load(lambda value: box.setChecked(getattr(value, field)))
        return box

    def choice(self, field: str, title: str, options: Iterable[tuple[Any, str]]) -> Choice:
        box: Choice = Choice(title, options, lambda: self.set(field, box.value, title), 12)
        self.on_load(lambda value: box.choose(getattr(value, field)))
        return box
