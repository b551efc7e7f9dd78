"""Reading random tables from a file or from pasted text, accounting for every line."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise, starmap
from pathlib import Path
from typing import NamedTuple

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.matching import fold
from gmrules.random_tables import RandomTable, by_name, coverage, reference_warnings
from gmrules.text import numbered
from gmscreen.garbage_collection import seldom_collecting
from gmscreen.transfer import grids
from gmscreen.transfer import source as sources
from gmscreen.transfer.source import NO_SEPARATOR, SEPARATORS, Choices, LineUse, Source, lines_in_words
from gmscreen.transfer.tables import digit_dice, json_tables, markdown, markup, perchance, titled_lists
from gmscreen.transfer.tables.blocks import looks_tabular
from gmscreen.transfer.tables.columns import drafts_in_grid
from gmscreen.transfer.tables.drafts import Columns, Draft, ReadTable, finish
from gmscreen.transfer.tables.keys import die_in, without_die
from gmscreen.transfer.tables.lines import drafts_in_lines
from gmscreen.transfer.tables.nested_lists import flattened
from gmscreen.transfer.tables.roles import shares_out_a_die

MAX_TABLES = 500
SKIPPED_NOTE = "Skipped "
_KEYED_CELL = re.compile(r"\d[\d–.):-]{0,9} +[^\W\d]")
_KEY_AND_MARK = re.compile(r"\d{1,4}(?:[-–]\d{1,4})?([?!~^#@¦§])[^\d\s]")
_COMMENT = re.compile(r"//? ")
_NO_CHOICES = Choices()
_SPREADSHEETS = (".csv", ".tsv")


class TablesReading(NamedTuple):
    source: Source
    tables: list[ReadTable]
    failures: list[str]  # why each thing that looked like a table was skipped
    columns: list[Columns]  # of every block of rows, whether or not it made a table

    def required(self) -> list[ReadTable]:
        if not self.tables:
            cause = " ".join(self.failures[:5]) or "It needs a list, or rows such as “1-3 Rain”."
            with sources.naming_the_guess(self.source.guessed_encoding):
                raise UserError(f"No table was found in {self.source.name}. {cause}")
        return self.tables

    def remarks(self, library: Mapping[str, RandomTable]) -> list[str]:
        """Return what was skipped or guessed, and each table's gaps, overlaps and dead links."""
        library = {**library, **by_name(one.table for one in self.tables)}
        return self.failures + [
            f"{quoted(one.table.name)}: {remark}"
            for one in self.tables
            for remark in (*one.notes, *warnings(one.table, library))
        ]


def read_file(path: Path, choices: Choices = _NO_CHOICES) -> TablesReading:
    return read(sources.opener(path)(choices))


def read_text(text: str, name: str = "Pasted table", suffix: str = "") -> TablesReading:
    return read(sources.from_text(text, name, suffix))


@seldom_collecting()
def read(source: Source) -> TablesReading:
    with sources.naming_the_guess(source.guessed_encoding):
        drafts = _drafts_in(source)
    if len(drafts) > MAX_TABLES:
        raise UserError(f"{source.name} holds more than {MAX_TABLES} tables, the most for one import.")
    stem = source.name[: len(source.name) - len(source.suffix)] if "." in source.name else source.name
    _give_names(drafts, stem)
    links = markup.Links(stem, drafts)
    tables, failures = [], []
    for draft in drafts:
        draft.rows = [
            row._replace(text=links.resolved(row.text)) if "[" in row.text else row
            for row in draft.rows
            if source.choices.left_out.isdisjoint(row.lines)
        ]
        if not draft.rows:
            continue
        try:
            tables.append(finish(draft, draft.name))
        except UserError as error:
            failures.append(f"{quoted(draft.name)} was skipped. {error}")
            continue
        source.mark(LineUse.ROW, tables[-1].lines)
        source.mark(LineUse.HEADER, draft.header_lines)
        source.mark(LineUse.TITLE, draft.title_lines)
    source.marks.update(dict.fromkeys(source.choices.left_out, LineUse.SKIPPED))
    source.account_for_the_rest()
    _share_out(source.skipped, tables)
    columns = {draft.columns.block: draft.columns for draft in drafts if draft.columns}
    return TablesReading(source, tables, failures, list(columns.values()))


