"""What a page's Markdown holds: its links, its tasks, and the parts that a link can point to."""

import re
from functools import lru_cache
from itertools import pairwise

from gmrules.hidden_text import without_comments
from gmrules.markdown.parser import inline_tokens, parsed
from gmrules.matching import fold, words_of

TASK = re.compile(r"\[([ xX])\] ")
# Where a page can be cut without changing its links: before an unindented paragraph that isn't in a fence.
_FENCE_OR_CUT = re.compile(r"(?ms)^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^ {0,3}\1|\Z)|\n\n(?=\S)")


@lru_cache(maxsize=8_192)
def _names_in(part: str) -> tuple[str, ...]:
    return tuple(token.meta["link"].name for token in inline_tokens(part) if token.type == "wikilink")


def linked_names(text: str) -> list[str]:
    """Return each linked name once, in order. This runs at every key, so unchanged paragraphs are cached."""
    if "[[" not in text:
        return []
    names: dict[str, str] = {}
    text = without_comments(text)
    cuts = [found.end() for found in _FENCE_OR_CUT.finditer(text) if not found[1]]
    parts = (text[start:end] for start, end in pairwise([0, *cuts, len(text)]))
    for name in dict.fromkeys(name for part in parts if "[[" in part for name in _names_in(part) if name):
        names.setdefault(fold(name), name)
    return list(names.values())


def with_task_toggled(text: str, line: int) -> str:
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    lines[line] = TASK.sub(lambda found: "[x] " if found[1] == " " else "[ ] ", lines[line], count=1)
    return "".join(lines)


def part_of(text: str, heading: str) -> str:
    """Return the part of a page that "#A#B" or "#^block" points to, or with neither the whole page."""
    text, wanted = without_comments(text), heading.rpartition("#")[2].strip()
    if not wanted:
        return text
    lines = text.split("\n")
    blocks = [(token, token.map[0], token.map[1]) for token in parsed(text) if token.map]
    if wanted.startswith("^"):
        line = next((n for n, one in enumerate(lines) if one.split()[-1:] == [wanted]), -1)
        is_below = line >= 0 and lines[line].strip() == wanted  # as a table's or a list's id is
        before = [one for one in blocks if one[1] <= line and (not one[0].level or not is_below)]
        if not before:
            return ""
        token, first, stop = before[-1]
        return token.content if token.type in ("callout", "inline") else "\n".join(lines[first:stop])
    headings = [one for one in blocks if one[0].type == "heading_open" and not one[0].level]
    for token, first, stop in headings:
        if words_of(lines[first]) == words_of(wanted):
            end = next(
                (start for other, start, _ in headings if start >= stop and other.tag <= token.tag),
                len(lines),
            )
            return "\n".join(lines[first:end])
    return ""
