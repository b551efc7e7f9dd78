"""A dock, which holds one panel."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QFrame, QMenu, QWidget

from gmscreen.model.changes import ANYTHING, Changes
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.base.worker import stop_workers_in
from gmscreen.ui.shell.dock_registry import DOCKS
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import add_item, context_menu, icon_button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row, scrolling
from gmscreen.ui.widgets.tab_order import tab_as_laid_out

_ANY_HEIGHT = 16_777_215  # Qt's own largest


class _Title(QFrame):
    """A dock's title bar, to drag it by. Its buttons appear under the pointer."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__(dock)
        self.setProperty("look", "title")
        self._buttons = (
            icon_button("float", "Float the panel", dock.toggle_floating),
            icon_button("close", "Close the panel", dock.close),
        )
        for own in self._buttons:
            own.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the View menu has them for the keyboard
            own.setFixedSize(scaled(22), scaled(18))
            own.hide()
        name = Label(dock.windowTitle(), "title")
        name.setFixedHeight(scaled(20))
        self.setLayout(row((name, 1), *self._buttons))
        context_menu(self, dock.fill_menu)

    def enterEvent(self, event: QEnterEvent) -> None:
        for own in self._buttons:
            own.show()

    def leaveEvent(self, event: QEvent) -> None:
        for own in self._buttons:
            own.hide()


class Dock(QDockWidget):
    """A dock that builds its panel when first seen, and redraws the panel only while it is visible."""

    def __init__(self, key: DockKey, desk: Desk) -> None:
        super().__init__(DOCKS[key].title)
        self.setObjectName(key.value)
        self._spec = DOCKS[key]
        self._desk = desk
        self._panel: Panel | None = None
        self.on_view = self.held = False
        self._missed = ANYTHING  # the changes that the panel has yet to show
        self._is_stacked = False
        self._title: _Title | None = None
        self._no_title = QWidget(self)
        self.setTitleBarWidget(self._no_title)
        empty = QWidget()
        empty.setMinimumSize(40, 40)  # Qt takes a dock with no size for one that is out of view
        self.setWidget(empty)
        self.visibilityChanged.connect(self._seen)
        desk.redraw_wanted.connect(self._follow)

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            panel = self._spec.panel_class()(self._desk)
            self._panel = panel
            # In a small window or at a large zoom, scrolling beats clipping.
            self.setWidget(holder := scrolling(panel))
            holder.show()
            tab_as_laid_out(panel)
            panel.height_wanted_changed.connect(self._fit_height)
            self._fit_height()
        return self._panel

    def take_place(self, is_tabbed: bool, is_stacked: bool) -> None:
        """Fit the title bar and height to the dock's place. Tabbed and floating docks need no bar."""
        title: QWidget | None = None
        if is_tabbed:
            title = self._no_title
        elif not self.isFloating():
            title = self._title = self._title or _Title(self)
        if title is not self.titleBarWidget():
            self.setTitleBarWidget(title)  # type: ignore[arg-type]
        self._is_stacked = is_stacked
        self._fit_height()

    def _fit_height(self) -> None:
        """Fix the height that the panel wants, but only if stacked: alone, it would squeeze the whole row."""
        if not self._panel:
            return
        wanted = self._panel.height_wanted() if self._is_stacked else None
        if wanted is None:
            self.widget().setMinimumHeight(0)
            self.widget().setMaximumHeight(_ANY_HEIGHT)
        else:
            self.widget().setFixedHeight(min(wanted, self.window().height() * 3 // 5))

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())

    def fill_menu(self, menu: QMenu) -> None:
        add_item(menu, f"Float {self.windowTitle()}", self.toggle_floating)
        add_item(menu, f"Close {self.windowTitle()}", self.close)

    def rebuild(self) -> None:
        """Build the panel again for a new text size, since sizes are worked out when a panel is built."""
        if self._title:
            self.setTitleBarWidget(self._no_title)
            self._title.deleteLater()
            self._title = None
        if self._panel:
            old = self.widget()
            stop_workers_in(old)
            old.setParent(None)  # merely hidden, it would hold the dock at its least size
            old.deleteLater()
            self._panel, self._missed = None, ANYTHING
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
        """Let a `held` dock, which has stayed empty, build its panel. Return whether it is on view."""
        self.held = False
        self._seen(self.on_view)
        return self.on_view

    def _seen(self, visible: bool) -> None:
        self.on_view = visible
        self._redraw()

    def _redraw(self) -> None:
        if self._missed.what and self.on_view and not self.held:
            missed, self._missed = self._missed, Changes()
            self.panel.show_changes(missed)

    def _follow(self, changes: Changes) -> None:
        if self._panel and changes.has(self._panel.follows):
            self._missed = self._missed.merged(changes)
            self._redraw()
