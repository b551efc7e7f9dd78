"""Lists in blocks parted by empty lines, each under its title, whose items may have weights: "calm,4"."""

import re
from itertools import groupby
from typing import NamedTuple

from gmscreen.transfer.source import Source
from gmscreen.transfer.tables.drafts import Draft, DraftRow
from gmscreen.transfer.tables.keys import die_in, follows, read_key
from gmscreen.transfer.tables.lines import BULLET

_NUMBER = r"(?P<weight>\d{1,6}(?:\.\d{1,4})?%?)"
_SIGN = r" ?(?P<sign>[,;\t|:=^]) {0,9}"
_WEIGHT_LAST = re.compile(rf"(?=.*?[^\W\d])(?P<text>.+?){_SIGN}{_NUMBER}")
_WEIGHT_FIRST = re.compile(rf"{_NUMBER}{_SIGN}(?=.*?[^\W\d])(?P<text>.+)")
_TITLE = re.compile(r"[#\[ ]{0,7}([^\W\d][^,;\t|.!?\]]{0,59}?)[\]:]?")
_LONGEST_LINE = 300
_Line = tuple[int, str]


class _Block(NamedTuple):
    title: _Line | None
    items: list[_Line]


def drafts_in(source: Source) -> list[Draft]:
    """Return a table for each block, or none if the file isn't made of such blocks."""
    if source.choices.header is not None or source.choices.columns:
        return []
    # A spreadsheet pads its titles and empty rows with separators.
    lines = [(number, line.strip().rstrip(",;\t ")) for number, line in enumerate(source.lines, 1)]
    if any(len(line) > _LONGEST_LINE for _, line in lines):
        return []
    runs = [list(run) for is_filled, run in groupby(lines, key=lambda line: bool(line[1])) if is_filled]
    blocks = _blocks(runs)
    if not blocks or any(block.title and die_in(block.title[1]) for block in blocks):
        return []
    return (
        _weighted(source, blocks, _WEIGHT_LAST)
        or _weighted(source, blocks, _WEIGHT_FIRST)
        or _plain(source, blocks)
    )


def _is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text)) and not _WEIGHT_LAST.fullmatch(text)


def _blocks(runs: list[list[_Line]]) -> list[_Block]:
    """Return runs of lines as blocks. A run with no title is more of the block before it."""
    blocks: list[_Block] = []
    for run in runs:
        if _is_title(run[0][1]) and not (blocks and not blocks[-1].items):
            blocks.append(_Block(run[0], run[1:]))
        elif blocks:
            blocks[-1].items.extend(run)
        else:
            blocks.append(_Block(None, run))
    return blocks if all(block.items for block in blocks) else []


def _draft(block: _Block, rows: list[DraftRow], weighted: bool) -> Draft:
    title = _TITLE.fullmatch(block.title[1]) if block.title else None
    lines = [block.title[0]] if block.title else []
    return Draft(title[1] if title else "", weighted=weighted, rows=rows, title_lines=lines)


def _is_one_cell(text: str, sign: str) -> bool:
    return sign not in text or bool(re.fullmatch(r'"(?:[^"]|"")*"', text))


def _are_rolls(numbers: list[str], come_first: bool) -> bool:
    """Return whether a block's numbers are a die's faces: a run, or rising if they lead their lines."""
    if not all(map(str.isdecimal, numbers)):
        return False
    faces = [int(number) or 100 for number in numbers]
    if come_first:
        return faces == sorted(faces) and faces[:2] != faces[:1] * 2
    faces.sort()
    return all(map(follows, faces, faces[1:]))


def _weighted(source: Source, blocks: list[_Block], pattern: re.Pattern[str]) -> list[Draft]:
    drafts, signs, unweighted = [], set(), 0
    for block in blocks:
        rows = []
        for number, line in block.items:
            found = pattern.fullmatch(line)
            if found and _is_one_cell(text := found["text"].strip(), found["sign"]):
                signs.add(found["sign"])
                text = text[1:-1].replace('""', '"') if re.fullmatch('".*"', text) else text
                rows.append(DraftRow(number, found["weight"], text))
            elif re.search(
                r"[,;\t|]|^\W*\d", re.sub(r"\([^()]*\)", "", line)
            ):  # a header, more columns or a key
                return []
            else:
                rows.append(DraftRow(number, "", line))
                unweighted += 1
        drafts.append(_draft(block, rows, weighted=any(row.key for row in rows)))
        unweighted -= 0 if drafts[-1].weighted or not block.title else len(rows)  # a plain list among them
    numbers = [[row.key for row in draft.rows if row.key] for draft in drafts if draft.weighted]
    come_first = pattern is _WEIGHT_FIRST
    if len(signs) != 1 or unweighted > sum(map(len, numbers)) or (come_first and unweighted):
        return []
    if all(_are_rolls(own, come_first) for own in numbers):
        return []
    if come_first or not blocks[0].title or signs & {":", "="}:
        source.doubt("The number on each line was taken for its weight.", "--header 0 and --columns")
    return drafts


def _plain(source: Source, blocks: list[_Block]) -> list[Draft]:
    is_plain = all(
        block.title
        and len(block.items) > 1
        and not any(BULLET.match(line) or read_key(re.split(r"[\s,;|]", line)[0]) for _, line in block.items)
        and not all(re.search(r"[,;\t|]", line) for _, line in block.items)
        for block in blocks
    )
    if not (is_plain and blocks[1:]):
        return []
    if not all(block.title and re.search(r"^[#\[]|:$", block.title[1]) for block in blocks):
        source.doubt("The first line of each block was taken for its title.", "--separator none")
    return [_draft(one, [DraftRow(n, "", line) for n, line in one.items], weighted=False) for one in blocks]
