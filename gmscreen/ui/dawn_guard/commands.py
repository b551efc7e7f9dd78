"""The commands that only this game has."""

from functools import partial

from gmscreen.ui.commands import Command
from gmscreen.ui.dawn_guard import breach
from gmscreen.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    record = partial(breach.record_likeliest, desk)
    return [Command("breach", "Fight", "Record a breach of metaphor", record, "F8", 3)]
