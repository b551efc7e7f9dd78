"""The import preview for random tables."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gmrules.dice.exact import percent
from gmrules.random_tables import coverage
from gmrules.text import counted
from gmscreen.actions import random_tables
from gmscreen.transfer.source import OpenSource, Source
from gmscreen.transfer.tables import table_reader
from gmscreen.transfer.tables.drafts import Columns, ReadTable
from gmscreen.transfer.tables.roles import ROLES
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.forms.import_preview import ImportPreview
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.choice_form import ChoiceForm, Question
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.layout import row

_PREVIEW_ROWS = 500


class TableImport(ImportPreview):
    """The import preview for random tables. `take` gets the tables that the GM has kept."""

    def __init__(
        self, desk: Desk, parent: QWidget, open_source: OpenSource, take: Callable[[list[ReadTable]], object]
    ) -> None:
        super().__init__(desk, parent, open_source)
        self._take = take
        self._found: list[ReadTable] = []
        self._unticked = set[str]()
        self._first_columns: Columns | None = None
        self.tables = QListWidget()
        self.tables.setAccessibleName("Tables found")
        self.tables.setMaximumHeight(scaled(170))
        self.tables.currentRowChanged.connect(lambda _: self._show_table())
        self.tables.itemChanged.connect(self._ticked)
        self.columns = ChoiceForm[str]("Each column is", self._columns_changed)
        self.rows = Grid("Rows", {"Roll": 70, "Result": 0, "Chance": 60}, "No table was found.")
        self.begin([row((self.tables, 1), (self.columns, 1)), (self.rows, 1)])

    @property
    def _current(self) -> ReadTable | None:
        return self._found[self.tables.currentRow()] if self._found else None

    @property
    def _current_columns(self) -> Columns | None:
        return self._current.columns if self._current else self._first_columns

    @property
    def _kept(self) -> list[ReadTable]:
        return [one for one in self._found if one.table.name not in self._unticked]

    def read(self, source: Source) -> list[str]:
        reading = table_reader.read(source)
        self._first_columns = next(iter(reading.columns), None)
        self._list(reading.required())
        remarks = reading.remarks(random_tables.library(self.desk.campaign))
        return [one for one in remarks if f": {table_reader.SKIPPED_NOTE}" not in one]

    def clear(self) -> None:
        self._list([])

    def add(self) -> None:
        self._take(self._kept)

    def _list(self, found: list[ReadTable]) -> None:
        self._found, place = found, self.tables.currentRow()
        with QSignalBlocker(self.tables):
            self.tables.clear()
            for table in (one.table for one in found):
                item = QListWidgetItem(f"{table.name} ({table.die}, {counted(len(table.rows), 'row')})")
                is_kept = table.name not in self._unticked
                item.setCheckState(Qt.CheckState.Checked if is_kept else Qt.CheckState.Unchecked)
                self.tables.addItem(item)
            self.tables.setCurrentRow(min(max(place, 0), len(found) - 1))
        self._show_table()
        self._count()

    def _ticked(self, item: QListWidgetItem) -> None:
        self._unticked ^= {self._found[self.tables.row(item)].table.name}
        self._count()

    def _count(self) -> None:
        self.confirm.setText(f"Import {counted(len(self._kept), 'table')}")
        self.confirm.setEnabled(bool(self._kept))

    def _show_table(self) -> None:
        questions = []
        if columns := self._current_columns:
            for number, (heading, role) in enumerate(zip(columns.headings, columns.roles, strict=True), 1):
                questions.append(Question(heading or f"Column {number}", list(ROLES.items()), role))
        self.columns.ask(questions)
        rows = []
        if read := self._current:
            chances = zip(read.table.rows[:_PREVIEW_ROWS], coverage(read.table).chances, strict=False)
            rows = [(own.key, own.text[:500], percent(chance, 1)) for own, chance in chances]
        self.rows.fill(rows)

    def _columns_changed(self) -> None:
        if columns := self._current_columns:
            self.choices = replace(
                self.choices, columns={**self.choices.columns, columns.block: self.columns.answers}
            )
            self.reread()
