"""Commands. Each is declared once, beside its handler, and its menu item, key and buttons come from that."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtGui import QKeySequence

from gmscreen.ui.base.desk import Desk

Handler = TypeVar("Handler", bound=Callable[..., object])


class Command(NamedTuple):
    name: str
    menu: str  # may name a submenu, as in "File/Print"
    place: int  # in its menu. A line parts each ten from the next.
    title: str
    run: Callable[..., object]
    keys: str | QKeySequence.StandardKey = ""  # alternatives are parted by "; "
    icon: str = ""  # with one, it has a button on the toolbar
    offered: Callable[[Desk], object] | None = None  # asked once: whether this campaign has it at all
    enabled: Callable[[Desk], object] | None = None
    ticked: Callable[[Desk], object] | None = None
    also: str = ""  # other words that find it in the palette
    unseen: bool = False  # a panel's command that runs without bringing the panel forward


_declared: dict[object, Command] = {}


def command(name: str, menu: str, place: int, title: str, **more: Any) -> Callable[[Handler], Handler]:
    """Declare a method as a command's handler. `more` has any other fields of `Command`."""

    def declare(handler: Handler) -> Handler:
        _declared[handler] = Command(name, menu, place, title, handler, **more)
        return handler

    return declare


def declared_in(owner: type) -> list[Command]:
    """Return the commands of a class's own methods. Each one's `run` takes the instance."""
    return [_declared[member] for member in vars(owner).values() if callable(member) and member in _declared]


def has_a_character(desk: Desk) -> bool:
    return desk.character is not None


def digit_keys(digit: int) -> str:
    """Return Ctrl with a digit, and with what that key types on AZERTY, where a digit needs Shift."""
    unshifted = "À&É\"'("[digit]
    return f"Ctrl+{digit}; Ctrl+{unshifted}"
