"""One thing that the GM can ask for, from a menu, a key or the palette."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from gmscreen.ui.widgets.buttons import Act


class Command(NamedTuple):
    """A menu item, with its keys, its toolbar button and its line in the palette."""

    name: str
    menu: str  # may name a submenu, as in "File/Print"
    title: str
    run: Act
    keys: str | QKeySequence.StandardKey = ""  # alternatives are parted by "; "
    group: int = 0  # a line parts one group from the next
    icon: str = ""  # with one, it has a button on the toolbar
    enabled: Callable[[], bool] | None = None
    ticked: Callable[[], bool] | None = None
