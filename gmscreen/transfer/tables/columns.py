"""From a grid of cells to tables, by what each column is."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, pairwise, product

from gmrules.errors import quoted
from gmrules.matching import fold
from gmrules.text import first_few, joined, listed
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.source import NO_HEADER, Source
from gmscreen.transfer.tables import blocks, digit_dice
from gmscreen.transfer.tables.blocks import RowBlock
from gmscreen.transfer.tables.drafts import Columns, Draft, DraftRow
from gmscreen.transfer.tables.keys import die_in, read_key, without_die
from gmscreen.transfer.tables.roles import (
    DETAIL,
    GENERIC,
    GROUP,
    IGNORED,
    NOT_HERE,
    RESULT,
    ROLL,
    UP_TO,
    WEIGHT,
    group_names,
    guess_roles,
    is_amounts,
    is_key_or_dash,
    is_known_heading,
    is_weight_heading,
    roll_columns,
)


def drafts_in_grid(
    source: Source, rows: list[GridRow], title: str = "", ruled_header: int | None = None
) -> list[Draft]:
    """Find the tables in a grid. `ruled_header` is a header line marked by the file, as in Markdown."""
    if not rows:
        return []
    header = source.choices.header
    if header is None and not source.choices.columns and (crossed := _two_way(source, rows, title)):
        return [crossed]
    if header is None and not source.choices.columns and (sideways := _sideways(source, rows, title)):
        return sideways
    if header == NO_HEADER or any(row.number == header for row in rows):
        groups = [[blocks.under_header(rows, header or NO_HEADER)]]
    else:
        groups = [list(blocks.stacked(group)) for group in blocks.side_by_side(rows)]
        for block in chain(*groups):
            _find_header(source, block, ruled_header)
    found: list[tuple[Hashable, Draft]] = []
    for across, group in enumerate(groups):
        for block in (block for block in group if block.body):
            block.title = block.title or ("" if found else title)
            found += _drafts(source, block, key=(block.body[0].number, across))
    return _joined(found)


def _two_way(source: Source, rows: list[GridRow], title: str) -> Draft | None:
    """Return one table for a grid in which one die picks the row and another picks the column."""
    caption = rows[0] if len(rows[0].cells) == 1 else None
    header, *body = rows[1:] if caption and rows[1:] else rows
    dice = digit_dice.of_grid([row.cells[0] for row in body], header.cells[1:])
    if not dice or read_key(header.cells[0]) or any(len(row.cells) != len(header.cells) for row in body):
        return None
    source.doubt(
        "One die was taken to pick the row, and another the column.",
        f"--header {header.number}",
    )
    return Draft(
        without_die(caption.cells[0] if caption else title),
        dice.die,
        rows=[
            DraftRow(row.number, dice.key(f"{row.cells[0]};{heading}"), cell, tuple(row.lines[1:]))
            for row in body
            for heading, cell in zip(header.cells[1:], row.cells[1:], strict=True)
        ],
        title_lines=list(caption.lines) if caption else [],
        header_lines=list(header.lines),
    )


def _sideways(source: Source, rows: list[GridRow], title: str) -> list[Draft]:
    """Return a table for each named row of a grid that has a die and its rolls across the top."""
    header, *body = rows
    die, keys = die_in(header.cells[0]), header.cells[1:]
    is_named = all(len(row.cells) == len(header.cells) and not read_key(row.cells[0]) for row in body)
    if not (die and keys[2:] and all(map(read_key, keys)) and is_named):
        return []
    source.doubt("The rolls were taken to run across the top.", f"--header {header.number}")
    return [
        Draft(
            row.cells[0] or without_die(title),
            die,
            rows=[DraftRow(row.number, key, cell) for key, cell in zip(keys, row.cells[1:], strict=True)],
            header_lines=list(header.lines),
        )
        for row in body
    ]


def _find_header(source: Source, block: RowBlock, ruled_header: int | None) -> None:
    """Make a block's first row its header if it looks like one, though it names no die or weight."""
    if block.header or len(block.body) < 2:
        return
    first, *rest = block.body
    width = max(len(row.cells) for row in block.body)
    rolls = roll_columns([""] * width, rest)
    with_first = roll_columns([""] * width, block.body)
    if rolls[len(with_first) :] and rolls[1:] and any(map(read_key, first.cells)):
        source.doubt(f"Line {first.number} was taken for the columns' headings.", "--header 0")
        block.header, block.body = first, rest  # its numbers, such as levels, clash with the keys below
        return
    if with_first and first.number != ruled_header and _holds_keys(first, with_first):
        return
    if rolls:
        is_header = not any(read_key(first.cell(column)) for column in rolls)
    else:
        is_known = GENERIC.fullmatch(fold(first.cells[0])) or sum(map(is_known_heading, first.cells)) > 1
        is_certain = first.number == ruled_header or bool(is_known)
        is_header = is_certain or width > 1
        if is_header and not is_certain:
            source.doubt(f"Line {first.number} was taken for the columns' headings.", "--header 0")
    if is_header:
        block.header, block.body = first, rest


