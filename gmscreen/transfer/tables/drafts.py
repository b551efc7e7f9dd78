"""From rows as they were read to a table: which die, what the keys mean, and what to warn of."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from gmrules import UserError
from gmrules.dice import odds
from gmrules.dice.syntax import MAX_SIDES
from gmrules.errors import quoted
from gmrules.random_tables import DIE_BUDGET, MAX_ROWS, RandomTable, Row, Span, spans_in_words
from gmrules.text import capitalised, first_few
from gmrules.values import MAX_NAME, MAX_TEXT
from gmscreen.transfer.tables import digit_dice
from gmscreen.transfer.tables.keys import OPEN, Key, follows, read_key

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


class DraftRow(NamedTuple):
    number: int
    key: str
    text: str
    more_lines: tuple[int, ...] = ()  # that it runs on to

    @property
    def lines(self) -> tuple[int, ...]:
        return self.number, *self.more_lines


class Columns(NamedTuple):
    """The role given to each column of a block of rows. `block` is its key in `Choices.columns`."""

    block: Hashable
    headings: list[str]
    roles: list[str]


@dataclass
class Draft:
    """A table as it was found, with its keys still as text. With no keys it is a plain list."""

    name: str = ""
    die: str = ""
    weighted: bool = False
    rows: list[DraftRow] = field(default_factory=list)
    title_lines: list[int] = field(default_factory=list)
    header_lines: list[int] = field(default_factory=list)
    columns: Columns | None = None
    anchors: list[str] = field(default_factory=list)  # what links in the same file may call it
    notes: list[str] = field(default_factory=list)  # what its reader couldn't follow


class ReadTable(NamedTuple):
    table: RandomTable
    notes: list[str]  # what had to be guessed, repaired or left out
    lines: list[int]  # of its rows
    skipped: list[int]  # lines in or near it that are part of no table
    columns: Columns | None = None
    is_keyed: bool = False  # by rolls or weights, and so no plain list


def finish(draft: Draft, name: str) -> ReadTable:
    """Turn a draft into a table, leaving out unreadable rows with a note. Raise if most are unreadable."""
    if len(draft.rows) > MAX_ROWS:
        raise UserError(f"It has more than {MAX_ROWS:,} rows, the most for a table.")
    by_weight = draft.weighted or not any(row.key for row in draft.rows)
    texts = digit_dice.without_partings(draft.die, [row.key for row in draft.rows])
    keys = [None if by_weight else read_key(text) for text in texts]
    faults = [_fault_in(row, place, keys, by_weight) for place, row in enumerate(draft.rows)]
    notes = [f"Row {row.number}: {fault}" for row, fault in zip(draft.rows, faults, strict=True) if fault]
    if 2 * len(notes) > len(draft.rows):
        raise UserError(notes[0])
    notes = [*draft.notes[:10], *(f"{note} It is left out." for note in notes[:10])]
    rows = [row for row, fault in zip(draft.rows, faults, strict=True) if not fault]
    sound_keys = [key for key, fault in zip(keys, faults, strict=True) if key and not fault]

    if not by_weight and not draft.die and _are_weights(sound_keys):
        notes.append("The numbers don't run in order and there is no die, so they were read as weights.")
        by_weight = True
    if by_weight:
        die, spans = _by_weight(rows)
    else:
        notes += _repaired_dates(rows, sound_keys)
        die = digit_dice.die_for(draft.die, sound_keys, notes)
        die, spans = _by_key(die, sound_keys, notes)
    table = RandomTable(
        name[:MAX_NAME], die, tuple(Row(own, row.text) for own, row in zip(spans, rows, strict=True))
    )
    lines = [line for row in rows for line in row.lines]
    return ReadTable(table, notes, lines, [], draft.columns, any(row.key for row in rows))


def _fault_in(row: DraftRow, place: int, keys: Sequence[Key | None], by_weight: bool) -> str:
    if len(row.text) > MAX_TEXT:
        return f"it is longer than {MAX_TEXT:,} characters."
    if by_weight:
        return (
            "" if _weight(row) is not None else f"the weight {quoted(row.key)} is not a number of 0 or more."
        )
    key = keys[place]
    if not row.key:
        return f"{quoted(row.text)} has no number or range, though other rows do."
    if key is None:
        return f"{quoted(row.key)} is not a number or a range, such as 3 or 4-6."
    if any(low > high != 0 and low > 0 for low, high in key.spans):
        return f"the range {quoted(row.key)} runs backwards."
    if key.dated and not _fits_its_neighbours(key, place, keys):
        return (
            f"{quoted(row.key)} looks like a range that a spreadsheet turned into a date, but doesn't fit "
            "the rows beside it. Format the column as text and type it again."
        )
    return ""


def _fits_its_neighbours(key: Key, place: int, keys: Sequence[Key | None]) -> bool:
    [(low, high)] = key.spans
    before = keys[place - 1] if place else Key(((0, 0),))
    after = keys[place + 1] if place + 1 < len(keys) else None
    return bool((before and before.spans[-1][1] + 1 == low) or (after and after.spans[0][0] == high + 1))


def _repaired_dates(rows: Sequence[DraftRow], keys: Sequence[Key]) -> list[str]:
    repairs = [
        f"{row.key} as {spans_in_words(key.spans)}" for row, key in zip(rows, keys, strict=True) if key.dated
    ]
    if not repairs:
        return []
    return [
        f"A spreadsheet turned ranges into dates. From the neighbouring rows, read {first_few(repairs, 12)}."
    ]


def spans_for(key: str, die: str) -> tuple[Span, ...]:
    """Return the spans of one key that the GM has typed into an existing table."""
    found = read_key(key)
    if not found or found.dated:
        raise UserError(f"{quoted(key)} is not a number or a range, such as 3 or 4-6.")
    if fault := _fault_in(DraftRow(1, key, ""), 0, [found], by_weight=False):
        raise UserError(capitalised(fault))
    return _by_key(die, [found], [])[1][0]


def _are_weights(keys: list[Key]) -> bool:
    singles = [
        key.spans[0][0] for key in keys if len(key.spans) == 1 and key.spans[0][0] == key.spans[0][1] > 0
    ]
    if len(singles) != len(keys) or len(keys) < 2:
        return False
    if len(set(singles)) == len(singles):  # then rolls in another order would at least leave no gaps
        in_order = sorted(singles)
        return singles != in_order and 2 * sum(map(follows, in_order, in_order[1:])) < len(keys) - 1
    return singles != sorted(singles) or singles[:2] == [singles[0]] * 2


def _weight(row: DraftRow) -> Fraction | None:
    text = row.key.strip("%x× ").replace(",", ".") or "1"
    try:
        if len(text) < 12 and "e" not in text.lower() and (weight := Fraction(text)) >= 0:
            return weight
    except (ValueError, ZeroDivisionError):
        pass
    return None


def _top_face(die: str, keys: list[Key]) -> int | None:
    """Return the face that a 0 or 00 among the keys stands for, or None if there is no such key."""
    highest = max(bound for key in keys for span in key.spans for bound in span if bound != OPEN)
    ends_in_zero = len(keys) > 1 and keys[-1].spans[-1][1] == 0 and keys[0].spans[0][0] == 1
    starts_at_zero = die in ("d10", "d100") and keys[0].spans[0][0] == 0 and highest % 10
    if not (ends_in_zero or starts_at_zero or any(key.zeros for key in keys)):
        return None
    if die in ("d10", "d100", "d1000"):
        return int(die[1:])
    if highest > 100:
        return 1000
    return 10 if ends_in_zero and highest <= 9 and not keys[-1].zeros else 100


def _by_weight(rows: list[DraftRow]) -> tuple[str, list[tuple[Span, ...]]]:
    weights = [_weight(row) or Fraction(0) for row in rows]
    scale = lcm(*{weight.denominator for weight in weights})
    spans: list[tuple[Span, ...]] = []
    total = 0
    for row, weight in zip(rows, weights, strict=True):
        spans.append(((total + 1, total + int(weight * scale)),) if weight else ())
        total += int(weight * scale)
        if total > MAX_SIDES:
            raise UserError(
                f"Row {row.number}: as whole numbers, the weights add up to more than {MAX_SIDES:,}."
            )
    if not total:
        raise UserError(f"Row {rows[0].number}: every weight is 0.")
    return f"d{total}", spans


def _wrapped(key: Key, top: int) -> tuple[Span, ...]:
    """Return a key's spans with 0 read as the top face: 100 on percentile dice, and 10 on a d10."""
    spans: list[Span] = []
    for low, high in key.spans:
        spans += [(low or top, top)] if high == 0 else [(1, high), (top, top)] if low == 0 else [(low, high)]
    return tuple(spans)


