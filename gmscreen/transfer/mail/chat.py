"""Sorting a pasted stretch of chat by who wrote each message."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmrules.matching import fold
from gmscreen.model.ids import PlayerId

_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DAY = r"(?:[\d./-]{6,10}|[^\W\d]{3,12}(?: at)?),?\s"
_WHEN = rf"(?:{_DAY})?{_TIME}(?:, [\d./-]{{6,10}})?"
_NAME = r"(?P<name>[^\s:<>\[\]][^:<>\n]{0,40}?)"
# With a time, these start a message whoever wrote it: WhatsApp's and IRC's shape, then Discord's and Slack's.
_TIMED = (
    re.compile(rf"\[?{_WHEN}\]?(?: -)? <?{_NAME}[:>](?: |$)(?P<words>.*)"),
    re.compile(rf"{_NAME}(?: [—–-] |,? \[|\s\s){_WHEN}\]?(?P<words>)"),
)
_UNTIMED = re.compile(rf"[<*]{{0,2}}{_NAME}\**[:>]\**(?: |$)(?P<words>.*)")


class Said(NamedTuple):
    speaker: str
    player: PlayerId | None
    words: str


def sort_chat(text: str, players: Mapping[str, PlayerId]) -> list[Said]:
    """Return all that each speaker wrote, or nothing if the text is no chat. `players` is by folded name."""
    lines: dict[PlayerId | str, list[str]] = {}
    names: dict[PlayerId | str, str] = {"": "(no name)"}
    speaker: PlayerId | str = ""
    is_timed = False
    # Discord may copy the time onto the line below the name.
    for line in re.sub(r"\n ?— ", " — ", text).splitlines():
        timed = next(filter(None, (shape.fullmatch(line.strip()[:5_000]) for shape in _TIMED)), None)
        found = timed or (None if is_timed else _UNTIMED.fullmatch(line.strip()))
        if found and (timed or fold(found["name"]) in players):
            speaker = players.get(fold(found["name"]), found["name"])
            names.setdefault(speaker, found["name"])
            line, is_timed = line.strip()[found.start("words") :], is_timed or bool(timed)
        if line.strip():
            lines.setdefault(speaker, []).append(line.rstrip())
    if sum(not isinstance(who, str) for who in lines) < (1 if is_timed else 2):
        return []
    return [
        Said(names[who], None if isinstance(who, str) else who, "\n".join(own)) for who, own in lines.items()
    ]
