"""Asking what an unknown name means, where it was typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from gmrules.content import Item
from gmrules.errors import quoted
from gmrules.names import UnsureName
from gmscreen.ui.widgets.buttons import add_item, no_mnemonic


def ask_meaning(box: QWidget, name: UnsureName, use: Callable[[str | Item], object]) -> None:
    """Ask in a menu what an unknown name means, and call `use` with the name or new item. Escape cancels."""
    menu = QMenu(box)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(no_mnemonic(f"There is no {name.noun} {quoted(name.typed)}. Take it as:")).setEnabled(
        False
    )
    for near in name.near:
        add_item(menu, near, partial(use, near))
    menu.addSeparator()
    for new in name.new:
        add_item(menu, new.title, partial(use, new.item))

    def show() -> None:
        menu.popup(box.mapToGlobal(box.rect().bottomLeft()))
        menu.setActiveAction(next(one for one in menu.actions() if one.isEnabled() and not one.isSeparator()))

    QTimer.singleShot(0, menu, show)  # once the Enter that asked is over
