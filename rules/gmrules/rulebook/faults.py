"""A fault in a rulebook, and the line that it is on."""

import re

from gmrules import UserError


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