def _holds_keys(row: GridRow, columns: list[int]) -> bool:
    cells = [row.cell(column) for column in columns if row.cell(column)]
    return bool(cells) and all(map(is_key_or_dash, cells))


def _roles(source: Source, key: Hashable, headings: list[str], body: list[GridRow]) -> list[str]:
    chosen = source.choices.columns.get(key) or source.choices.columns.get(None)
    if chosen:
        return [*chosen, *[IGNORED] * len(headings)][: len(headings)]
    roles = guess_roles(headings, body)
    if roles.count(RESULT) > 1:
        first = roles.index(RESULT)
        as_one = [DETAIL if role == RESULT and column > first else role for column, role in enumerate(roles)]
        names = listed([quoted(headings[column]) for column, role in enumerate(roles) if role == RESULT][:4])
        source.doubt(f"{names} were each taken for a table of its own.", f"--columns {','.join(as_one)}")
    _doubt_details(source, headings, roles, body)
    if GROUP in roles and ROLL not in roles:
        pooled = [DETAIL if role == GROUP else role for role in roles]
        group = quoted(headings[roles.index(GROUP)])
        source.doubt(f"Each {group} was taken to have its own table.", f"--columns {','.join(pooled)}")
    return roles


def _doubt_details(source: Source, headings: list[str], roles: list[str], body: list[GridRow]) -> None:
    """Say which columns were taken for more of a result, though they could be weights or tables."""
    details = [column for column, role in enumerate(roles) if role == DETAIL and headings[column]]
    weights = [c for c in details if is_weight_heading(headings[c]) and not {ROLL, WEIGHT} & set(roles)]
    unknown = [
        c
        for c in details
        if not (is_known_heading(headings[c]) or is_weight_heading(headings[c]) or is_amounts(body, c))
    ]
    for columns, other in ((weights[:1], WEIGHT), (unknown, RESULT)):
        if columns:
            names = first_few([quoted(headings[column]) for column in columns], 4)
            instead = ",".join(other if column in columns else role for column, role in enumerate(roles))
            source.doubt(f"Taken for more of each result: {names}.", f"--columns {instead}")


def _results(roles: Sequence[str]) -> list[list[int]]:
    """Return each result's columns. A detail column joins the result before it, or else the first result."""
    results = [[column] for column, role in enumerate(roles) if role == RESULT]
    for column in (column for column, role in enumerate(roles) if role == DETAIL and results):
        next((own for own in reversed(results) if own[0] < column), results[0]).append(column)
    return results


def _grouped(body: list[GridRow], roles: Sequence[str]) -> dict[str, list[GridRow]]:
    if GROUP not in roles:
        return {"": body}
    groups: dict[str, list[GridRow]] = {}
    for name, row in zip(group_names(body, roles.index(GROUP)), body, strict=True):
        groups.setdefault(name, []).append(row)
    return groups


