"""Telling a numbered room's title from any other."""

import re

_ROOM = re.compile(r"(?:(?i:room|area|location) )?[A-Z]?-?\d{1,3}[A-Za-z]?(?:[.:)]? |[.:)]?$)")


def is_a_room(title: str) -> bool:
    """Return whether a title starts as a keyed room's does, such as "7. Crypt", "Area 3" or "B12: Well"."""
    return bool(_ROOM.match(title))
