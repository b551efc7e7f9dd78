"""Tab follows the order of reading, whatever order the controls were made in."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget


def _laid_out(layout: QLayout, children: list[QWidget]) -> list[QWidget]:
    """Return the children in layout order, without `itemAt`, whose wrappers dangle once Qt deletes items."""
    places = {layout.indexOf(child): [child] for child in children}
    places.pop(-1, None)
    for inner in layout.children():
        if isinstance(inner, QLayout):
            places[layout.indexOf(inner)] = _laid_out(inner, children)
    return [widget for place in sorted(places) for widget in places[place]]


def _parts(widget: QWidget) -> list[QWidget | None]:
    """Return the child widgets that we added, in order, without Qt's own scroll bars and their layouts."""
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), widget.cornerWidget(), *map(widget.widget, range(widget.count()))]
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if layout := widget.layout():
        return [*_laid_out(layout, children)]
    return [child for child in children if not child.isWindow()]


def _focusable(widget: QWidget) -> list[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        return [widget]
    return [inner for part in _parts(widget) if part for inner in _focusable(part)]


def tab_as_laid_out(widget: QWidget) -> None:
    for before, after in pairwise(_focusable(widget)):
        QWidget.setTabOrder(before, after)
