"""Finding tables in a grid: one under another, side by side, or sharing a die."""

import re
from collections.abc import Iterator

from gmrules.matching import fold
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.tables.drafts import Draft, DraftRow
from gmscreen.transfer.tables.keys import die_in, read_key, without_die

_ROLL = re.compile(r"(die |dice )?(rolls?|die|dice|range|#|no\.?|number|d)|min(imum)?|from|low")
_UPPER = re.compile(r"max(imum)?|to|high")
_WEIGHT = re.compile(r"(weight(ing)?s?|wt|chance|odds|freq(uency)?|probability|percent(age)?|%)( ?\(?%\)?)?")
_GENERIC = re.compile(
    r"results?|outcome|entry|entries|text|items?|value|names?|description|encounters?|events?|"
)
_REMARK = re.compile(
    r"(gm )?notes?|description|details?|effects?|comments?|remarks?|qty|quantity|page|source"
)


def _is_roll_heading(cell: str) -> bool:
    return bool(
        _ROLL.fullmatch(fold(cell))
        or (die_in(cell) and re.fullmatch("(?i)(roll|die|dice|result)?", without_die(cell)))
    )


def is_header(row: GridRow) -> bool:
    """A row such as "d6 | Result". A result that is only dice, as in "3 | 2d6", has its key before it."""
    first = next(cell for cell in row.cells if cell)
    marked = any(_is_roll_heading(cell) or _WEIGHT.fullmatch(fold(cell)) for cell in row.cells)
    return marked and not read_key(first) and not (len(row.cells) == 2 and read_key(row.cells[1]))


def _mostly_keys(rows: list[GridRow], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:200] if row.cell(column) and sum(map(bool, row.cells)) > 1]
    return 2 * sum(read_key(cell) is not None for cell in cells) > len(cells) - (len(cells) > 1)


def looks_tabular(rows: list[GridRow]) -> bool:
    wide = [row for row in rows if len(row.cells) > 1]
    return bool(wide) and (any(map(is_header, wide[:20])) or _mostly_keys(wide, 0))


def _side_by_side(rows: list[GridRow]) -> list[list[GridRow]]:
    """A table starts at a heading that names a die, after an empty column, or at keys that follow text."""
    width = max(len(row.cells) for row in rows)
    used = [column for column in range(width) if any(row.cell(column) for row in rows)]
    header = next((row for row in rows if len(row.cells) > 1 and is_header(row)), None)
    keyed = {column: _mostly_keys(rows, column) for column in used}
    starts = used[:1]
    for place, column in enumerate(used[1:], 1):
        has_text_after = place + 1 < len(used) and not keyed[used[place + 1]]
        if header:
            same_kind = fold(header.cell(column)) == fold(header.cell(starts[-1])) != ""
            begins = same_kind or (
                _is_roll_heading(header.cell(column)) and keyed[column] and place + 1 < len(used)
            )
        else:
            begins = keyed[column] and keyed[starts[-1]] and has_text_after and not keyed[used[place - 1]]
        if begins and used[place - 1] != starts[-1]:
            starts.append(column)
    groups = []
    for start, stop in zip(starts, [*starts[1:], width], strict=True):
        own = [
            GridRow(row.number, [row.cell(column) for column in used if start <= column < stop])
            for row in rows
        ]
        groups.append([row for row in own if any(row.cells)])
    return groups


def _stacked(rows: list[GridRow]) -> Iterator[tuple[str, GridRow | None, list[GridRow]]]:
    """Each table's title, header and body. Empty rows mean nothing, so a header or a title must part them."""
    title, header = "", None
    body: list[GridRow] = []
    wide = any(sum(map(bool, row.cells)) > 1 for row in rows)
    lone: list[GridRow] = []
    for index, row in enumerate(rows):
        filled = [cell for cell in row.cells if cell]
        if wide and len(filled) == 1 and row.cells[0] and not read_key(filled[0]) and not is_header(row):
            lone.append(row)
            continue
        key, following = read_key(row.cells[0]), rows[index + 1 : index + 2]
        unknown_header = (
            not key
            and len(filled) > 1
            and (lone or not body)
            and any(read_key(r.cells[0]) for r in following)
        )
        starts_again = (
            lone
            and key
            and body
            and (first := read_key(body[0].cells[0]))
            and key.spans[0][0] <= first.spans[0][0] + 1
        )
        if (
            is_header(row)
            or (unknown_header and not (header and not body))
            or starts_again
            or (lone and not body and not header)
        ):
            if header and not lone and row.cells == header.cells and _carries_on(body, following):
                continue  # the header again, at the top of a printed page
            if body:
                yield title, header, body
            titles = [own.cells[0] for own in lone if not own.cells[0].startswith(("# ", "//"))] or [
                own.cells[0].lstrip("#/ ") for own in lone
            ]
            title = (titles[-1] if body else titles[0]) if titles else "" if body else title
            header, body, lone = (row if is_header(row) or unknown_header else None), [], []
            if header:
                continue
        body += [*lone, row]
        lone = []
    # Words under a keyed table are a footnote; under a list they are more of the list.
    body += [] if body and read_key(body[0].cells[0]) else lone
    if body:
        yield title, header, body


