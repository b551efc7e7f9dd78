"""The exact distribution of a roll, with "at least" and "at most" for the total under the pointer."""

from bisect import bisect_left
from itertools import accumulate

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmrules.dice import Odds
from gmrules.dice.exact import percent
from gmscreen.ui import theme

# Exploding dice have tails too thin to see, which would squeeze the rest into a corner.
_TAIL = 0.0005
_MOST_BARS = 100


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Odds chart")
        self.setToolTip("Point at a total, or use the arrow keys, for its exact odds.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_message("")

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(200), theme.scaled(48))

    def show_message(self, message: str) -> None:
        self.odds: Odds | None = None
        self.caption = message
        self._totals: list[int] = []
        self._bars: list[float] = []
        self.update()

    def show_odds(self, odds: Odds) -> None:
        self.odds = odds
        self._totals = list(odds.weights)
        self._running = [0, *accumulate(odds.weights.values())]
        self._first = 0
        self._last = len(self._totals) - 1
        if len(self._totals) > 40 or odds.cut_off:
            tail = odds.denominator // round(1 / _TAIL)
            self._first = max(0, bisect_left(self._running, tail) - 1)
            self._last = min(self._last, bisect_left(self._running, self._running[-1] - tail))
        self._width = -(-(self._last - self._first + 1) // _MOST_BARS)
        spans = [
            (i, min(i + self._width, self._last + 1)) for i in range(self._first, self._last + 1, self._width)
        ]
        self._bars = [(self._running[b] - self._running[a]) / odds.denominator / (b - a) for a, b in spans]
        self._mean = odds.mean
        self._point(bisect_left(self._running, (self._running[-1] + 1) // 2) - 1)

    def point_at(self, total: int) -> None:
        if self.odds and total in self.odds.weights:
            self._point(bisect_left(self._totals, total))

    def _point(self, index: int) -> None:
        if self.odds:
            self._index = index = min(max(index, 0), len(self._totals) - 1)
            below = self._running[index]
            up_to = self._running[index + 1]
            whole = self.odds.denominator
            shares = (percent(weight / whole, 1) for weight in (up_to - below, whole - below, up_to))
            self.caption = "{}: {}   at least {}   at most {}".format(self._totals[index], *shares)
            self.setAccessibleDescription(self.caption)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.odds:
            self._point(
                self._first + int(event.position().x() / self.width() * (self._last - self._first + 1))
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.odds and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point(self._index + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current.colours
        line = theme.scaled(15)
        align = Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.tint if self.hasFocus() else colours.window))
            painter.setFont(theme.font(0.92))
            painter.setPen(QColor(colours.text if self.odds else colours.muted))
            if not self.odds:
                painter.drawText(self.rect(), align.AlignCenter | Qt.TextFlag.TextWordWrap, self.caption)
                return
            painter.drawText(QRectF(0, 0, self.width(), line), align.AlignCenter, self.caption)
            floor = self.height() - line
            step = self.width() / len(self._bars)
            scale = (floor - line - 3) / (max(self._bars) or 1)
            lit = (self._index - self._first) // self._width
            for index, share in enumerate(self._bars):
                bar = QRectF(
                    index * step,
                    floor - max(1.0, share * scale),
                    step - 1.5 if step > 4 else step,
                    max(1.0, share * scale),
                )
                painter.fillRect(bar, QColor(colours.accent if index == lit else colours.edge))
            axis = QRectF(0, floor, self.width(), line)
            painter.setPen(QColor(colours.muted))
            lowest, highest = self._totals[self._first], self._totals[self._last]
            painter.drawText(axis, align.AlignLeft, f"…{lowest}" if lowest > self._totals[0] else str(lowest))
            painter.drawText(
                axis, align.AlignRight, f"{highest}…" if highest < self._totals[-1] else str(highest)
            )
            mean = f"{float(self._mean):,.2f}".rstrip("0").rstrip(".") if abs(self._mean) < 10**12 else "vast"
            cut = (
                f" · cut-off {self.odds.cut_off}, beyond it {float(self.odds.beyond):.0e}"
                if self.odds.cut_off
                else ""
            )
            painter.drawText(axis, align.AlignHCenter, f"mean {mean}{cut}")
