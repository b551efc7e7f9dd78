"""One thing that the GM can ask for, from a menu, a key or the palette."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from gmscreen.ui.widgets.buttons import Act


class Command(NamedTuple):
    """`menu` may name a submenu, as in "File/Print"; a `group` is parted from the next by a line."""

    name: str
    menu: str
    title: str
    run: Act
    keys: str | QKeySequence.StandardKey = ""
    group: int = 0
    toolbar: str = ""
    enabled: Callable[[], bool] | None = None
    ticked: Callable[[], bool] | None = None
