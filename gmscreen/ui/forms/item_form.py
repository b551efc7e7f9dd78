"""A form for any kind of content, made from its fields. Each change is stored as it is typed."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmrules import UserError
from gmrules.content import Item
from gmrules.errors import quoted
from gmrules.matching import whole_number
from gmscreen.actions import house_content
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.binding import Binder, Change
from gmscreen.ui.widgets.inputs import LineBox, NumberBox, TextBox, named
from gmscreen.ui.widgets.labels import Label, tip
from gmscreen.ui.widgets.layout import boxed, column, form, row

T = TypeVar("T")


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


def _numbered(text: str) -> dict[str, int]:
    pairs = {}
    for line in _lines(text):
        if not (found := re.fullmatch(r"(.*?[^\d\s=:])[\s=:]*(\d+)", line)):
            raise UserError(f"{quoted(line)} needs a number after it, as in “{line.rstrip(' =')[:30]} = 2”.")
        pairs[found[1]] = whole_number(found[2], found[1], 0, 1_000_000)
    return pairs


class ItemForm(QWidget):
    def __init__(self, panel: Panel, kind: type[Item]) -> None:
        super().__init__()
        self._panel = panel
        self.kind = kind
        self._item: Item | None = None
        self._binder = Binder(self._commit)
        self.fields: dict[str, QWidget] = {}
        rows = form()
        described = inspect.type_info(kind)
        assert isinstance(described, inspect.StructType)
        for field in (field for field in described.fields if field.name != "id"):
            shape = field.type
            about = ""
            if isinstance(shape, inspect.Metadata):
                about = (shape.extra_json_schema or {}).get("description", "")
                shape = shape.type
            title = "Description" if field.name == "text" else field.name.replace("_", " ").capitalize()
            widget = self.fields[field.name] = self._widget(field.name, title, shape, about)
            widget.setToolTip(tip(about))
            beside = isinstance(
                shape, inspect.IntType | inspect.BoolType | inspect.TupleType | inspect.LiteralType
            )
            hint = row(widget, (Label(about, "muted", wrap=True), 1)) if beside else row(widget)
            if about and isinstance(shape, inspect.DictType):
                hint = column(widget, Label(about, "muted", wrap=True))
            has_own_title = isinstance(shape, inspect.BoolType)
            rows.addRow(Label("" if has_own_title else title), hint)
        self.setLayout(column(rows, 1, margin=2))

    def show_item(self, item: Item) -> None:
        self._item = item
        self._binder.load(item)

    def select_name(self) -> None:
        """Focus and select the name field, ready for a new item's name to be typed."""
        name = self.fields["name"]
        assert isinstance(name, LineBox)
        name.setFocus()
        name.selectAll()

    def _commit(self, change: Change[Item], title: str, typing: bool) -> None:
        campaign = self._panel.campaign
        shown = self._item

        def save() -> None:
            if shown and (current := campaign.game.content.by_id(self.kind, shown.id)):
                house_content.save_item(campaign, change(current), self._panel.desk.undo_group(title, typing))

        self._panel.run(save)

    def _widget(self, name: str, title: str, shape: inspect.Type, about: str) -> QWidget:
        binder = self._binder
        if isinstance(shape, inspect.BoolType):
            return binder.check(name, title)
        if isinstance(shape, inspect.IntType):
            return binder.number(name, title, least=shape.ge or 0, most=shape.le or 0)
        if isinstance(shape, inspect.LiteralType):
            return binder.choice(name, title, named(map(str, shape.values)))
        if isinstance(shape, inspect.TupleType):
            return self._range(name, title)
        if isinstance(shape, inspect.DictType):
            return self._listing(
                name,
                title,
                about,
                _numbered,
                lambda pairs: "\n".join(f"{key} = {n}" for key, n in pairs.items()),
            )
        if isinstance(shape, inspect.VarTupleType):
            return self._listing(name, title, f"One to a line. {about}", _lines, "\n".join)
        if isinstance(shape, inspect.StrType) and shape.max_length and shape.max_length > 1_000:
            return binder.text(name, title)
        return binder.line(name, title)

    def _listing(
        self, name: str, title: str, hint: str, read: Callable[[str], T], write: Callable[[T], str]
    ) -> TextBox:
        box = TextBox(title, hint, lines=12)
        box.textChanged.connect(
            lambda: self._binder.commit(
                lambda item: replace(item, **{name: read(box.toPlainText())}), title, typing=True
            )
        )

        def load(item: Item) -> None:
            try:  # leave the typing alone while it means the same
                same = read(box.toPlainText()) == getattr(item, name)
            except UserError:
                same = box.hasFocus()
            if not same:
                box.show_text(write(getattr(item, name)))

        self._binder.on_load(load)
        return box

    def _range(self, name: str, title: str) -> QWidget:
        low = NumberBox(f"Lowest {title}", least=1, most=99)
        high = NumberBox(f"Highest {title}", least=1, most=99)
        # Pushing one end past the other takes the other along, so a range never runs backwards.
        low.valueChanged.connect(
            lambda value: self._binder.set(name, (value, max(value, high.value())), title, typing=True)
        )
        high.valueChanged.connect(
            lambda value: self._binder.set(name, (min(value, low.value()), value), title, typing=True)
        )
        self._binder.on_load(lambda item: low.show_value(getattr(item, name)[0]))
        self._binder.on_load(lambda item: high.show_value(getattr(item, name)[1]))
        return boxed(row(low, Label("to"), high))
