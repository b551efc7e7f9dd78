"""The dice tables in a page's text. A list or table that names no die is not one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.errors import UserError
from gmrules.markdown.plain import plain_words
from gmrules.markdown.repairs import cells_of, is_ruled
from gmrules.matching import fold
from gmrules.random_tables import RandomTable
from gmscreen.model.book.live_text import DiceBlock, dice_blocks
from gmscreen.transfer.tables import table_reader
from gmscreen.transfer.tables.drafts import ReadTable, finish
from gmscreen.transfer.tables.markdown import drafts_in_list

_TITLED_HEADER = re.compile(r"\|[^|]*\| *\*\*([^*|]{1,80})\*\*[^|]*\|")  # "| d6 | **Omens** (roll twice) |"
_ANY_COLUMN = re.compile(
    r"(?i)(?:result|effect|outcome|encounter|event|description|detail|item|name|type|entry)s?|wh(?:at|o)\b.*"
)


class PageTable(NamedTuple):
    table: RandomTable
    block: DiceBlock
    row_lines: list[int]  # of the page, from 0
    notes: list[str]

    def line_for(self, total: int) -> int:
        """Return the line of the row that a roll lands on, or -1."""
        rows = zip(self.table.rows, self.row_lines, strict=False)
        return next((line for row, line in rows if any(low <= total <= high for low, high in row.spans)), -1)


def _name(lines: Sequence[str], block: DiceBlock, title: str) -> str:
    """Return the bold caption just above a table, or the bold title in its header, or else its heading."""
    above = next(
        (line.strip() for line in reversed(lines[max(0, block.start - 3) : block.start]) if line.strip()), ""
    )
    headings = (line for line in reversed(lines[: block.start]) if re.match("#+ ", line))
    is_caption = re.fullmatch(r"(\*\*|__)[^*_]{1,80}\1:?", above)
    name = plain_words(above if is_caption else next(headings, title).lstrip("# ")).strip(" :")[:150]
    titled = _TITLED_HEADER.fullmatch(lines[block.start].strip())
    if titled and not is_caption and not _ANY_COLUMN.fullmatch(titled[1]):
        return name if fold(titled[1]) in fold(name) else titled[1].strip(" :")
    return name


def _read(block: DiceBlock, lines: Sequence[str], name: str) -> list[ReadTable]:
    if is_ruled(lines[1].lstrip("> ")):
        return table_reader.read_text("\n".join(lines), name, ".md").tables
    drafts = drafts_in_list(list(enumerate(lines, 1)), f"{name} {block.die}")
    return [finish(draft, name) for draft in drafts]


def tables_in(text: str, title: str) -> Iterator[PageTable]:
    lines, used = text.split("\n"), set[str]()
    for block in dice_blocks(text, title):
        name, own = _name(lines, block, title), lines[block.start : block.stop]
        try:
            found = _read(block, own, name)
        except UserError:
            continue
        for read in found:
            column = read.table.name if found[1:] else plain_words(cells_of(own[0].rstrip("| "))[-1])
            unique = (
                f"{name}: {column if '|' in own[1] else 'Result'}"[:190]
                if name in used or found[1:]
                else name
            )
            used.add(name)
            row_lines = [block.start + line - 1 for line in read.lines]
            yield PageTable(replace(read.table, name=unique), block, row_lines, read.notes)