def _give_names(drafts: list[Draft], stem: str) -> None:
    """Give each draft a unique name, since other tables refer to it by name."""
    uses: Counter[str] = Counter()
    for draft in drafts:
        name = " ".join(markup.plain(draft.name[:180]).split()) or stem
        uses[fold(name)] += 1
        draft.name = numbered(name, uses[fold(name)])


def _share_out(skipped: list[int], tables: list[ReadTable]) -> None:
    """Report each skipped line with the table that it is in or after, or else with the first table."""
    starts = sorted({min(table.lines) for table in tables})
    near: dict[int, list[int]] = defaultdict(list)
    for line in skipped if tables else ():
        near[starts[max(0, bisect_right(starts, line) - 1)]].append(line)
    for table in tables:
        if own := near[min(table.lines)]:
            table.skipped.extend(own)
            table.notes.append(f"{SKIPPED_NOTE}{lines_in_words(own)}.")


def _drafts_in(source: Source) -> list[Draft]:
    if source.sheets is not None:
        return _in_workbook(source, source.sheets)
    declared, text = grids.declared_delimiter(source.text)
    separator = source.choices.separator or declared
    if separator == NO_SEPARATOR:
        return _in_lines(source)
    if separator:
        return _in_grid(source, text, separator)
    if json_tables.looks_like_json(source):
        return json_tables.drafts_in_json(source)
    is_markdown = source.suffix in (".md", ".markdown") or markdown.looks_like_markdown(text)
    if source.suffix not in _SPREADSHEETS:
        numbered_lines = list(enumerate(source.lines, 1))
        if drafts := perchance.drafts_in_perchance(numbered_lines):
            return drafts
        if is_markdown or markdown.has_fence(text):
            drafts = markdown.drafts_in_markdown(source)
            if drafts and (is_markdown or all(draft.weighted for draft in drafts)):
                return drafts
    if drafts := titled_lists.drafts_in(source):
        return drafts
    if is_markdown and source.suffix not in _SPREADSHEETS:
        return _in_lines(source)
    if separator := _likely_separator(source, text):
        return _in_grid(source, text, separator)
    if mark := _mark_after_keys(source):
        source.doubt(f"{quoted(mark)} was taken to part the columns.", "--separator none")
        return drafts_in_grid(source, grids.delimited_rows(text, mark, source.name))
    if rows := _spaced_grid(source):
        return drafts_in_grid(source, rows)
    return _in_one_column(source, text) if source.suffix in _SPREADSHEETS else _in_lines(source)


def _in_workbook(source: Source, sheets: list[sources.Sheet]) -> list[Draft]:
    drafts = []
    for title, rows in sheets:
        is_unnamed = re.fullmatch(r"(?i)(sheet|tabelle|feuil|hoja) ?\d*", title)
        for draft in drafts_in_grid(source, [row._replace(height=1) for row in rows]):
            draft.name = draft.name or ("" if is_unnamed else title)
            drafts.append(draft)
    return drafts


def _in_grid(source: Source, text: str, separator: str) -> list[Draft]:
    source.separator = separator
    return drafts_in_grid(source, grids.delimited_rows(text, separator, source.name))


def _in_lines(source: Source) -> list[Draft]:
    header = source.choices.header
    lines = flattened(list(enumerate(source.lines, 1)))
    drafts = drafts_in_lines(
        [
            (n, line)
            for n, line in lines
            if n > (header or 0) and not markdown.has_fence(line) and not _COMMENT.match(line)
        ]
    )
    if header and drafts and header <= len(source.lines):
        drafts[0].header_lines.append(header)
        drafts[0].name = drafts[0].name or without_die(source.lines[header - 1])
        drafts[0].die = drafts[0].die or die_in(source.lines[header - 1])
    return drafts


