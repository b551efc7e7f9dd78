"""Finding the creatures in a text: each stat line, with the name above it and the notes below."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from gmrules.game.instance import AnyGame
from gmrules.markdown.repairs import cells_of, is_ruled
from gmrules.markdown.wikilinks import links_as_words
from gmrules.npcs.stat_lines import StatLine, has_stats, read_stat_line
from gmrules.text import joined

_TITLE = re.compile(r"#+ +(.+?)[ #]*|(\*\*|__)(.+?)\2[:.]?")
_QUOTE_MARKS = re.compile(r"^(?: {0,3}> ?)+")
_NAMES = re.compile(r"(?i)|name|(?:creature|monster|npc|foe|character|encounter)s?")  # a column's heading
_MOST_WORDS_IN_A_NAME = 6
_LINES_ABOVE = 6
_LEAD = re.compile(r"(?:\*\*|__)([^*_]{1,80})(?:\*\*|__)[ :]*\(((?:[^()]|\([^()]*\))*)\)")
_BRACKETED = re.compile(r"((?:[A-Z][\w'’-]* ){0,3}[A-Z][\w'’-]*) \(((?:[^()]|\([^()]*\))*)\)")


class Creature(NamedTuple):
    read: StatLine
    line: int  # that has its stats
    lines: range  # all that it takes up, with its name and notes


def _title_in(line: str) -> str:
    """Return the name that a heading, a bold line or a short line gives; or ""."""
    if found := _TITLE.fullmatch(line.strip()):
        return (found[1] or found[3]).strip("*_: ")
    is_short = 0 < len(line.split()) <= _MOST_WORDS_IN_A_NAME and re.fullmatch(r"\w[^.!?|]*", line.strip())
    return line.strip(": ") if is_short else ""


def stat_lines_in(game: AnyGame, line: str, name: str = "", notes: Sequence[str] = ()) -> list[StatLine]:
    """Read the creatures of one line, which may stand in prose, as in "**Keeper** (HP 3, STR 9) waits"."""
    if line.lstrip().startswith("|") or not has_stats(game, line):
        return []
    named = [one for one in _LEAD.finditer(line) if has_stats(game, one[2])]
    named = named or [one for one in _BRACKETED.finditer(line) if has_stats(game, one[2])]
    if not named:
        read = read_stat_line(game, line, name, notes)
        is_prose = read and len(read.sheet.name.split()) > _MOST_WORDS_IN_A_NAME
        return [read] if read and not is_prose else []
    after = line[named[0].end() :].strip(" .") if not named[1:] else ""
    found = (read_stat_line(game, f"{one[1]}: {one[2]}", "", (after, *notes)) for one in named)
    return [one for one in found if one]


def _cells(line: str) -> list[str]:
    return [links_as_words(cell).strip(" *_") for cell in cells_of(line.rstrip().removesuffix("|"))]


def _with_rows_spelt_out(game: AnyGame, lines: Sequence[str]) -> Iterator[str]:
    """Yield the lines, with a stat line for each row of a table whose columns are stats."""
    headings: list[str] = []
    for line, below in zip(lines, (*lines[1:], ""), strict=True):
        if not line.lstrip().startswith("|"):
            headings = []
            yield line
        elif is_ruled(below.strip()):
            headings = _cells(line) if has_stats(game, ", ".join(f"{one} 1" for one in _cells(line))) else []
            yield "" if headings else line
        elif headings:
            pairs = [pair for pair in zip(headings, _cells(line), strict=False) if pair[1].strip("-–—: ")]
            name = next((cell for heading, cell in pairs if _NAMES.fullmatch(heading)), "")
            rest = (joined(" ", heading, cell) for heading, cell in pairs if cell != name)
            yield joined(": ", name, "; ".join(rest))
        else:
            yield line


def creatures_in(game: AnyGame, lines: Sequence[str]) -> Iterator[Creature]:
    lines = list(_with_rows_spelt_out(game, [_QUOTE_MARKS.sub("", line) for line in lines])) if lines else []
    has_numbers = [has_stats(game, line) for line in lines]
    for place in (place for place, has in enumerate(has_numbers) if has):
        before = takewhile(lambda n: not has_numbers[n], range(place - 1, max(-1, place - _LINES_ABOVE), -1))
        above = next((n for n in before if _is_title(lines, has_numbers, n)), place)
        stop = place + 1
        while stop < len(lines) and not has_numbers[stop] and not _TITLE.fullmatch(lines[stop].strip()):
            is_next_name = _title_in(lines[stop]) and has_numbers[stop + 1 : stop + 2] == [True]
            has_ended = not lines[stop].strip() and not re.match(
                r"\s*[-*•] ", "".join(lines[stop + 1 : stop + 2])
            )
            if is_next_name or has_ended:
                break
            stop += 1
        name = _title_in(lines[above]) if above < place else ""
        notes = [line.strip() for line in lines[place + 1 : stop]]
        for creature in stat_lines_in(game, lines[place], name, notes):
            yield Creature(creature, place, range(above if creature.sheet.name == name else place, stop))


def _is_title(lines: Sequence[str], has_numbers: Sequence[bool], place: int) -> bool:
    """Return whether a line names the stat line that follows it, after at most a line of description."""
    if not _title_in(lines[place]):
        return False
    return (
        bool(_TITLE.fullmatch(lines[place].strip())) or has_numbers[place + 1] or not lines[place + 1].strip()
    )
