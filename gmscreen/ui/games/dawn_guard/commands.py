"""The commands that only this game has."""

from functools import partial

from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.games.dawn_guard import breach


def commands(desk: Desk) -> list[Command]:
    record = partial(breach.record_likeliest, desk)
    return [Command("breach", "Fight", "Record a breach of metaphor", record, "F8", 3)]
