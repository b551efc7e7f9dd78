"""Dialogs. Play goes on behind them, and each shows its refusals in place."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import Part, column
from gmscreen.ui.widgets.tab_order import tab_as_laid_out


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.window().size()
        self.resize(
            min(scaled(width), max(640, room.width() - 40)), min(scaled(height), max(480, room.height() - 50))
        )
        self.notice = Notice()

    def lay_out(self, *parts: Part, default: QPushButton | None = None) -> None:
        self.setLayout(column(*parts, margin=10))
        tab_as_laid_out(self)
        if default:
            default.setDefault(True)
