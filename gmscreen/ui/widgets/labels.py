"""Labels and tooltips, which never read users' text as markup."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
_LEAST_LETTERS = 14  # any narrower, and wrapping makes a tower of single words


def tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text[:2000])}</p>" if text else ""


def elide_mode(name: str) -> Qt.TextElideMode:
    """Return where to elide a name: in the middle if it ends in a group member's number, else at the end."""
    return Qt.TextElideMode.ElideMiddle if name[-1:].isdecimal() else Qt.TextElideMode.ElideRight


def elided(metrics: QFontMetrics, name: str, width: int) -> str:
    return metrics.elidedText(name, elide_mode(name), width)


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


class Caption(Label):
    """Wrapped text that changes at every key. A QLabel would have the whole dock laid out again each time.

    It is at least `lines` tall, and grows to fit. With `elide`, or if very narrow, it ends in … instead.
    """

    def __init__(self, look: str = "", lines: int = 1, elide: bool = False) -> None:
        super().__init__(look=look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._text = ""
        self._lines = lines
        self._elide = elide

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self._fit()
            self.update()

    def clear(self) -> None:
        self.setText("")

    @property
    def _is_one_line(self) -> bool:
        return self._elide or self.width() < self.fontMetrics().averageCharWidth() * _LEAST_LETTERS

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        height = self._lines * metrics.lineSpacing()
        if self.isVisible() and not self._is_one_line:
            height = max(height, metrics.boundingRect(self.rect(), _WRAPPED, self._text).height())
        if height != self.maximumHeight():
            self.setFixedHeight(height)
        self.setToolTip(tip(self._text) if self._is_one_line else "")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self._text
        if self._is_one_line:
            text = self.fontMetrics().elidedText(
                " ".join(text.split()), Qt.TextElideMode.ElideRight, self.width()
            )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), _WRAPPED, text)


class Notice(Label):
    """A line that appears, in place, only when there is something to say."""

    def __init__(self) -> None:
        super().__init__(look="fault", wrap=True)
        self.hide()

    def say(self, text: str = "", fault: bool = True) -> None:
        self.setText(f"⚠ {text}" if fault and text else text)
        if text:  # a new look has the style sheet applied again
            set_look(self, "fault" if fault else "muted")
        self.setVisible(bool(text))
