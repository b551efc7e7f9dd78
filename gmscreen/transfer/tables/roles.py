"""Working out what each column of a block of rows is."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from unicodedata import normalize

from gmrules.matching import fold, words_of
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.tables.keys import die_in, read_key, without_die

ROLL, UP_TO, WEIGHT, RESULT, DETAIL, GROUP, IGNORED = (
    "roll",
    "to",
    "weight",
    "result",
    "detail",
    "group",
    "ignored",
)
ROLES = {
    ROLL: "Roll",
    UP_TO: "Roll, up to",
    WEIGHT: "Weight",
    RESULT: "Result",
    DETAIL: "More of a result",
    GROUP: "Group: a table each",
    IGNORED: "Ignored",
}
# How a table says that a row can't come up in one of its columns.
NOT_HERE = re.compile(r"[-–—−.x×]{0,3}|n/?a|none", re.IGNORECASE)
GENERIC = re.compile(
    r"results?|outcome|entry|entries|text|items?|value|names?|description|encounters?|events?|"
)
_ROLL = re.compile(r"(die |dice )?(rolls?|die|dice|range|#|no\.?|number|d)|min(imum)?|from|low")
_UPPER = re.compile(r"max(imum)?|to|high")
_WEIGHT = re.compile(r"(weight(ing)?s?|wt|chance|odds|freq(uency)?|probability|percent(age)?|%)( ?\(?%\)?)?")
_REMARK = re.compile(
    r"(gm )?notes?|description|details?|effects?|comments?|remarks?|qty|quantity|page|source"
)
_GROUPING = re.compile(
    r"region|terrain|biome|area|zone|location|environment|habitat|category|group|table|season|tier"
)
_AMOUNT = re.compile(r"[\d\sdD+\-–−×x*/.,%]+")
_SAMPLE = 200


def is_roll_heading(cell: str) -> bool:
    if len(cell) > 100:
        return False
    return bool(_ROLL.fullmatch(fold(cell)) or _names_only_a_die(cell))


def _names_only_a_die(cell: str) -> bool:
    return bool(die_in(cell) and re.fullmatch("(?i)(roll|die|dice|result)?", without_die(cell)))


def is_weight_heading(cell: str) -> bool:
    return bool(_WEIGHT.fullmatch(fold(cell[:100])))


def mostly_keys(rows: Sequence[GridRow], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:_SAMPLE] if row.cell(column) and sum(map(bool, row.cells)) > 1]
    keys = sum(read_key(cell) is not None for cell in cells)
    return keys > 0 and 2 * keys >= len(cells)


def shares_out_a_die(rows: Sequence[GridRow], column: int) -> bool:
    """Return whether a column's keys run upward from a die's start, with no overlaps and few gaps."""
    keys = [read_key(cell) for row in rows[:_SAMPLE] if not NOT_HERE.fullmatch(cell := row.cell(column))]
    spans = sorted((low, high or 1_000) for key in keys if key for low, high in key.spans)
    if not spans or 5 * keys.count(None) > len(keys) or spans[0][0] > 3:
        return False
    steps = [after[0] - before[1] for before, after in pairwise(spans)]
    return all(step >= 1 for step in steps) and 5 * steps.count(1) >= 4 * len(steps)


def _has_ranges(rows: Sequence[GridRow], column: int) -> bool:
    keys = (read_key(row.cell(column)) for row in rows[:_SAMPLE])
    return any(key and key.spans[0][0] != key.spans[0][1] for key in keys)


def is_amounts(rows: Sequence[GridRow], column: int) -> bool:
    """Return whether a column holds only numbers or dice, such as levels or how many appear."""
    cells = [cell for row in rows[:_SAMPLE] if (cell := row.cell(column))]
    return bool(cells) and all(_AMOUNT.fullmatch(cell[:30]) and re.search(r"\d", cell[:30]) for cell in cells)


def roll_columns(headings: Sequence[str], body: Sequence[GridRow]) -> list[int]:
    """Return the columns of keys: usually one, but several if the results serve several dice or places."""
    columns = range(len(headings))
    if len(headings) == 1:
        return []
    sharing = [column for column in columns if shares_out_a_die(body, column)]
    ranged = [column for column in sharing if _has_ranges(body, column)]
    if 1 < len(ranged) < len(headings):
        gapped = [c for c in sharing if any(NOT_HERE.fullmatch(row.cell(c)) for row in body[:_SAMPLE])]
        return sorted({*ranged, *gapped})
    headed = [column for column in columns if is_roll_heading(headings[column])]
    # "Number" may head the roll, or how many appear.
    headed.sort(key=lambda c: (not mostly_keys(body, c), not _names_only_a_die(headings[c])))
    if headed and (mostly_keys(body, headed[0]) or headed[0] == 0):
        return headed[:1]
    weights = [column for column in columns if is_weight_heading(headings[column])]
    if weights:
        return [
            column for column in weights[:1] if _has_ranges(body, column)
        ]  # headed "%", but holding ranges
    return (ranged or [column for column in (0, len(headings) - 1) if mostly_keys(body, column)])[:1]


def group_names(body: Sequence[GridRow], column: int) -> list[str]:
    """Return each row's group name as it was first spelt. An empty cell means the same as the one above."""
    names: list[str] = []
    spellings: dict[str, str] = {}
    for cell in (row.cell(column) for row in body):
        key = " ".join(words_of(normalize("NFKC", cell[:200]))) or cell
        names.append(spellings.setdefault(key, cell) or (names[-1] if names else ""))
    return names


def _is_grouping(heading: str, body: Sequence[GridRow], column: int, roles: Sequence[str]) -> bool:
    names = group_names(body, column)
    if not 1 < len(set(names)) < len(names):
        return False
    if ROLL in roles:  # the keys must start again with each group
        keys = [row.cell(roles.index(ROLL)) for row in body]
        return len(set(keys)) < len(keys) == len(set(zip(names, keys, strict=True))) or (
            len(set(names)) == len(list(groupby(names))) and not shares_out_a_die(body, roles.index(ROLL))
        )
    is_in_runs = len(set(names)) == len(list(groupby(names))) <= len(names) / 2
    return (
        bool(_GROUPING.fullmatch(fold(heading)))
        or (is_in_runs and all(row.cell(column) for row in body))
        or (is_in_runs and WEIGHT in roles)
    )


def guess_roles(headings: Sequence[str], body: Sequence[GridRow]) -> list[str]:
    roles = [RESULT] * len(headings)
    rolls = roll_columns(headings, body)
    for column in rolls:
        roles[column] = ROLL
    if len(rolls) == 1 and rolls[0] + 1 < len(roles) and _UPPER.fullmatch(fold(headings[rolls[0] + 1])):
        roles[rolls[0] + 1] = UP_TO
    for column, heading in enumerate(headings):
        if roles[column] == RESULT and is_weight_heading(heading) and roles.count(RESULT) > 1:
            roles[column] = DETAIL if rolls or WEIGHT in roles else WEIGHT

    free = [column for column, role in enumerate(roles) if role == RESULT]
    group = next(
        (column for column in free if _GROUPING.fullmatch(fold(headings[column]))), next(iter(free), 0)
    )
    if free[1:] and _is_grouping(headings[group], body, group, roles):
        roles[group] = GROUP
        free.remove(group)
    wordy = [column for column in free if not is_amounts(body, column)] or free
    for column in free:
        is_remark = not headings[column] or _REMARK.fullmatch(fold(headings[column]))
        if column not in wordy or (column != wordy[0] and is_remark):
            roles[column] = DETAIL
    return roles
