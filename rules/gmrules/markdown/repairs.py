"""Repairs to Markdown as people write it, made once, before it is parsed; and the cells of a table's row."""

import re

from gmrules.markdown.wikilinks import WIKILINK

_ODD_SPACE = re.compile(r"(?m)^([ >]{0,12}(?:#{1,6}|[-*+>]|\d{1,3}[.)]))[\xa0\u2000-\u200a\u202f\u3000]")
_KEEPS_ITS_BARS = re.compile(rf"{WIKILINK.pattern}|`dice[^`\n]{{1,300}}`")
_RULED = re.compile(r"[-=:| *_]{3,}")


def with_plain_spaces(text: str) -> str:
    """Return Markdown with a plain space after each heading's or bullet's mark, where an odd one hid it."""
    return text if text.isascii() else _ODD_SPACE.sub(r"\1 ", text)


def _with_inner_bars_escaped(row: str) -> str:
    """Return a table's row in which the bar of a [[link|label]] or a `dice: roll|option` ends no cell."""
    return _KEEPS_ITS_BARS.sub(lambda found: re.sub(r"\\?\|", r"\\|", found[0]), row)


def repaired(text: str) -> str:
    def row(line: re.Match[str]) -> str:
        return _with_inner_bars_escaped(line[0]) if "|" in _KEEPS_ITS_BARS.sub("", line[0]) else line[0]

    return re.sub(r"(?m)^.*(?:\[\[|`dice).*$", row, with_plain_spaces(text))


def cells_of(row: str) -> list[str]:
    """Return the cells of a table's row as the parser splits them, even where it has no ruled line above."""
    from markdown_it.rules_block.table import escapedSplit

    bare = row.strip().removeprefix("|")
    cells = escapedSplit(_with_inner_bars_escaped(bare)) if re.search(r"[\\\[`]", bare) else bare.split("|")
    return [cell.strip() for cell in cells]


def is_ruled(line: str) -> bool:
    """Return whether a line is the rule under a table's header, however loosely it is drawn."""
    return bool(_RULED.fullmatch(line)) and any(rule in line for rule in ("--", "|-", ":-", "-:"))
