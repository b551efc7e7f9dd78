"""The roster as a model, since there may be thousands in it."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gmrules.ids import CharacterId
from gmrules.matching import fold
from gmrules.text import joined
from gmscreen.model.records import AnyCharacter
from gmscreen.ui import theme
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.grids import Index, paint_hint, style_table

_ROOT = QModelIndex()
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class RosterModel(QAbstractTableModel):
    """Player characters first; then the scene's cast; then the rest, oldest first."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._campaign = desk.campaign
        self._index = desk.roster
        self.ids: list[CharacterId] = []

    def load(self, query: str) -> None:
        party, npcs = self._index.party, self._index.npcs
        if cast := [who for who in self._campaign.settings.cast if who in npcs]:
            npcs = list(dict.fromkeys(cast + npcs))
        ids = party + npcs
        if words := fold(query).split():
            everyone = self._campaign.characters.by_id
            ids = [who for who in ids if self._matches(everyone[who], words)]
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()

    def _matches(self, character: AnyCharacter, words: list[str]) -> bool:
        sheet = character.sheet
        text = f"{character.name} {sheet.alias} {self._campaign.game.wording.summary(sheet)}".casefold()
        if sheet.pc:
            text += " pc"
        return all(word in text for word in words)

    def texts(self, row: int) -> tuple[str, str]:
        """A row's name, and the few words to its right."""
        game = self._campaign.game
        character = self._campaign.characters.get(self.ids[row])
        if character is None:
            return "", ""
        marks = []
        if character.sheet.pc:
            marks.append("PC")
        elif character.id in self._campaign.settings.cast:
            marks.append("here")
        if character.least_known == "hidden":
            marks.append("hidden")
        if game.sheets.vitals(character).down:
            marks.append("down")
        name = " ".join(character.name.split())
        return name, joined(" · ", *marks, game.wording.summary(character.sheet))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return ", ".join(self.texts(index.row())) if role in _TEXT_ROLES else None


class _RosterRow(QStyledItemDelegate):
    def __init__(self, model: RosterModel, parent: QTableView) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.current.colours
        metrics = option.fontMetrics
        box = option.rect.adjusted(5, 0, -5, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.tint))
        name, about = self._model.texts(index.row())
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.width() * 7 // 10)
        painter.setPen(QColor(colours.text))
        painter.drawText(box, _LEFT, name)
        painter.setPen(QColor(colours.muted))
        room = box.width() - metrics.horizontalAdvance(name) - 12
        painter.drawText(box, _RIGHT, metrics.elidedText(about, Qt.TextElideMode.ElideRight, room))


class RosterView(QTableView):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.roster = RosterModel(desk)
        self.hint = ""
        self._shown: object = None
        self.setModel(self.roster)
        self.setItemDelegate(_RosterRow(self.roster, self))
        style_table(self, "Roster")
        self.horizontalHeader().hide()
        self.verticalScrollBar().valueChanged.connect(self.redraw)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def redraw(self) -> None:
        """Only if something in view has changed, which in a fight is seldom."""
        top = max(0, self.rowAt(0))
        rows = range(len(self.roster.ids))[
            top : top + self.viewport().height() // max(1, self.rowHeight(top)) + 2
        ]
        shown = self.hint, self.currentIndex().row(), [self.roster.texts(row) for row in rows]
        if shown != self._shown:
            self._shown = shown
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.roster.ids:
            paint_hint(self, self.hint)
