"""Obsidian's callouts: a quotation that starts with "> [!kind] Title"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock

# Any kind counts, so that an oddly named aside is never taken for part of a passage. Options follow a "|".
CALLOUT = re.compile(r">\s*\[!([^\[\]|]{0,200})(?:\|[^\[\]]{0,200})?\][+-]?[ \t]*(.*)")
_ALSO_READ = re.compile(r"read[- ]?(?:aloud|out)|boxed(?:[- ]?text)?|narration")


def kind_of_callout(found: re.Match[str]) -> str:
    kind = found[1].strip().lower()
    return "read" if _ALSO_READ.fullmatch(kind) else kind


def callout_rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Parse a callout. A line without ">" may be the GM's own, so it ends a callout, but not a nested one."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    def belongs(text: str) -> bool:
        return not CALLOUT.fullmatch(text) if text.startswith(">") else bool(text and state.env.get("inside"))

    if state.is_code_block(first) or not (found := CALLOUT.fullmatch(line(first))):
        return False
    if not silent:
        end = first + 1
        while end < stop and belongs(line(end)):
            end += 1
        token = state.push("callout", "", 0)
        token.info, token.meta, token.map = (
            kind_of_callout(found),
            {"title": found[2].strip()},
            [first, end],
        )
        token.content = "\n".join(line(n).removeprefix(">").removeprefix(" ") for n in range(first + 1, end))
        state.line = end
    return True
