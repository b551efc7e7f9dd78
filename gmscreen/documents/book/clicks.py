"""What a click in the book does. A run's `link` holds one of these as text."""

from enum import StrEnum
from typing import cast

from gmscreen.model.book_records import Target, TargetKind


class Click(StrEnum):
    OPEN = "open"  # a target's key
    MAKE = "make"  # the title of a missing page
    ROLL = "roll"  # an expression
    TICK = "tick"  # a task's line
    GIVE = "give"  # a passage's line
    ENTRY = "entry"  # a log entry's id
    PROGRESS = "progress"  # a number of segments
    COMMAND = "command"  # a command's name
    START = "start"
    CLOSE = "close"
    EVERY_APPEARANCE = "appearances"

    def link(self, subject: object = "") -> str:
        return f"{self}:{subject}"


def opening(target: Target, heading: str = "") -> str:
    return Click.OPEN.link(f"{target.kind}:{target.id}{heading}")


def read_link(link: str) -> tuple[Click, str]:
    click, _, subject = link.partition(":")
    return Click(click), subject


def read_target(subject: str) -> tuple[Target, str]:
    """Parse the subject of an "open" link into its target and the heading to go to, if any."""
    address, _, headings = subject.partition("#")
    kind, _, number = address.partition(":")
    return Target(cast(TargetKind, kind), int(number)), headings.rpartition("#")[2]
