"""Random tables: their chances, what is wrong with them, and rolling on them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple

from msgspec import Meta

from gmrules.dice import Dice, NotationError, odds, roll
from gmrules.errors import UserError, quoted
from gmrules.markdown.wikilinks import MARKDOWN_LINK, WIKILINK
from gmrules.matching import fold
from gmrules.text import first_few
from gmrules.values import MAX_TEXT, Name, Text, Value

MAX_ROWS = 10_000
MAX_NESTING = 20
MAX_ROLLS = 1_000
DIE_BUDGET = 1_000_000
DICE_IN_TEXT = (
    # An underscore beside dice is emphasis, unless it joins them to a word.
    r"(?<![^\W_])(?<![^\W_]_)(?<!\.)(?:\d{1,4}[dD]|d)(?:\d{1,5}|%|F)(?:k[hl]?\d{0,3}|!)?"
    # So is the star in "*2d6* 10-foot poles".
    r"(?:(?: ?[-−–+x×] ?| \* |\*)(?:\d{0,4}d)?\d{1,6}(?:,\d{3})*){0,3}(?!_?[^\W_])"
)
_A_STAT = re.compile(r"\b(?:HD|AC):? ?\d[^.]*$")  # earlier in the sentence
_LIVE_TEXT = re.compile(
    rf"{WIKILINK.pattern}|{MARKDOWN_LINK.pattern}|\]\([^()]{{1,300}}\)|https?://\S+"
    rf"|\{{(?P<braced>[^{{}}\[\]]{{1,200}})\}}|(?P<dice>{DICE_IN_TEXT})"
)
_ESCAPED = re.compile("(?:%[0-9A-Fa-f]{2})+")

Span = tuple[int, int]


class Row(Value, frozen=True):
    spans: tuple[Span, ...]
    text: Text

    @property
    def key(self) -> str:
        return spans_in_words(self.spans)


class RandomTable(Value, frozen=True):
    name: Name
    die: Name
    rows: Annotated[tuple[Row, ...], Meta(max_length=MAX_ROWS)]


class Coverage(NamedTuple):
    """Each row's chance, and what is wrong with the table. Where rows overlap, the first has the roll."""

    chances: list[Fraction]
    warnings: list[str]


class TableRoll(NamedTuple):
    total: int
    text: str


def spans_in_words(spans: Iterable[Span]) -> str:
    return ", ".join(
        str(low) if low == high else f"{low}{' to ' if high < 0 else '–'}{high}" for low, high in spans
    )


def runs_in_words(totals: Iterable[int]) -> str:
    spans: list[Span] = []
    for total in sorted(totals):
        if spans and spans[-1][1] == total - 1:
            spans[-1] = (spans[-1][0], total)
        else:
            spans.append((total, total))
    return first_few([spans_in_words([span]) for span in spans[:11]], 10)


def coverage(table: RandomTable) -> Coverage:
    die = odds(table.die, DIE_BUDGET)
    free, taken = list(die.weights), list(die.weights)
    chances, warnings = [], []
    for row in table.rows:
        weight = 0
        for low, high in row.spans:
            start, stop = bisect_left(free, low), bisect_right(free, high)
            first, last = bisect_left(taken, low), bisect_right(taken, high)
            if first == last:
                warnings.append(f"{table.die} can't roll {spans_in_words([(low, high)])}.")
            elif stop - start < last - first and len(warnings) < 20:
                shared = set(taken[first:last]) - set(free[start:stop])
                warnings.append(
                    f"Rows overlap on {runs_in_words(shared)}: "
                    f"the earlier one is used, not {quoted(row.text)}."
                )
            weight += sum(die.weights[total] for total in free[start:stop])
            del free[start:stop]
        chances.append(Fraction(weight, die.denominator))
    if empty := [row.key for row in table.rows if not row.text.strip()]:
        warnings.append(f"There is no result for {'; '.join(empty[:10])}.")
    if free:
        warnings.insert(
            0, f"There is a gap: {runs_in_words(free)} {'has' if len(free) == 1 else 'have'} no row."
        )
    return Coverage(chances, warnings[:20])


