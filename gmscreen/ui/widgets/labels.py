"""Labels and tooltips, which never read users' text as markup."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)


def tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text[:2000])}</p>" if text else ""


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "", wrap: bool = False) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        self.setProperty("look", look)
        if wrap:  # so that one long word can't force the dock wider
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)


class ShortLabel(Label):
    """One line, ending in … where there isn't room. Changing its text never moves anything else."""

    def __init__(self, look: str = "") -> None:
        super().__init__(look=look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            " ".join(self.text().split()), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Notice(Label):
    """A line that appears, in place, only when there is something to say."""

    def __init__(self) -> None:
        super().__init__(look="fault", wrap=True)
        self.hide()

    def say(self, text: str = "", fault: bool = True) -> None:
        self.setText("⚠ " * bool(fault and text) + text)
        set_look(self, "fault" if fault else "muted")
        self.setVisible(bool(text))
