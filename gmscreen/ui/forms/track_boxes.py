"""A track that fills, such as stress, as a row of boxes to click."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gmrules.character import Meter
from gmscreen.actions import health
from gmscreen.ui import theme
from gmscreen.ui.base.panel import Panel

MOST_BOXES = 20


class TrackBoxes(QWidget):
    """A click fills the track up to that box, or empties the last one filled. Left and Right step it."""

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self.meter = Meter("", "", 0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Track")

    def show_meter(self, meter: Meter) -> None:
        if meter != self.meter:
            self.meter = meter
            self.setAccessibleName(meter.title)
            self.setAccessibleDescription(str(meter))
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(100), theme.scaled(20))

    def box(self, place: int) -> QRectF:
        side = min(theme.scaled(20), self.width() / max(1, min(self.meter.most, MOST_BOXES)))
        return QRectF(place * side + 1, (self.height() - side) / 2 + 2, side - 4, side - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.accent if self.hasFocus() else colours.muted), 1.5))
            if self.meter.most > MOST_BOXES:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignVCenter, f"{self.meter.value} of {self.meter.most}"
                )
                return
            for place in range(self.meter.most):
                painter.setBrush(QColor(colours.accent if place < self.meter.value else colours.base))
                painter.drawRoundedRect(self.box(place), 2, 2)

    def _fill_to(self, value: int) -> None:
        panel, meter = self._panel, self.meter
        if 0 <= value <= meter.most and value != meter.value:
            panel.run(
                lambda: health.adjust(
                    panel.campaign, panel.desk.selected_id(), value - meter.value, meter.track
                )
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place in range(self.meter.most if self.meter.most <= MOST_BOXES else 0):
            if self.box(place).adjusted(-2, -2, 2, 2).contains(event.position()):
                self._fill_to(place if place + 1 == self.meter.value else place + 1)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fill_to(self.meter.value + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)