def _by_key(die: str, keys: list[Key], notes: list[str]) -> tuple[str, list[tuple[Span, ...]]]:
    top = _top_face(die, keys)
    spans = [_wrapped(key, top) if top else key.spans for key in keys]
    spans = [tuple((min(span), max(span)) for span in own) for own in spans]
    die = die or _guess_die([span for own in spans for span in own], notes)
    totals = list(odds(die, DIE_BUDGET).weights)

    def closed(low: int, high: int) -> Span:
        return min(totals[0], high) if low == -OPEN else low, max(totals[-1], low) if high == OPEN else high

    return die, [tuple(closed(*span) for span in own) for own in spans]


def _guess_die(spans: list[Span], notes: list[str]) -> str:
    bounds = [bound for span in spans for bound in span if abs(bound) != OPEN]
    low, high = min(bounds), max(bounds)
    if high - low >= MAX_SIDES:
        raise UserError(f"The rows run from {low:,} to {high:,}, and a die has {MAX_SIDES:,} sides at most.")
    if low == 1:
        return f"d{high}"
    die = f"d{high - low + 1}{low - 1:+}"
    if 2 <= low <= 6 and high % low == 0 and high // low in _COMMON_SIDES:
        die = f"{low}d{high // low}"
    notes.append(
        f"No die is named. The rows run {spans_in_words([(low, high)])}, so it was taken to be {die}."
    )
    return die
