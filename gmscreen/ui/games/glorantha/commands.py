"""The commands that only this game has."""

from functools import partial

from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk


def commands(desk: Desk) -> list[Command]:
    flip = partial(desk.wanted.emit, "combat", "grid")
    return [Command("grid", "Fight", "Party against foes, or one conflict", flip, "F7", 3)]
