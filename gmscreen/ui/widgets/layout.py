"""Short ways to lay widgets out."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QBoxLayout,
    QFormLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gmscreen.ui.widgets.labels import Label

# A part of a row or column; a number is empty space that stretches, and a pair is a part with its stretch.
Part = QWidget | QLayout | int | tuple[QWidget | QLayout, int]


def _fill(layout: QBoxLayout, parts: Sequence[Part], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(4)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, int):
            layout.addStretch(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(4)
    for title, field in rows:
        layout.addRow(Label(title), field)
    return layout


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def steady_scroll_bar(area: QAbstractScrollArea) -> None:
    """Keep the scroll bar in place, blank when idle. One that came and went would reflow all the text."""
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda low, high: bar.setEnabled(high > low))


def scrolling(inner: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inner)
    return area


_NESTING = 8


def settle_layouts() -> None:
    """Apply pending layout changes now. Qt would climb one level per event loop turn, painting at each."""
    for _ in range(_NESTING):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
