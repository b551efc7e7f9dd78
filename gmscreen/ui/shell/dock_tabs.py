"""A tabbed dock has no title bar, so its tab does what one would."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QTabBar

from gmscreen.ui.shell.dock import Dock

_PULL = 40  # how far above or below its bar a tab is dragged before it comes off
_GRIP = QPoint(40, 10)  # where the pointer holds a dock that has come off
_LIFT = QPoint(24, 24)  # or a floated dock would look as if it had stayed


class DockTabs(QObject):
    """A handler for dock tabs: pull one off or double-click to float its dock, or right-click for a menu."""

    def __init__(self, tabs: QTabBar, docks: list[Dock]) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._docks = docks
        self._held: Dock | None = None
        tabs.setAccessibleName("Panels")
        tabs.setElideMode(Qt.TextElideMode.ElideNone)
        tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tabs.customContextMenuRequested.connect(self._open_menu)
        tabs.tabBarDoubleClicked.connect(self._float)
        tabs.installEventFilter(self)

    def _dock_of(self, index: int) -> Dock | None:
        return next((dock for dock in self._docks if dock.windowTitle() == self._tabs.tabText(index)), None)

    def _float(self, index: int) -> None:
        if dock := self._dock_of(index):
            dock.setFloating(True)
            dock.move(dock.pos() + _LIFT)

    def _open_menu(self, at: QPoint) -> None:
        if dock := self._dock_of(self._tabs.tabAt(at)):
            menu = QMenu(self._tabs.window())
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dock.fill_menu(menu)
            menu.popup(self._tabs.mapToGlobal(at))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        at = event.position().toPoint()
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._held = self._dock_of(self._tabs.tabAt(at))
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._held = None
        elif self._held and (self._held.isFloating() or not -_PULL < at.y() < self._tabs.height() + _PULL):
            self._pull(self._held, event)
            return True
        return False

    def _pull(self, dock: Dock, move: QMouseEvent) -> None:
        if not dock.isFloating():
            # The bar must end its own drag first, or it is left with no tab in front.
            left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
            places = move.position(), move.globalPosition()
            self._tabs.mouseReleaseEvent(
                QMouseEvent(QEvent.Type.MouseButtonRelease, *places, left, none, move.modifiers())
            )
            dock.setFloating(True)
        dock.move(move.globalPosition().toPoint() - _GRIP)
