"""From rows as they were read to a table: which die, what the keys mean, and what to warn of."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from gmrules import UserError
from gmrules.dice import odds
from gmrules.dice.syntax import MAX_SIDES
from gmrules.errors import quoted
from gmrules.random_tables import DIE_BUDGET, MAX_ROWS, RandomTable, Row, Span, spans_in_words
from gmrules.values import MAX_NAME, MAX_TEXT
from gmscreen.transfer.tables.keys import OPEN, Key, read_key

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


class DraftRow(NamedTuple):
    number: int
    key: str
    text: str


@dataclass
class Draft:
    """With no keys it is a plain list."""

    name: str = ""
    die: str = ""
    weighted: bool = False
    rows: list[DraftRow] = field(default_factory=list)


class ReadTable(NamedTuple):
    """`notes` says what had to be guessed or repaired."""

    table: RandomTable
    notes: list[str]


def finish(draft: Draft, name: str) -> ReadTable:
    if len(draft.rows) > MAX_ROWS:
        raise UserError(f"{quoted(name)} has more than {MAX_ROWS:,} rows, the most for a table.")
    if long := next((row for row in draft.rows if len(row.text) > MAX_TEXT), None):
        raise UserError(f"Row {long.number} is longer than {MAX_TEXT:,} characters.")
    notes: list[str] = []
    if draft.weighted or not any(row.key for row in draft.rows):
        die, spans = _by_weight(draft.rows)
    else:
        keys = [_key_of(row) for row in draft.rows]
        if not draft.die and _are_weights(keys):
            notes.append("The numbers repeat and there is no die, so they were read as weights.")
            die, spans = _by_weight(draft.rows)
        else:
            die, spans = _by_key(draft, keys, notes)
    rows = tuple(Row(own, row.text) for own, row in zip(spans, draft.rows, strict=True))
    return ReadTable(RandomTable(name[:MAX_NAME], die, rows), notes)


def spans_for(key: str, die: str) -> tuple[Span, ...]:
    """One key that the GM has typed into a table that is already here."""
    if not ((found := read_key(key)) and not found.dated):
        raise UserError(f"{quoted(key)} is not a number or a range, such as 3 or 4-6.")
    return _by_key(Draft(die=die, rows=[DraftRow(1, key, "")]), [found], [])[1][0]


def _key_of(row: DraftRow) -> Key:
    if key := read_key(row.key):
        return key
    if not row.key:
        raise UserError(f"Row {row.number}: {quoted(row.text)} has no number or range, though other rows do.")
    raise UserError(f"Row {row.number}: {quoted(row.key)} is not a number or a range, such as 3 or 4-6.")


def _are_weights(keys: list[Key]) -> bool:
    singles = [
        key.spans[0][0] for key in keys if len(key.spans) == 1 and key.spans[0][0] == key.spans[0][1] > 0
    ]
    return len(singles) == len(keys) > len(set(singles)) and (
        singles != sorted(singles) or len(set(singles)) == 1
    )


def _weight(row: DraftRow) -> Fraction:
    text = row.key.strip("%x× ").replace(",", ".") or "1"
    try:
        if len(text) < 12 and "e" not in text.lower() and (weight := Fraction(text)) >= 0:
            return weight
    except (ValueError, ZeroDivisionError):
        pass
    raise UserError(f"Row {row.number}: the weight {quoted(row.key)} is not a number of 0 or more.")


def _by_weight(rows: list[DraftRow]) -> tuple[str, list[tuple[Span, ...]]]:
    weights = [_weight(row) for row in rows]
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


def _check_dates(rows: list[DraftRow], keys: list[Key], notes: list[str]) -> None:
    repairs = []
    for index, (row, key) in enumerate(zip(rows, keys, strict=True)):
        if key.dated:
            [(low, high)] = key.spans
            follows = low == (keys[index - 1].spans[-1][1] if index else 0) + 1
            if not (follows or (index + 1 < len(keys) and keys[index + 1].spans[0][0] == high + 1)):
                raise UserError(
                    f"Row {row.number}: {quoted(row.key)} looks like a range that a "
                    "spreadsheet turned into a date, "
                    f"but {low}-{high} doesn't fit the rows beside it. "
                    "Format the column as text and type it again."
                )
            repairs.append(f"{row.key} as {low}–{high}")
    if repairs:
        notes.append(
            f"A spreadsheet turned ranges into dates. From the neighbouring rows, read {', '.join(repairs)}."
        )


def _wrapped(key: Key, top: int) -> tuple[Span, ...]:
    """On percentile dice 00 is 100, and a d10's 0 is 10."""
    spans: list[Span] = []
    for low, high in key.spans:
        spans += [(low or top, top)] if high == 0 else [(1, high), (top, top)] if low == 0 else [(low, high)]
    return tuple(spans)


def _by_key(draft: Draft, keys: list[Key], notes: list[str]) -> tuple[str, list[tuple[Span, ...]]]:
    _check_dates(draft.rows, keys, notes)
    highest = max(bound for key in keys for span in key.spans for bound in span if bound != OPEN)
    ends_in_zero = len(keys) > 1 and keys[-1].spans[-1][1] == 0 and keys[0].spans[0][0] == 1
    spans = [key.spans for key in keys]
    if (
        any(key.zeros for key in keys)
        or ends_in_zero
        or (draft.die in ("d10", "d100") and spans[0][0][0] == 0 and highest % 10)
    ):
        top = (
            int(draft.die[1:])
            if draft.die in ("d10", "d100", "d1000")
            else 1000
            if highest > 100
            else 100
            if highest > 9 or not ends_in_zero
            else 10
        )
        spans = [_wrapped(key, top) for key in keys]
    for row, own in zip(draft.rows, spans, strict=True):
        if any(low > high and (low > 0 or high > 0) for low, high in own):
            raise UserError(f"Row {row.number}: the range {quoted(row.key)} runs backwards.")
    spans = [tuple((min(span), max(span)) for span in own) for own in spans]
    die = draft.die or _guess_die([span for own in spans for span in own], notes)
    totals = list(odds(die, DIE_BUDGET).weights)
    closed = [
        tuple(
            (min(totals[0], high) if low == -OPEN else low, max(totals[-1], low) if high == OPEN else high)
            for low, high in own
        )
        for own in spans
    ]
    return die, closed


def _guess_die(spans: list[Span], notes: list[str]) -> str:
    bounds = [bound for span in spans for bound in span if abs(bound) != OPEN]
    low, high = min(bounds), max(bounds)
    if high - low >= MAX_SIDES:
        raise UserError(f"The rows run from {low:,} to {high:,}, and a die has {MAX_SIDES:,} sides at most.")
    if low == 1:
        return f"d{high}"
    if (low, high) == (11, 66) and all(1 <= bound % 10 <= 6 for bound in bounds):
        return "d66"
    die = f"d{high - low + 1}{low - 1:+}"
    if 2 <= low <= 6 and high % low == 0 and high // low in _COMMON_SIDES:
        die = f"{low}d{high // low}"
    notes.append(
        f"No die is named. The rows run {spans_in_words([(low, high)])}, so it was taken to be {die}."
    )
    return die
