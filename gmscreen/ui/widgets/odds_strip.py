"""The chances of a roll's outcomes as one bar, with the exact fractions in its tooltip."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmrules.dice.exact import percent
from gmscreen.ui import theme
from gmscreen.ui.widgets.labels import elided, tip

_GAP = 2


class OddsStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The odds of the next roll")
        self.setFixedHeight(theme.scaled(42))
        self._chances: list[tuple[str, Fraction]] = []
        self._reason = ""

    def show_chances(self, chances: Sequence[tuple[str, Fraction]], reason: str) -> None:
        """Show the outcomes that can happen, or else the reason that there are no odds."""
        self._chances, self._reason = [(title, chance) for title, chance in chances if chance], reason
        told = (f"{title} {percent(chance)}" for title, chance in self._chances)
        self.setAccessibleDescription(reason or ", ".join(told))
        self.setToolTip(
            tip("\n".join(f"{title}: {str(chance)[:40]}" for title, chance in self._chances) or reason)
        )
        self.update()

    def _widths(self) -> list[float]:
        """Give each outcome room for its title, and share out the rest by their chances."""
        least = [self.fontMetrics().horizontalAdvance(title) + 16 for title, _ in self._chances]
        spare, squeeze = max(0, self.width() - sum(least)), min(1, self.width() / max(1, sum(least)))
        return [own * squeeze + spare * float(one[1]) for own, one in zip(least, self._chances, strict=True)]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, left, middle = theme.current.colours, 0.0, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setPen(QColor(colours.muted))
            painter.drawText(self.rect(), middle | Qt.TextFlag.TextWordWrap, self._reason)
            for (title, chance), width in zip(self._chances, self._widths(), strict=True):
                box = QRectF(left, 0, width - _GAP, self.height())
                painter.fillRect(box, QColor(colours.raised))
                painter.setFont(theme.font(0.9))
                painter.setPen(QColor(colours.muted))
                fitting = elided(painter.fontMetrics(), title, int(box.width()))
                painter.drawText(box.adjusted(0, 0, 0, -box.height() * 0.52), middle, fitting)
                painter.setFont(theme.font(1.2, bold=True))
                painter.setPen(QColor(colours.text))
                painter.drawText(box.adjusted(0, box.height() * 0.4, 0, 0), middle, percent(chance))
                left += width
