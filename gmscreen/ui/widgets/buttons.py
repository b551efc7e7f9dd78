"""Buttons, menus and keys. Each runs an `Act` and has an accessible name."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QMenu,
    QPushButton,
    QWidget,
)

from gmscreen.paths import resource
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.labels import tip

Act = Callable[[], object]


def no_mnemonic(text: str, most: int = 70) -> str:
    """Return text safe for a menu or button, where & would vanish and a tab would start a shortcut."""
    flat = " ".join(text.split())
    return (flat if len(flat) <= most else flat[: most - 1] + "…").replace("&", "&&")


def button(text: str, act: Act | None = None, look: str = "", name: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=True)
    made.setProperty("look", look)
    made.setAccessibleName(name or text.rstrip("…"))
    made.setToolTip(tip(name))
    if act:
        made.clicked.connect(lambda: act())
    return made


def check(text: str, toggled: Callable[[bool], object] | None = None) -> QCheckBox:
    made = QCheckBox(text)
    made.setAccessibleName(text)
    if toggled:
        made.clicked.connect(lambda: toggled(made.isChecked()))
    return made


def add_item(menu: QMenu, text: str, act: Act, ticked: bool | None = None, keys: str = "") -> QAction:
    action = menu.addAction(f"{no_mnemonic(text)}\t{keys}" if keys else no_mnemonic(text))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.triggered.connect(lambda: act())
    return action


def filled_menu(parent: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    """Return a menu that `fill` builds afresh each time it opens."""
    menu = QMenu(parent)

    def refill() -> None:
        menu.clear()
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def menu_button(text: str, fill: Callable[[QMenu], object], name: str = "") -> QPushButton:
    made = button(text, look="menu", name=name)
    made.setMenu(filled_menu(made, fill))
    return made


def context_menu(widget: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    menu = filled_menu(widget, fill)
    origin = widget.viewport() if hasattr(widget, "viewport") else widget
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: menu.popup(origin.mapToGlobal(at)))
    return menu


def on_keys(widget: QWidget, keys: str, act: Act) -> QAction:
    """Run `act` when any of these keys, parted by spaces, is pressed while `widget` has the focus."""
    action = QAction(widget, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    action.setShortcuts([QKeySequence(key) for key in keys.split()])
    action.triggered.connect(lambda: act())
    widget.addAction(action)
    return action


def icon(name: str) -> QIcon:
    made = QIcon(str(resource("icons", "buttons", f"{name}.svg")))
    # Qt would grey it towards white, which in the dark is brighter than when it is enabled.
    if (faded := resource("icons", "buttons", f"{name}-off.svg")).exists():
        made.addFile(str(faded), mode=QIcon.Mode.Disabled)
    return made


def icon_button(picture: str, name: str, act: Act | None = None) -> QPushButton:
    """Return a button with only an icon. `name` is its accessible name and its tooltip."""
    made = button("", act, look="icon", name=name)
    made.setIcon(icon(picture))
    made.setIconSize(QSize(scaled(16), scaled(16)))
    return made


def more_button(name: str, fill: Callable[[QMenu], object]) -> QPushButton:
    made = icon_button("more", name)
    made.setMenu(filled_menu(made, fill))
    return made


def key_words(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