def by_name(tables: Iterable[RandomTable]) -> dict[str, RandomTable]:
    return {fold(table.name): table for table in tables}


def _is_dice(text: str) -> bool:
    return bool(re.fullmatch(DICE_IN_TEXT, text.strip()))


def note_and_anchor(address: str) -> tuple[str, str]:
    """Return the note, and the heading or block in it, that a Markdown link's address leads to."""
    # Nothing here may import urllib, which can reach the network.
    plain = _ESCAPED.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode(errors="replace"), address)
    file, _, anchor = plain.partition("#")
    return file.rpartition("/")[2].removesuffix(".md"), anchor


def _named_by(found: re.Match[str]) -> str:
    """Return the name that a link or braces give. A Markdown link gives its heading, or else its file."""
    if found["address"] and not found["picture"] and ":" not in found["address"]:
        note, heading = note_and_anchor(found["address"])
        return heading or note
    return found["target"] or found["braced"] or ""


def _links(table: RandomTable) -> Iterator[re.Match[str]]:
    linking = (row.text for row in table.rows if "[" in row.text or "{" in row.text)
    return (found for text in linking for found in _LIVE_TEXT.finditer(text))


def _references(table: RandomTable) -> Iterable[str]:
    return dict.fromkeys(filter(None, map(_named_by, _links(table))))


def reference_warnings(table: RandomTable, tables: Mapping[str, RandomTable]) -> list[str]:
    """Return warnings of missing tables that this one names, and of any loop that leads back to it."""
    # Any other link reads well as it stands, and may be meant for a page.
    bare = dict.fromkeys(found["target"] for found in _links(table) if found["target"] and not found["shown"])
    missing = [name for name in bare if fold(name) not in tables and not _is_dice(name)]
    warnings = [f"There is no table called {quoted(name)}." for name in missing[:10]]
    seen: set[str] = set()
    paths = [[table]]
    for path in paths:
        for name in map(fold, _references(path[-1])):
            if name == fold(table.name):
                return [*warnings, f"There is a loop: {' → '.join(step.name for step in (*path, table))}."]
            if name in tables and name not in seen and len(path) <= MAX_NESTING:
                seen.add(name)
                paths.append([*path, tables[name]])
    return warnings


def roll_table(table: RandomTable, tables: Mapping[str, RandomTable], dice: Dice) -> TableRoll:
    """Roll on a table, and roll each linked table and dice expression in the result. Its Markdown stays."""
    rolls = length = 0

    def on(current: RandomTable, depth: int) -> TableRoll:
        nonlocal rolls, length
        rolls += 1
        if depth > MAX_NESTING:
            raise UserError(
                f"{quoted(current.name)} is more than {MAX_NESTING} tables deep. Is there a loop?"
            )
        if rolls > MAX_ROLLS or length > MAX_TEXT:
            raise UserError(
                f"{quoted(table.name)} leads to over {MAX_ROLLS:,} rolls or {MAX_TEXT:,} characters."
            )
        total = roll(current.die, dice).total
        row = next(
            (row for row in current.rows if any(low <= total <= high for low, high in row.spans)), None
        )
        if row is None:
            return TableRoll(total, f"(no row for {total})")
        length += len(row.text)
        return TableRoll(total, all_filled(row.text, depth))

    def all_filled(text: str, depth: int) -> str:
        return _LIVE_TEXT.sub(lambda found: filled(found, depth), text)

    def filled(found: re.Match[str], depth: int) -> str:
        if found["dice"] and _A_STAT.search(found.string, 0, found.start()):  # a creature's damage
            return found[0]
        if (name := fold(_named_by(found))) and name in tables:
            return on(tables[name], depth + 1).text
        if found["address"]:
            return f"[{all_filled(found['label'], depth)}{found[0][1 + len(found['label']) :]}"
        if found["braced"] and not _is_dice(found["braced"]):
            return f"{{{all_filled(found['braced'], depth)}}}"
        if not (notation := found["target"] or (found["dice"] or found["braced"] or "").replace(",", "")):
            return found[0]
        try:
            return str(roll(notation, dice).total)
        except NotationError:
            return found[0]

    return on(table, 0)
