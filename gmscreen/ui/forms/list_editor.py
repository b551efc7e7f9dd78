"""One list on a sheet, such as equipment or skills: rows edited in place, and a box that adds to it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QCompleter

from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.widgets.buttons import Act, add_item, button, context_menu, on_keys
from gmscreen.ui.widgets.grids import EditGrid
from gmscreen.ui.widgets.inputs import Choice, LineBox, named

T = TypeVar("T")


class NameBox(Choice[str]):
    """A box in which to pick a name from a list, or type a new one."""

    def __init__(self, name: str, hint: str, enter: Act | None = None) -> None:
        super().__init__(name, letters=12)
        self.line = LineBox(name, hint, enter=enter)
        self.setLineEdit(self.line)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)

    def empty(self) -> None:
        """Empty the box, and again after the key press, which would otherwise put the chosen name back."""
        self.setEditText("")
        QTimer.singleShot(0, self, self._blank)

    def _blank(self) -> None:
        self.setCurrentIndex(-1)
        self.setEditText("")

    def suggest(self, names: Iterable[str]) -> None:
        if (options := named(names)) != self._options:
            typed = self.currentText()
            self.offer(options)
            self.setCurrentIndex(-1)
            self.setEditText(typed)


class ListEditor(Generic[T]):
    """An editor of the tuple in one `field` of the selected character's sheet.

    `choices` gives a cell's options, as for `EditGrid`.
    `edit` takes an item, a column and its new text, and returns the changed item.
    """

    def __init__(
        self,
        panel: SheetForm,
        field: str,
        title: str,
        columns: dict[str, int],
        choices: Callable[[T, int], Sequence[str] | None],
        edit: Callable[[T, int, str], T],
    ) -> None:
        self._panel = panel
        self._field = field
        self._title = title
        self._edit = edit
        self.grid = EditGrid(
            title,
            columns,
            choices=lambda row, column: choices(self._items()[row], column),
            edited=self._edited,
            hint="None yet.",
        )
        panel.desk.drafts.keep_cell(self.grid, lambda: panel.desk.selection)
        self.remove = button("Remove", self._remove, name=f"Remove the selected row of {title.lower()}")
        on_keys(self.grid, "Delete", self._remove)
        context_menu(self.grid, lambda menu: add_item(menu, "Remove", self._remove, keys="Del"))

    def _items(self) -> Sequence[T]:
        character = self._panel.desk.character
        return getattr(character.sheet, self._field) if character else ()

    def change(self, change: Callable[[list[T]], Iterable[T]]) -> None:
        field = self._field
        self._panel.binder.commit(
            lambda sheet: replace(sheet, **{field: tuple(change([*getattr(sheet, field)]))}),
            self._title,
            typing=False,
        )

    def _edited(self, row: int, column: int, text: str) -> None:
        self.change(
            lambda items: (
                self._edit(item, column, text) if n == row else item for n, item in enumerate(items)
            )
        )

    def _remove(self) -> None:
        row = self.grid.currentRow() if self.grid.currentRow() >= 0 else self.grid.rowCount() - 1
        self.change(lambda items: (item for n, item in enumerate(items) if n != row))

    def show(self, rows: Sequence[Sequence[str]]) -> None:
        self.grid.fill(rows)
        self.grid.fit_height()
        self.remove.setEnabled(bool(rows))
