"""A dock: its title bar, its height, and which of its panels is on view."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QFrame, QMenu, QTabWidget, QWidget

from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.shell.dock_registry import DOCKS
from gmscreen.ui.shell.panel_holder import PanelHolder
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import add_item, context_menu, icon_button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row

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
    """A dock with one panel; or with several, which are its parts."""

    def __init__(self, key: DockKey, desk: Desk) -> None:
        super().__init__(DOCKS[key].title)
        self.setObjectName(key.value)
        self._key = key
        self.holders = {
            own: PanelHolder(own, desk) for own, spec in DOCKS.items() if key in (own, spec.inside)
        }
        self.on_view = self.held = False
        self._is_stacked = False
        self._title: _Title | None = None
        self._no_title = QWidget(self)
        self.setTitleBarWidget(self._no_title)
        self._parts: QTabWidget | None = None
        if len(self.holders) > 1:
            self._parts = QTabWidget(documentMode=True)
            self._parts.tabBar().setAccessibleName(f"Parts of the {self.windowTitle()}")
            for own, holder in self.holders.items():
                self._parts.addTab(holder, DOCKS[own].part or DOCKS[own].title)
            self._parts.currentChanged.connect(lambda: self._seen(self.on_view))
        self.setWidget(self._parts or self.holders[key])
        self.widget().setMinimumSize(40, 40)  # Qt takes a dock with no size for one that is out of view
        self.holders[key].height_wanted_changed.connect(self._fit_height)
        self.visibilityChanged.connect(self._seen)

    @property
    def panel(self) -> Panel:
        return self.holders[self._key].panel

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
        if not (panel := self.holders[self._key].built):
            return
        wanted = panel.height_wanted() if self._is_stacked else None
        if wanted is None:
            self.widget().setMinimumHeight(40)
            self.widget().setMaximumHeight(_ANY_HEIGHT)
        else:
            self.widget().setFixedHeight(min(wanted, self.window().height() * 3 // 5))

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())

    def fill_menu(self, menu: QMenu) -> None:
        add_item(menu, f"Float {self.windowTitle()}", self.toggle_floating)
        add_item(menu, f"Close {self.windowTitle()}", self.close)

    def rebuild(self) -> None:
        if self._title:
            self.setTitleBarWidget(self._no_title)
            self._title.deleteLater()
            self._title = None
        for holder in self.holders.values():
            holder.rebuild()

    def bring_forward(self, key: DockKey | None = None) -> Panel:
        """Show the dock with its own panel in front, or else that of `key`."""
        holder = self.holders[key or self._key]
        if self._parts:
            self._parts.setCurrentWidget(holder)
        self.show()
        self.raise_()
        if QApplication.activeWindow() is not self.window():  # it floats, or another dock does
            self.activateWindow()
        self.held = False
        self._seen(True)
        return holder.panel

    def release(self) -> bool:
        """Let a `held` dock, which has stayed empty, build its panel. Return whether it is on view."""
        self.held = False
        self._seen(self.on_view)
        return self.on_view

    def _seen(self, visible: bool) -> None:
        self.on_view = visible
        front = self._parts.currentWidget() if self._parts else self.widget()
        for holder in self.holders.values():
            holder.set_on_view(visible and not self.held and holder is front)
