"""A fault in a rulebook, and the line that it is on."""

import re
from collections.abc import Collection

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.matching import did_you_mean


class RulebookError(UserError):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(f"Line {line}: {message}")
        self.line = line


def line_of(text: str, *landmarks: object) -> int:
    """Return the last landmark's line number, finding each after the one before and outside comments."""
    text, place = re.sub(r"(?m)^[ \t]*#.*", "", text), 0
    for landmark in map(str, landmarks):
        found = re.compile(rf"(?<!\w){re.escape(landmark[:500])}(?!\w)").search(text, place)
        place = found.start() if found else place
    return text.count("\n", 0, place) + 1


def check_known(name: str, known: Collection[str], noun: str) -> None:
    if name not in known:
        raise UserError(f"There is no {noun} {quoted(name)}.{did_you_mean(name, sorted(known))}")


def check_in_order(low: int, high: int, start: object = None) -> None:
    if low > high or (start is not None and not (isinstance(start, int) and low <= start <= high)):
        raise UserError("A range goes from low to high, and `start` is a number inside it.")
