"""Controls that take up room only while they are in use."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLayout, QWidget

_BUTTON_HELD_MS = 30


class Drawer(QWidget):
    """A set of controls that opens when asked, or when one of its `handles` gets the keyboard.

    Unless `wanted`, it shuts when the keyboard goes anywhere but to it, its handles or its `neighbours`.
    """

    toggled = Signal(bool)

    def __init__(
        self,
        layout: QLayout,
        handles: Sequence[QWidget] = (),
        neighbours: Sequence[QWidget] = (),
        wanted: Callable[[], object] = lambda: False,
    ) -> None:
        super().__init__()
        self.setLayout(layout)
        self.hide()
        self._handles = handles
        self._neighbours = neighbours
        self._wanted = wanted
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def is_open(self) -> bool:
        return not self.isHidden()

    def open(self, focus: QWidget | None = None) -> None:
        self.set_open(True)
        if focus:
            focus.setFocus()

    def settle(self) -> None:
        """Open the drawer if it is `wanted`, or shut it if unused. Call this if `wanted` may change."""
        if self._wanted():
            self.set_open(True)
        elif QApplication.mouseButtons() != Qt.MouseButton.NoButton or QApplication.activePopupWidget():
            # To shut now would move whatever is being clicked from under the pointer, or from its open list.
            QTimer.singleShot(_BUTTON_HELD_MS, self, self.settle)
        elif not _is_within(self.window().focusWidget(), (self, *self._handles, *self._neighbours)):
            self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self.setVisible(is_open)
            self.toggled.emit(is_open)

    def _focus_moved(self, _: QWidget | None, focus: QWidget | None) -> None:
        if _is_within(focus, self._handles):
            self.set_open(True)
        elif focus and self.is_open and not QApplication.activePopupWidget():
            self.settle()


def _is_within(focus: QWidget | None, widgets: Sequence[QWidget]) -> bool:
    return focus is not None and any(widget is focus or widget.isAncestorOf(focus) for widget in widgets)
