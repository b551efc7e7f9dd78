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
_ASIDE = re.compile(r"(gm )?notes?|comments?|remarks?|page|source")  # never the result, wherever it stands
_REMARK = re.compile(rf"{_ASIDE.pattern}|desc(ription)?|details?|effects?|examples?|qty|quantity")
# Headings of a catalogue, whose every row is one thing.
_ID = re.compile(r"(\w+[ _])?(id|uuid|slug|code|ref)|index|idx")
_PRICE = re.compile(r"(\w+ )?(cost|price)|value|worth")
_PROPERTY = re.compile(
    rf"{_PRICE.pattern}|type|kind|category|rarity|tags?|properties|level|cr|xp|damage|duration|school|slot"
)
_DASH = re.compile("[-–—−]{1,3}")
_GROUPING = re.compile(
    r"region|terrain|biome|area|zone|location|environment|habitat|category|group|table|season|tier"
)
_AMOUNT = re.compile(r"[\d\sdD+\-–−×x*/.,%]+")
_SAMPLE = 200


def _plain(heading: str) -> str:
    return fold(re.sub(r"\(.*\)|[*†‡]", "", heading[:100]))


def is_known_heading(cell: str) -> bool:
    """Return whether a cell is a usual heading for results, or for what is said of them."""
    return bool(cell) and any(known.fullmatch(_plain(cell)) for known in (GENERIC, _REMARK, _ID, _PROPERTY))


def is_key_or_dash(cell: str) -> bool:
    return bool(read_key(cell) or _DASH.fullmatch(cell))


def is_roll_heading(cell: str) -> bool:
    if len(cell) > 100:
        return False
    return bool(_ROLL.fullmatch(fold(cell)) or names_only_a_die(cell))


def names_only_a_die(cell: str) -> bool:
    return bool(die_in(cell) and re.fullmatch("(?i)(roll|die|dice|result)?", without_die(cell)))


def is_weight_heading(cell: str) -> bool:
    return bool(_WEIGHT.fullmatch(fold(cell[:100])))


def mostly_keys(rows: Sequence[GridRow], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:_SAMPLE] if row.cell(column) and sum(map(bool, row.cells)) > 1]
    return any(map(read_key, cells)) and 2 * sum(map(is_key_or_dash, cells)) >= len(cells)


def shares_out_a_die(rows: Sequence[GridRow], column: int) -> bool:
    """Return whether a column's keys run upward from a die's start, with no overlaps and few gaps."""
    keys = [read_key(cell) for row in rows[:_SAMPLE] if not NOT_HERE.fullmatch(cell := row.cell(column))]
    spans = sorted((low, high or 1_000) for key in keys if key for low, high in key.spans)
    if not spans or 5 * keys.count(None) > len(keys) or spans[0][0] > 3:
        return False
    steps = [after[0] - before[1] for before, after in pairwise(spans)]
    return all(step >= 1 for step in steps) and 5 * steps.count(1) >= 4 * len(steps)


def _is_sparse_keys(rows: Sequence[GridRow], column: int) -> bool:
    """Return whether a column holds keys that don't repeat, and says "not here" in every other row."""
    keys = [read_key(cell) for row in rows[:_SAMPLE] if not NOT_HERE.fullmatch(cell := row.cell(column))]
    is_sparse = 0 < len(keys) < len(rows[:_SAMPLE])
    return is_sparse and all(keys) and len(set(keys)) == len(keys)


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
    dice = [column for column in columns if names_only_a_die(headings[column]) and mostly_keys(body, column)]
    if dice and len(dice) < len(headings):
        return [column for column in dice if column in sharing] or dice[:1]
    ranged = [column for column in sharing if _has_ranges(body, column)]
    sparse = [
        column
        for column in columns
        if _is_sparse_keys(body, column)
        and not is_known_heading(headings[column])
        and (column in sharing or (_has_ranges(body, column) and ranged[1:]))
    ]
    several = sorted({*ranged, *sparse})
    is_one_headed = len(ranged) == 1 and any(is_roll_heading(headings[column]) for column in several)
    if ranged and 1 < len(several) < len(headings) and not is_one_headed:
        return several
    headed = [column for column in columns if is_roll_heading(headings[column])]
    # "Number" may head the roll, or how many appear.
    headed.sort(key=lambda c: (not mostly_keys(body, c), not names_only_a_die(headings[c])))
    if headed and (mostly_keys(body, headed[0]) or headed[0] == 0):
        return headed[:1]
    weights = [column for column in columns if is_weight_heading(headings[column])]
    if weights:
        return [
            column for column in weights[:1] if _has_ranges(body, column)
        ]  # headed "%", but holding ranges
    ends = [column for column in (0, len(headings) - 1) if mostly_keys(body, column)]
    return (ranged or [column for column in ends if not _says_of_a_thing(headings[column])])[:1]


