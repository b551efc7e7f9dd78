"""The dice tables in a page's text. A list or table that names no die is not one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.errors import UserError
from gmrules.random_tables import RandomTable
from gmscreen.model.book.live_text import DiceBlock, dice_blocks
from gmscreen.model.book.page_text import plain_words
from gmscreen.transfer.tables import table_reader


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
    """Return the bold caption just above a table, or else the heading that it is under."""
    above = next(
        (line.strip() for line in reversed(lines[max(0, block.start - 3) : block.start]) if line.strip()), ""
    )
    headings = (line for line in reversed(lines[: block.start]) if re.match("#+ ", line))
    is_caption = re.fullmatch(r"(\*\*|__)[^*_]{1,80}\1:?", above)
    return plain_words(above if is_caption else next(headings, title).lstrip("# ")).strip(" :")[:150]


def tables_in(text: str, title: str) -> Iterator[PageTable]:
    lines, used = text.split("\n"), set[str]()
    for block in dice_blocks(text):
        name, own = _name(lines, block, title), lines[block.start : block.stop]
        if not own[0].lstrip().startswith("|") and "|" not in own[1]:
            rows = (
                f"| {n} | {re.sub(r'^[ 0-9]+[.)] ', '', line).replace('|', chr(92) + '|')} |"
                for n, line in enumerate(own, 1)
            )
            own, first = [f"| {block.die} | Result |", "|---|---|", *rows], block.start - 2
        else:
            first = block.start
        try:
            found = table_reader.read_text("\n".join(own), name, ".md").tables
        except UserError:
            continue
        for read in found:
            column = (
                read.table.name if found[1:] else plain_words(own[0].strip("| ").rpartition("|")[2]).strip()
            )
            unique = f"{name}: {column}"[:190] if name in used or found[1:] else name
            used.add(name)
            row_lines = [first + line - 1 for line in read.lines]
            yield PageTable(replace(read.table, name=unique), block, row_lines, read.notes)
