"""The latest roll's outcome and its dice, as large as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.ui import theme
from gmscreen.ui.player_window.people import sized_font
from gmscreen.ui.widgets.faces import ShownDie, paint_face

_MOST_FACES = 12


class BigDice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The latest roll")
        self.outcome = ""
        self.faces: Sequence[ShownDie] = ()

    def show_roll(self, outcome: str, faces: Sequence[ShownDie]) -> None:
        """Show a roll's outcome and faces. Too many faces are left out, as the text below has them."""
        self.outcome, self.faces = outcome, faces if len(faces) <= _MOST_FACES else ()
        self.setAccessibleDescription(" ".join((outcome, *(str(value) for _, value, _ in self.faces))))
        self.setVisible(bool(outcome or self.faces))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.height() * 0.42
        side = min(self.height() - line, self.width() / max(1, len(self.faces)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(
                sized_font(min(line * 0.85, self.width() * 1.6 / max(1, len(self.outcome))), bold=True)
            )
            painter.setPen(QColor(theme.current.colours.accent))
            painter.drawText(QRectF(0, 0, self.width(), line), Qt.AlignmentFlag.AlignCenter, self.outcome)
            left = (self.width() - side * len(self.faces)) / 2
            for place, face in enumerate(self.faces):
                gap = side * 0.06
                paint_face(
                    painter,
                    QRectF(left + place * side, line, side, side).adjusted(gap, gap, -gap, -gap),
                    face,
                )