def _says_of_a_thing(heading: str) -> bool:
    return bool(_ID.fullmatch(_plain(heading)) or _PROPERTY.fullmatch(_plain(heading)))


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
    is_priced = any(_PRICE.fullmatch(_plain(heading)) for heading in headings[1:])
    for column, heading in enumerate(headings):
        if roles[column] != RESULT or roles.count(RESULT) == 1:
            continue
        if is_weight_heading(heading):
            is_heft = is_priced and fold(heading).startswith("w")  # beside a price, it is what a thing weighs
            roles[column] = DETAIL if rolls or WEIGHT in roles or is_heft else WEIGHT
        elif column == 0 and _ID.fullmatch(_plain(heading)):
            roles[column] = IGNORED

    free = [column for column, role in enumerate(roles) if role == RESULT]
    group = next(
        (column for column in free if _GROUPING.fullmatch(fold(headings[column]))), next(iter(free), 0)
    )
    may_group = ROLL in roles or WEIGHT in roles or not (IGNORED in roles or is_priced)
    if free[1:] and may_group and _is_grouping(headings[group], body, group, roles):
        roles[group] = GROUP
        free.remove(group)
    wordy = [column for column in free if not is_amounts(body, column)] or free
    wordy.sort(key=lambda column: bool(_ASIDE.fullmatch(_plain(headings[column]))))
    thing = _catalogued(headings, wordy, has_ids=IGNORED in roles)
    if thing is None:
        thing = _only_one_unrepeated(body, wordy)
    for column in free:
        is_remark = not headings[column] or _REMARK.fullmatch(_plain(headings[column]))
        is_detail = column not in wordy or (column != wordy[0] and is_remark)
        if is_detail if thing is None else column != thing:
            roles[column] = DETAIL
    return roles


def _catalogued(headings: Sequence[str], wordy: Sequence[int], has_ids: bool) -> int | None:
    """Return the column that names each row's thing if the others describe it, as in a price list."""
    plain = [_plain(heading) for heading in headings]
    things = [
        c for c in wordy if plain[c] and not (_PROPERTY.fullmatch(plain[c]) or _REMARK.fullmatch(plain[c]))
    ]
    if not things:
        return None
    after = plain[things[0] + 1 :]
    is_named = GENERIC.fullmatch(plain[things[0]])
    is_described = is_named and (not things[1:] or (after and _REMARK.fullmatch(after[0])))
    return things[0] if has_ids or is_described or any(map(_PROPERTY.fullmatch, after)) else None


def _only_one_unrepeated(body: Sequence[GridRow], wordy: Sequence[int]) -> int | None:
    """Return the column whose cells all differ, if the others repeat theirs, as lists of results don't."""
    rows = body[:_SAMPLE]
    if len(wordy) < 2 or not all(row.cell(column) for row in rows for column in wordy):
        return None
    variety = {column: len({row.cell(column) for row in rows}) / len(rows) for column in wordy}
    varied = [column for column in wordy if variety[column] > 2 / 3]
    return varied[0] if len(varied) == 1 and variety[varied[0]] == 1 else None
