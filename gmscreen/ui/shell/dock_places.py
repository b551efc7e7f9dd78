"""Telling each dock how it stands among the others, and giving tabs what a title bar would offer."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QTabBar

from gmrules.errors import UserError
from gmscreen.ui.shell.dock import Dock


class DockPlaces(QTimer):
    """Looks again after any dock has moved, opened or closed."""

    def __init__(self, window: QMainWindow, docks: list[Dock]) -> None:
        super().__init__(window, singleShot=True, interval=0)
        self._window = window
        self._docks = docks
        self.timeout.connect(self.look)
        for dock in docks:
            for moved in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                moved.connect(self.look_soon)

    def look_soon(self) -> None:
        self.start()

    def look(self) -> None:
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # a new title bar would end the drag
            QTimer.singleShot(50, self, self.look)
            return
        placed = [dock for dock in self._docks if not (dock.isHidden() or dock.isFloating())]
        for dock in self._docks:
            is_tabbed = dock in placed and any(
                tab in placed for tab in self._window.tabifiedDockWidgets(dock)
            )
            above_or_below = (other for other in placed if other is not dock and other.x() == dock.x())
            is_stacked = dock in placed and not is_tabbed and any(above_or_below)
            if not dock.isHidden():
                dock.take_place(is_tabbed, is_stacked)
        self.dress_tabs()

    def dress_tabs(self) -> None:
        """Qt makes the docks' tab bars as it needs them."""
        for tabs in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not tabs.accessibleName():
                tabs.setAccessibleName("Panels")
                tabs.setElideMode(Qt.TextElideMode.ElideNone)
                tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
                tabs.customContextMenuRequested.connect(partial(self._open_menu, tabs))
                tabs.tabBarDoubleClicked.connect(partial(self._float, tabs))

    def _dock_of(self, tabs: QTabBar, index: int) -> Dock | None:
        return next((dock for dock in self._docks if dock.windowTitle() == tabs.tabText(index)), None)

    def _float(self, tabs: QTabBar, index: int) -> None:
        if dock := self._dock_of(tabs, index):
            dock.setFloating(True)

    def _open_menu(self, tabs: QTabBar, at: QPoint) -> None:
        if dock := self._dock_of(tabs, tabs.tabAt(at)):
            menu = QMenu(self._window)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dock.fill_menu(menu)
            menu.popup(tabs.mapToGlobal(at))

    def in_use(self) -> Dock:
        """The dock that has the keyboard."""
        focus = QApplication.focusWidget() or self._window.focusWidget()
        for dock in self._docks:
            if focus and dock.isAncestorOf(focus):
                return dock
        raise UserError("Go to a panel first.")
