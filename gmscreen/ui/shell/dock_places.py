"""Telling each dock how it stands among the others."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar

from gmrules.errors import UserError
from gmscreen.ui.shell.dock import Dock
from gmscreen.ui.shell.dock_tabs import DockTabs


class DockPlaces(QTimer):
    """A timer that tells each dock whether it is tabbed or stacked, after any moves, opens or closes."""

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
        # Qt makes the docks' tab bars as it needs them.
        for tabs in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not tabs.accessibleName():
                DockTabs(tabs, self._docks)

    def in_use(self) -> Dock:
        """Return the dock that has the keyboard focus, or raise UserError."""
        focus = QApplication.focusWidget() or self._window.focusWidget()
        for dock in self._docks:
            if focus and dock.isAncestorOf(focus):
                return dock
        raise UserError("Go to a panel first.")
