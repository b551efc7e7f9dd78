"""Rows of cells from delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gmrules import UserError
from gmrules.markdown.repairs import cells_of
from gmscreen.transfer.text import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, too_many_rows

DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 60
# What Markdown leaves around a table: a code fence, or the ruled line under its header.
_DECORATION = re.compile(r"```\w*|:?[-=]{3,}:?|")


class GridRow(NamedTuple):
    """The cells of one row, and where it is in its file."""

    number: int
    cells: list[str]
    height: int = 1  # a quoted cell may run over several lines

    @property
    def lines(self) -> range:
        return range(self.number, self.number + self.height)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def clean(cell: str) -> str:
    cell = cell.replace("\xa0", " ").strip().strip("\u200b")
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell  # how exports stop 1-2 becoming a date


def filled_rows(rows: Iterable[tuple[int, list[str]]], name: str) -> list[GridRow]:
    """Return cleaned rows, without empty rows, ruled lines or empty cells at the end of a row."""
    kept: list[GridRow] = []
    for number, raw in rows:
        if not any(raw):
            continue
        cells = list(map(clean, raw))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise UserError(f"{name}, row {number}: there are more than {MAX_COLUMNS} columns.")
        if not all(map(_DECORATION.fullmatch, cells)):
            kept.append(GridRow(number, cells, height=1 + sum(cell.count("\n") for cell in raw)))
        if len(kept) > MAX_ROWS:
            raise too_many_rows(name)
    return kept


def _split(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)
    end = "\ue000"  # a last line of our own: if a cell swallows it, a quote was never closed
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=delimiter, skipinitialspace=True)
    start = 1
    for cells in reader:
        if cells and cells[-1].endswith(f"\n{end}"):
            raise UserError(f"{name}, row {start}: a quotation mark opens a cell and is never closed.")
        if cells != [end]:
            has_a_link = delimiter == "|" and any("[[" in cell for cell in cells)
            yield start, cells_of("|" + "|".join(cells)) if has_a_link else cells
        start = reader.line_num + 1


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """Return the share of rows that have the commonest number of cells above one, and that number."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice((cells for _, cells in _split(text, delimiter, "") if any(cells)), _SAMPLE_ROWS))
    except UserError:
        rows.append([])
    # A quote left inside a cell suggests that it was cut in the wrong place.
    widths = Counter(
        len(cells) for cells in rows if len(cells) > 1 and not any(c.count('"') % 2 for c in cells[1:])
    )
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    return count / max(1, len(rows)), width


def declared_delimiter(text: str) -> tuple[str, str]:
    """Return the delimiter in Excel's `sep=;` line, if any, and the text with that line left empty."""
    found = re.match(r'(?i)"?sep=(.)"?[ ;,\t]*(?=\n)', text)
    return (found[1], text[found.end() :]) if found and found[1] in DELIMITERS else ("", text)


def likely_delimiters(text: str, among: str = DELIMITERS) -> list[tuple[float, str]]:
    """Return (regularity, delimiter) pairs, best first. A comma loses ties, as sentences are full of them."""
    scored = [(_regularity(text[:200_000], delimiter), delimiter) for delimiter in among if delimiter in text]
    ranked = sorted(scored, key=lambda s: (-round(s[0][0], 1), s[1] == ",", -s[0][1]))
    return [(share, delimiter) for (share, _), delimiter in ranked if share]


def delimited_rows(text: str, delimiter: str, name: str) -> list[GridRow]:
    return filled_rows(_split(text, delimiter, name), name)
