"""Panels and their docks. A panel runs actions and redraws what changed; it talks to no other panel."""

from collections.abc import Callable
from itertools import pairwise
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QLayout, QWidget

from gmscreen.model.campaign import Changes
from gmscreen.storage.database import StorageError
from gmscreen.storage.lineage import Replaced
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.requests import DockKey, PanelRequest
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.widgets.inputs import LineBox, TextBox
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import Part, column, scrolling


def _in_order(layout: QLayout | None) -> list[QWidget]:
    if layout is None:
        return []
    found: list[QWidget] = []
    for index in range(layout.count()):
        if item := layout.itemAt(index):
            if widget := item.widget():
                found += _focusable(widget)
            found += _in_order(item.layout())
    return found


def _focusable(widget: QWidget) -> list[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        return [widget]
    if widget.layout():
        return _in_order(widget.layout())
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [inner for child in children if not child.isWindow() for inner in _focusable(child)]


def tab_as_laid_out(widget: QWidget) -> None:
    """Tab follows the order of reading, whatever order the controls were made in."""
    chain = _focusable(widget)
    for before, after in pairwise(chain):
        QWidget.setTabOrder(before, after)


class Panel(QWidget):
    """What a dock holds. A subclass builds its controls, says what it `watches`, and gives `refresh`."""

    # The tables whose changes it shows, and whether it shows the selected character.
    watches: ClassVar[tuple[str, ...]] = ()
    follows_selection: ClassVar[bool] = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.campaign = desk.campaign
        self.notice = Notice()
        self.first_focus: QWidget = self

    def lay_out(self, *parts: Part) -> None:
        """The notice goes last, unless the panel has placed it."""
        if self.notice.parent() is None and self.notice not in parts:
            parts = (*parts, self.notice)
        self.setLayout(column(*parts, margin=6))

    def heightForWidth(self, width: int) -> int:
        """The dock scrolls past this height, so it is the least that will do, not the most pleasing."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1

    def run(self, action: Callable[[], object]) -> bool:
        self.notice.say()
        return self.desk.run(action, self.notice.say)

    def keep_draft(self, name: str, box: LineBox | TextBox) -> None:
        """Text that is still being typed survives a crash."""

        def keep() -> None:
            try:
                self.campaign.keep_draft(name, box.text() if isinstance(box, LineBox) else box.toPlainText())
            except Replaced as news:
                self.desk.error_raised.emit(news)
            except StorageError:
                pass  # the action that uses the text will say what is wrong

        box.show_text(self.campaign.draft(name))
        box.textChanged.connect(keep)

    def refresh(self) -> None:
        """Show the campaign as it is now."""

    def shows(self, changes: Changes) -> bool:
        """Whether these changes call for a `refresh`."""
        return changes.touches(*self.watches)

    def changed(self, changes: Changes) -> None:
        """Called for every change, even while hidden, for a panel that keeps something cached."""

    def reveal(self, request: PanelRequest) -> None:
        """Answer a request, and be ready for the keyboard."""
        self.first_focus.setFocus()


class Dock(QDockWidget):
    """Builds its panel when it is first seen, and redraws it only while it can be."""

    def __init__(self, key: DockKey, title: str, make_panel: Callable[[Desk], Panel], desk: Desk) -> None:
        super().__init__(title)
        self.setObjectName(key.value)
        self._make_panel = make_panel
        self._desk = desk
        self._panel: Panel | None = None
        self.on_view = self.held = False
        self._stale = True
        self.visibilityChanged.connect(self._seen)
        desk.changed.connect(self._changed)
        desk.selected.connect(self._selected)

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            panel = self._make_panel(self._desk)
            self._panel = panel
            # In a small window or at a large zoom, scrolling beats clipping.
            self.setWidget(holder := scrolling(panel))
            holder.show()
            tab_as_laid_out(panel)
        return self._panel

    def rebuild(self) -> None:
        """Sizes are worked out when a panel is built, so a new text size needs a new panel."""
        if self._panel:
            old = self.widget()
            for worker in old.findChildren(Worker):
                worker.stop()
            old.setParent(None)  # merely hidden, it would hold the dock at its least size
            old.deleteLater()
            self._panel = None
            self._redraw()

    def bring_forward(self) -> Panel:
        self.show()
        self.raise_()
        if QApplication.activeWindow() is not self.window():  # it floats, or another dock does
            self.activateWindow()
        self.held = False
        self._seen(True)
        return self.panel

    def release(self) -> bool:
        """A dock that is `held` stays empty until this. Returns whether it is on view."""
        self.held = False
        self._seen(self.on_view)
        return self.on_view

    def _seen(self, visible: bool) -> None:
        self.on_view = visible
        if self._stale:
            self._redraw()

    def _redraw(self) -> None:
        self._stale = self.held or not self.on_view
        if not self._stale:
            self.panel.refresh()

    def _changed(self, changes: Changes) -> None:
        if self._panel:
            self._panel.changed(changes)
            if self._panel.shows(changes):
                self._redraw()

    def _selected(self) -> None:
        if self._panel and self._panel.follows_selection:
            self._redraw()