def _drafts(source: Source, block: RowBlock, key: Hashable) -> Iterator[tuple[Hashable, Draft]]:
    """Yield a block's tables, each after the headings that it would share with its other half."""
    width = max(len(row.cells) for row in block.body)
    headings = [block.header.cell(column) if block.header else "" for column in range(width)]
    digits = digit_dice.in_heading(headings[0])
    if digits:
        block.body = [row._replace(cells=[digits.key(row.cells[0]), *row.cells[1:]]) for row in block.body]
        headings[0] = "Roll"
    roles = _roles(source, key, headings, block.body)
    reader = _RowReader(headings, roles, block.body)
    results = _results(roles)
    leads: list[int | None] = [column for column, role in enumerate(roles) if role == ROLL]
    leads = leads or [column for column, role in enumerate(roles) if role == WEIGHT] or [None]

    for (group, rows), lead, result in product(_grouped(block.body, roles).items(), leads, results):
        lead_heading = "" if lead is None else headings[lead]
        heading = without_die(headings[result[0]])
        telling = [
            group,
            without_die(lead_heading) or lead_heading if leads[1:] else "",
            heading if results[1:] else "",
        ]
        is_generic = GENERIC.fullmatch(fold(heading)) and width > 1
        draft = Draft(
            name=joined(": ", *telling) or without_die(block.title) or ("" if is_generic else heading),
            die=digits.die if digits else die_in(lead_heading or headings[0]) or die_in(block.title),
            weighted=lead is not None and roles[lead] == WEIGHT,
            title_lines=block.title_lines,
            header_lines=list(block.header.lines) if block.header else [],
            columns=Columns(key, headings, roles),
        )
        if not draft.die and not draft.weighted and "%" in lead_heading:
            draft.die = "d100"
        for row in rows:
            own, text = reader.key(row, lead), reader.text(row, result)
            is_absent = bool(leads[1:]) and NOT_HERE.fullmatch(own)
            if not is_absent and (text or (own and not results[1:])):
                draft.rows.append(DraftRow(row.number, own, text, tuple(row.lines[1:])))
        if draft.rows and (not group or any(row.text for row in draft.rows)):  # a row of totals is no group
            yield (group, fold(lead_heading), fold(heading), result[0]), draft


class _RowReader:
    """A maker of each row's key and text from its cells."""

    def __init__(self, headings: list[str], roles: list[str], body: list[GridRow]) -> None:
        self._headings, self._roles = headings, roles
        self._amounts = {
            column for column, role in enumerate(roles) if role == DETAIL and is_amounts(body, column)
        }

    def key(self, row: GridRow, lead: int | None) -> str:
        if lead is None:
            return ""
        upper = row.cell(lead + 1) if self._roles[lead + 1 : lead + 2] == [UP_TO] else ""
        return joined(" to ", row.cell(lead), upper)

    def text(self, row: GridRow, columns: list[int]) -> str:
        text = row.cell(columns[0])
        for column in (column for column in columns[1:] if row.cell(column)):
            cell, heading = row.cell(column), self._headings[column]
            if column in self._amounts:  # a bare number would say nothing
                cell = joined(" ", heading, cell)
            text = joined(" — " if heading else ", ", text, cell)
        return text


def _joined(drafts: list[tuple[Hashable, Draft]]) -> list[Draft]:
    """Merge drafts that are really one long table, printed in several columns to save space."""
    merged: list[Draft] = []
    latest: dict[Hashable, Draft] = {}
    for headings, draft in drafts:
        alike = latest.get(headings)
        last = merged[-1] if merged else None
        if alike and (draft.name == alike.name or not draft.title_lines) and _completes(alike, draft):
            first = alike
        elif last and draft.name in ("", last.name) and _completes(last, draft):
            first = last
        else:
            merged.append(draft)
            latest[headings] = draft
            continue
        if blocks.carries_on(first.rows[-1].key, draft.rows[0].key):
            first.rows += draft.rows
        else:
            first.rows = sorted(first.rows + draft.rows, key=lambda row: row.number)
        first.header_lines = first.header_lines + draft.header_lines
    return merged


def _completes(first: Draft, second: Draft) -> bool:
    """Return whether the second draft's keys carry on from the first's, down the page or across it."""
    if second.weighted or second.die not in ("", first.die):
        return False
    if first.columns and second.columns and first.columns.block == second.columns.block:
        return False
    if blocks.carries_on(first.rows[-1].key, second.rows[0].key):
        return True
    across = sorted(first.rows + second.rows, key=lambda row: row.number)
    return first.rows[0].number == second.rows[0].number and all(
        blocks.carries_on(before.key, after.key) for before, after in pairwise(across)
    )
