"""Tables and lists of plain text, which redraw only the cells that changed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gmscreen.ui import theme
from gmscreen.ui.widgets.buttons import Act
from gmscreen.ui.widgets.inputs import Choice, LineBox, named
from gmscreen.ui.widgets.labels import tip

T = TypeVar("T")


Index = QModelIndex | QPersistentModelIndex
ROW_HEIGHT = 21
_ROOT = QModelIndex()


def style_table(view: QTableView, name: str) -> None:
    view.setAccessibleName(name)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setTabKeyNavigation(False)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(1)
    view.verticalHeader().setDefaultSectionSize(theme.scaled(ROW_HEIGHT))
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setMinimumSectionSize(theme.scaled(24))
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    view.setMinimumHeight(theme.scaled(ROW_HEIGHT * 2))


def paint_hint(view: QAbstractItemView, hint: str) -> None:
    """Paint a hint, such as what to press, in the middle of an empty view."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(QColor(theme.current.colours.muted))
        area = view.viewport().rect().adjusted(16, 2, -16, -2)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)


def row_picture(size: QSize, ratio: float, surface: str) -> QPixmap:
    """Return a blank picture to draw a row on. Rows that only move are far quicker to copy than to draw."""
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(surface))
    return picture


class RowsModel(QAbstractTableModel, Generic[T]):
    """One column of rows, for a view that paints them itself."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[T] = []

    def show_rows(self, rows: list[T]) -> None:
        """Replace the rows, announcing only a change in their number: a reset would redo the whole layout."""
        old, new = len(self.rows), len(rows)
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
            self.rows = rows
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 1


class Grid(QTableWidget):
    """A table of text. `columns` maps each heading to its width; 0 shares what is left."""

    def __init__(self, name: str, columns: dict[str, int], hint: str = "") -> None:
        super().__init__(0, len(columns))
        style_table(self, name)
        self.hint = hint
        self.centred = set[int]()
        self.set_columns(list(columns), list(columns.values()))

    def set_columns(self, headings: list[str], widths: list[int]) -> None:
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels(headings)
        for index, width in enumerate(widths):
            mode = QHeaderView.ResizeMode.Interactive if width else QHeaderView.ResizeMode.Stretch
            self.horizontalHeader().setSectionResizeMode(index, mode)
            self.setColumnWidth(index, theme.scaled(width))

    def centre(self, columns: Iterable[int]) -> None:
        self.centred = set(columns)
        for index in self.centred:
            if heading := self.horizontalHeaderItem(index):
                heading.setTextAlignment(Qt.AlignmentFlag.AlignCenter)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        if item is None:
            self.setItem(row, column, item := QTableWidgetItem())
            if column in self.centred:
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        return item

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        with QSignalBlocker(self):
            self.setRowCount(len(rows))
            for y, texts in enumerate(rows):
                self.fill_row(y, texts)

    def fill_row(self, row: int, texts: Sequence[str]) -> None:
        for column, text in enumerate(texts):
            if (item := self.cell(row, column)).text() != text:
                item.setText(text)
                item.setToolTip(tip(text) if len(text) > 14 else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rowCount():
            paint_hint(self, self.hint)


class _Editors(QStyledItemDelegate):
    def __init__(self, grid: "EditGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> Any:
        choices = self._grid.choices(index.row(), index.column())
        if choices is None:
            return None
        editor: LineBox | Choice[str]
        if choices:
            editor = Choice("Cell", named(choices))
            editor.activated.connect(lambda _: self._finish(editor))
        else:
            editor = LineBox("Cell")
            editor.textEdited.connect(partial(self._grid.typed.emit, index.row(), index.column()))
        editor.setParent(parent)
        return editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        super().destroyEditor(editor, index)
        QTimer.singleShot(0, self, self._grid.finished.emit)  # after the edit itself

    def _finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Choice):
            editor.choose(index.data())
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        text = editor.currentText() if isinstance(editor, QComboBox) else editor.property("text")
        if text != (index.data() or ""):
            row, column = index.row(), index.column()
            # Later, because the edit may redraw the table under the editor that is still closing.
            QTimer.singleShot(0, self, lambda: self._grid.edited(row, column, text))


class EditGrid(Grid):
    """A table whose cells are edited in place.

    `choices` gives a cell's options: none for free text, or None if it can't be edited.
    """

    typed = Signal(int, int, str)  # a row, a column, and what its editor holds so far
    finished = Signal()  # the editor has closed, and its text has been used or dropped
    shown = Signal()  # it has come into view, or been filled

    def __init__(
        self,
        name: str,
        columns: dict[str, int],
        choices: Callable[[int, int], Sequence[str] | None],
        edited: Callable[[int, int, str], object],
        hint: str = "",
    ) -> None:
        super().__init__(name, columns, hint)
        self.choices = choices
        self.edited = edited
        self.setItemDelegate(_Editors(self))
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(
            trigger.DoubleClicked | trigger.SelectedClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed
        )
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setShowGrid(True)
        self.verticalHeader().setDefaultSectionSize(theme.scaled(ROW_HEIGHT + 3))

    def fit_height(self) -> None:
        rows = max(1, self.rowCount()) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 4)

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        super().fill(rows)
        if self.isVisible():
            QTimer.singleShot(0, self, self.shown.emit)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self.shown.emit)

    def resume(self, row: int, column: int, was: str, text: str) -> None:
        """Go on typing in a cell, if it still reads as it `was`."""
        if self.isVisible() and (item := self.item(row, column)) and item.text() == was:
            self.setCurrentItem(item)
            self.editItem(item)
            if isinstance(editor := self.indexWidget(self.currentIndex()), LineBox):
                editor.selectAll()
                editor.insert(text)


class PickList(QListWidget, Generic[T]):
    """A list of things by key. `picked` is called when the user moves to another."""

    def __init__(self, name: str, picked: Act, hint: str = "") -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(name)
        self.hint = hint
        self._options: list[tuple[T, str]] = []
        self.currentRowChanged.connect(lambda _: picked())

    @property
    def value(self) -> T | None:
        return self._options[self.currentRow()][0] if 0 <= self.currentRow() < len(self._options) else None

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        if (new := list(options)) != self._options:
            value = self.value
            place = self.currentRow()
            self._options = new
            with QSignalBlocker(self):
                self.clear()
                self.addItems([" ".join(text.split()) for _, text in new])
                self.setCurrentRow(min(max(place, 0), len(new) - 1))
                self.choose(value)

    def choose(self, value: T | None) -> None:
        self.setCurrentRow(
            next((i for i, option in enumerate(self._options) if option[0] == value), self.currentRow())
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            paint_hint(self, self.hint)
