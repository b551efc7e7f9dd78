"""What a click in the book does. A run's `link` holds one of these as text."""

from enum import StrEnum
from typing import cast

from gmscreen.model.book_records import Target, TargetKind


class Click(StrEnum):
    OPEN = "open"  # a target's key
    MAKE = "make"  # the title of a missing page
    ROLL = "roll"  # an expression
    TICK = "tick"  # a task's line
    GIVE = "give"  # the first line of a passage or a quotation
    ENTRY = "entry"  # a log entry's id
    PROGRESS = "progress"  # a number of segments
    COMMAND = "command"  # a command's name
    TABLE = "table"  # a dice table's first line
    FIGHT = "fight"  # a stat line's line, its place in that line, and how many: "?" to ask
    BRING = "bring"  # a number or dice, and a template's name
    ZOOM = "zoom"  # a picture's key, as for the next two
    SHOW = "show"
    MAP = "map"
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
