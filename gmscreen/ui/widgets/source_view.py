"""A file's lines, each with what it was taken for. A row can be unticked."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from gmscreen.transfer.source import LineUse, Source
from gmscreen.ui import theme
from gmscreen.ui.widgets.buttons import on_keys
from gmscreen.ui.widgets.grids import Index, style_table

_HEADINGS = ("Line", "Taken for", "Text")
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class _Lines(QAbstractTableModel):
    def __init__(self, toggled: Callable[[int], object]) -> None:
        super().__init__()
        self._toggled = toggled
        self.source: Source | None = None
        self.faulty = set[int]()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.source.lines) if self.source and not parent.isValid() else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        return (
            _HEADINGS[section]
            if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def can_tick(self, line: int) -> bool:
        source = self.source
        return bool(source and (source.marks.get(line) is LineUse.ROW or line in source.choices.left_out))

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() == 0 and self.can_tick(index.row() + 1):
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if not self.source:
            return None
        line = index.row() + 1
        mark = self.source.marks.get(line)
        if role == _Role.DisplayRole:
            taken_for = "⚠ row" if line in self.faulty else str(mark or "")
            return (str(line), taken_for, self.source.lines[line - 1][:300].replace("\t", " ⇥ "))[
                index.column()
            ]
        if role == _Role.CheckStateRole and index.column() == 0 and self.can_tick(line):
            return Qt.CheckState.Checked if mark is LineUse.ROW else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole:
            colours = theme.current.colours
            if mark is LineUse.SKIPPED or line in self.faulty:
                return QColor(colours.fault)
            return QColor(colours.text if mark is LineUse.ROW else colours.accent)
        return None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        self._toggled(index.row() + 1)
        return True


class SourceView(QTableView):
    """A view of a file's lines. `toggled` gets the number of a line that the GM ticks or unticks."""

    def __init__(self, toggled: Callable[[int], object]) -> None:
        super().__init__()
        self._lines = _Lines(toggled)
        self._toggled = toggled
        self.setModel(self._lines)
        style_table(self, "The file's lines")
        self.setColumnWidth(0, theme.scaled(64))
        self.setColumnWidth(1, theme.scaled(72))
        self.horizontalHeader().setStretchLastSection(True)
        on_keys(self, "Space", self._toggle_current)

    def _toggle_current(self) -> None:
        if self._lines.can_tick(line := self.currentIndex().row() + 1):
            self._toggled(line)

    def show_source(self, source: Source | None, faulty: set[int]) -> None:
        current, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self._lines.beginResetModel()
        self._lines.source, self._lines.faulty = source, faulty
        self._lines.endResetModel()
        self.setCurrentIndex(self._lines.index(current, 0))
        self.verticalScrollBar().setValue(scrolled)