def _carries_on(body: list[GridRow], following: list[GridRow]) -> bool:
    last, coming = (read_key(rows[0].cells[0]) if rows else None for rows in (body[-1:], following))
    return bool(last and coming and coming.spans[0][0] > last.spans[-1][1])


def _drafts(title: str, header: GridRow | None, body: list[GridRow]) -> Iterator[Draft]:
    width = max(len(row.cells) for row in body)
    headings = [header.cell(column) if header else "" for column in range(width)]
    weight = next((c for c, heading in enumerate(headings) if _WEIGHT.fullmatch(fold(heading))), None)
    key = next((c for c, heading in enumerate(headings) if _is_roll_heading(heading)), None)
    if key is None and weight is None and width > 1:
        key = next((column for column in (0, width - 1) if _mostly_keys(body, column)), None)
    if (
        key is None
        and weight is not None
        and any(len(set(k.spans[0])) > 1 for r in body if (k := read_key(r.cell(weight))))
    ):
        key, weight = weight, None  # a column headed "%" that holds ranges
    if width == 1:
        key = weight = None
    upper = (
        key + 1 if key is not None and key + 1 < width and _UPPER.fullmatch(fold(headings[key + 1])) else None
    )
    if (
        header is None
        and key is None
        and weight is None
        and len(body) > 1
        and (width > 1 or _GENERIC.fullmatch(fold(body[0].cells[0])))
    ):
        headings, body = [body[0].cell(column) for column in range(width)], body[1:]
    groups: list[list[int]] = []
    for column in (column for column in range(width) if column not in (key, weight, upper)):
        if groups and (not headings[column] or _REMARK.fullmatch(fold(headings[column]))):
            groups[-1].append(column)
        else:
            groups.append([column])
    lead = key if key is not None else weight
    die = (
        die_in(headings[key or 0])
        or die_in(title)
        or ("d100" if key is not None and "%" in headings[key] else "")
    )
    for group in groups:
        heading, caption = without_die(headings[group[0]]), without_die(title)
        name = caption or ("" if _GENERIC.fullmatch(fold(heading)) and width > 1 and header else heading)
        draft = Draft(heading if len(groups) > 1 else name, die, key is None and weight is not None)
        for row in body:
            text = "".join(f"{' — ' if headings[c] else ', '}{row.cell(c)}" for c in group[1:] if row.cell(c))
            own = (
                ""
                if lead is None
                else row.cell(lead) + (f" to {row.cell(upper)}" if upper and row.cell(upper) else "")
            )
            text = (row.cell(group[0]) + text).removeprefix(" — ").removeprefix(", ")
            if text or (own and len(groups) == 1):
                draft.rows.append(DraftRow(row.number, own, text))
        if draft.rows:
            yield draft


def _joined(drafts: list[Draft]) -> list[Draft]:
    """One long table, printed in two columns to save space, is one table."""
    merged: list[Draft] = []
    for draft in drafts:
        last = merged[-1] if merged else None
        ends = [GridRow(0, [row.key]) for row in (last.rows[-1], draft.rows[0])] if last else []
        if (
            last
            and last.die == draft.die
            and draft.name in ("", last.name)
            and not draft.weighted
            and _carries_on(ends[:1], ends[1:])
        ):
            last.rows += draft.rows
        else:
            merged.append(draft)
    return merged


def drafts_in_grid(rows: list[GridRow], title: str = "") -> list[Draft]:
    found: list[Draft] = []
    for index, group in enumerate(_side_by_side(rows) if rows else ()):
        for place, (own, header, body) in enumerate(_stacked(group)):
            found += _drafts(own or title * (not index and not place), header, body)
    return _joined(found)
