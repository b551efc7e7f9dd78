"""Reading random tables from a file or from pasted text."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

from gmrules import UserError
from gmrules.random_tables import RandomTable, coverage, reference_warnings
from gmscreen.files import read_at_most
from gmscreen.transfer import grids, workbook
from gmscreen.transfer.tables.columns import drafts_in_grid, looks_tabular
from gmscreen.transfer.tables.drafts import Draft, ReadTable, finish
from gmscreen.transfer.tables.lines import drafts_in_lines
from gmscreen.transfer.text import MAX_BYTES, MAX_ROWS, decode, tidy, too_many_rows

MAX_TABLES = 500
_MARKDOWN = re.compile(r"(?m)^ {0,3}(?:#{1,6} \S|\|.*\|[ \t]*$|\|?[ :]*-{3,}[ :]*\|)")
_HEADING = re.compile(r"#{1,6} +(.*)")


def read_file(path: Path) -> list[ReadTable]:
    data = read_at_most(path, MAX_BYTES, "an import")
    stem = path.stem.encode(errors="replace").decode()
    if not workbook.is_workbook(data):
        return read_text(decode(data, path.name), stem, path.suffix.lower())
    drafts = []
    for title, rows in workbook.sheets(data, path.name):
        for draft in drafts_in_grid(rows):
            draft.name = draft.name or (
                "" if re.fullmatch(r"(?i)(sheet|tabelle|feuil|hoja) ?\d*", title) else title
            )
            drafts.append(draft)
    return _finished(drafts, stem)


def read_text(text: str, name: str = "Pasted table", suffix: str = "") -> list[ReadTable]:
    declared, text = grids.declared_delimiter(tidy(text, name))
    numbered = list(enumerate(text.split("\n"), 1))
    if sum(bool(line.strip(" \t,;")) for _, line in numbered) > MAX_ROWS:
        raise too_many_rows(name)
    from_spreadsheet = suffix in (".csv", ".tsv")
    if not from_spreadsheet and not declared and (suffix in (".md", ".markdown") or _MARKDOWN.search(text)):
        return _finished(list(_in_markdown(numbered, name)) or drafts_in_lines(numbered), name)
    for share, delimiter in [(1.0, declared)] if declared else grids.likely_delimiters(text):
        # Lines of prose have commas too, and "1, 2 Goblins" is a key rather than two cells.
        if (
            not from_spreadsheet
            and delimiter != "\t"
            and (share < 0.6 or re.search(r"(?m)^[\d -]+, ?\d+ [^,\n]*$", text))
        ):
            continue
        rows = grids.delimited_rows(text, delimiter, name)
        columns = share > 0.6 and (
            delimiter == "\t" or (from_spreadsheet and not re.search(", ", text[:2_000]))
        )
        if declared or looks_tabular(rows) or columns:
            wrapped = not from_spreadsheet and any(
                len(row.cells) == 1 and row.cells[0][0].islower() for row in rows[1:]
            )
            return _finished(drafts_in_lines(numbered) if wrapped else drafts_in_grid(rows), name)
    if from_spreadsheet:
        rows = grids.delimited_rows(text, "\x1f", name)
        if not drafts_in_lines(lines := [(row.number, row.cells[0]) for row in rows])[:1] or not any(
            r.key for d in drafts_in_lines(lines) for r in d.rows
        ):
            return _finished(drafts_in_grid(rows), name)
        numbered = lines
    return _finished(drafts_in_lines(numbered), name)


def _unmarked(text: str) -> str:
    text = re.sub(r"(\*\*|__|`)(?=\S)(.{1,500}?)\1", r"\2", text)
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", re.sub(r"(?i)<br ?/?>", " ", text))


def _in_markdown(numbered: list[tuple[int, str]], name: str) -> Iterator[Draft]:
    """Line by line, because pasted tables often have gaps, or lack the ruled line that parsers need."""
    if numbered[0][1] == "---" and (end := next((n for n, line in numbered[1:50] if line == "---"), 0)):
        numbered = numbered[end:]
    title, last = "", "text"

    def kind(line: tuple[int, str]) -> str:
        nonlocal last
        if text := line[1].strip():
            last = (
                "heading"
                if _HEADING.fullmatch(text)
                else "table"
                if re.search(r"(?<!\\)\|", text)
                else "text"
            )
        return last

    for what, group in groupby(numbered, kind):
        lines = [
            (number, line.strip())
            for number, line in group
            if not re.fullmatch(r"[-=:| *_]{3,}|```\w*", line.strip())
        ]
        if what == "heading":
            title = _unmarked(next(line for _, line in reversed(lines) if line).strip("# "))
            continue
        if what == "table":
            cells = (
                (n, [_unmarked(cell) for cell in re.split(r"(?<!\\)\|", line.removeprefix("|"))])
                for n, line in lines
            )
            found = drafts_in_grid(grids.filled_rows(cells, name), title)
        else:
            lazy = all(line.startswith("1. ") for _, line in lines if re.match(r"\d+\. ", line))
            plain = [(n, _unmarked(re.sub(r"^1\. ", "- ", line) if lazy else line)) for n, line in lines]
            found = drafts_in_lines(plain, title, prose=True)
        yield from found
        title = "" if found else title


def _finished(drafts: list[Draft], name: str) -> list[ReadTable]:
    if not drafts:
        raise UserError(f"No table was found in {name}. It needs a list, or rows such as “1-3 Rain”.")
    if len(drafts) > MAX_TABLES:
        raise UserError(f"{name} holds more than {MAX_TABLES} tables, the most for one import.")
    return [finish(draft, draft.name or name + f" {n}" * (n > 1)) for n, draft in enumerate(drafts, 1)]


def warnings(table: RandomTable, library: Mapping[str, RandomTable]) -> list[str]:
    return [*coverage(table).warnings, *reference_warnings(table, library)]