def _in_one_column(source: Source, text: str) -> list[Draft]:
    """Find the tables in a spreadsheet's only column: a plain list, or lines such as "1-3 Rain"."""
    rows = grids.delimited_rows(text, "\x1f", source.name)
    keyed = drafts_in_lines([(row.number, row.cells[0]) for row in rows])
    return keyed if any(row.key for draft in keyed for row in draft.rows) else drafts_in_grid(source, rows)


def _likely_separator(source: Source, text: str) -> str:
    """Return the text's column separator, or "" if it seems to have no columns. Prose has commas too."""
    is_spreadsheet = source.suffix in _SPREADSHEETS
    unquoted = re.sub(r'"[^"]*"', "", text[:20_000])
    for share, separator in grids.likely_delimiters(text):
        is_prose = f"{separator} " in unquoted and not re.search(
            rf"{re.escape(separator)}(?![ \d])", unquoted
        )
        # In "1, 2 Goblins" the comma is part of the key.
        has_listed_keys = re.search(r"(?m)^[\d -]{1,20}, ?\d+ [^,\n]*$", unquoted)
        if not is_spreadsheet and separator != "\t" and (share < 0.6 or has_listed_keys):
            continue
        rows = grids.delimited_rows(text, separator, source.name)
        if not rows:
            continue
        if (
            separator == "\t"
            and rows[1:]
            and all(_KEYED_CELL.match(cell) for row in rows[1:] for cell in row.cells if cell)
        ):
            continue  # each cell is a whole row, of a table printed in parts
        if not is_spreadsheet and any(starmap(_wraps, pairwise(rows))):
            continue  # lines wrap, as they do when copied from a PDF
        is_regular = share > 0.6 and (separator == "\t" or (not is_prose and (is_spreadsheet or share == 1)))
        has_key_column = any(shares_out_a_die(rows[1:], column) for column in range(1, len(rows[0].cells)))
        if is_regular or looks_tabular(rows) or (share == 1 and rows[2:] and has_key_column):
            return separator
        if share > 0.9 and len(rows) > 1:
            name = SEPARATORS[separator]
            source.doubt(
                f"Each line was taken for one result, though all have a {name}.", f"--separator {name}"
            )
    return ""


def _mark_after_keys(source: Source) -> str:
    """Return an unusual separator, such as the "~" of "1-3~Rain", if most lines have it after a key."""
    lines = [line for line in source.lines[:200] if line.strip()]
    marks = Counter(found[1] for line in lines if (found := _KEY_AND_MARK.match(line)))
    return next((mark for mark, count in marks.items() if count > max(2, 0.7 * len(lines))), "")


def _wraps(before: grids.GridRow, row: grids.GridRow) -> bool:
    return len(row.cells) == 1 and row.cells[0][0].islower() and row.number == before.lines.stop


def _spaced_grid(source: Source) -> list[grids.GridRow]:
    """Return the rows of a two-way grid whose cells are parted by spaces, or none if it isn't one."""
    rows = [grids.GridRow(n, line.split()) for n, line in enumerate(source.lines[:30], 1) if line.strip()]
    if not rows[2:] or len(source.lines) > 30:
        return []
    width = len(rows[-1].cells)
    rows[0] = rows[0]._replace(cells=[""] * (len(rows[0].cells) == width - 1) + rows[0].cells)
    is_grid = all(len(row.cells) == width for row in rows)
    return (
        rows if is_grid and digit_dice.of_grid([row.cells[0] for row in rows[1:]], rows[0].cells[1:]) else []
    )


def warnings(table: RandomTable, library: Mapping[str, RandomTable]) -> list[str]:
    return [*coverage(table).warnings, *reference_warnings(table, library)]
