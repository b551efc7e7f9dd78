"""Tables in Markdown, Obsidian's included.

This goes line by line, because pasted tables often have gaps, or lack the ruled line that parsers need.
"""

import re
from collections.abc import Mapping

from gmrules.matching import fold
from gmscreen.transfer import grids
from gmscreen.transfer.source import Mark, Source
from gmscreen.transfer.tables.columns import drafts_in_grid
from gmscreen.transfer.tables.drafts import Draft
from gmscreen.transfer.tables.lines import drafts_in_lines

_LOOKS_LIKE = re.compile(
    r"(?m)^ {0,3}(?:#{1,6} \S|\|.*\|[ \t]*$|\|?[ :]{0,9}-{3,}[ :]{0,9}\||\*\*d?\d+\.\*\* )"
)
_HEADING = re.compile(r"#{1,6} +(.*)")
_BLOCK_ID = re.compile(r"\^([\w-]{1,100})")
_RULED = re.compile(r"[-=:| *_]{3,}|```\w*")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")  # but not the bar in [[a link|its label]]
_ROLLER = re.compile(r"`dice(?:-mod|\+|-)?: ?([^`]{1,300})`")
_LINK = re.compile(r"\[\[([^\[\]|#^]{0,200})(?:#?(\^?[^\[\]|]{1,200}))?(?:\|[^\[\]]{0,200})?\]\]")
Numbered = list[tuple[int, str]]


def looks_like_markdown(text: str) -> bool:
    return bool(_LOOKS_LIKE.search(text))


def _rolled(found: re.Match[str]) -> str:
    """Convert the Dice Roller plug-in's `dice: 1d6` or `dice: [[Note^table]]` to our [[…]] form."""
    link = _LINK.search(found[1])
    return link[0] if link else f"[[{found[1].partition('|')[0].strip()}]]"


def _unmarked(text: str) -> str:
    if not re.search(r"[*_`\\<]", text):
        return text
    text = re.sub(r"(\*\*|__|`)(?=\S)(.{1,500}?)\1", r"\2", _ROLLER.sub(_rolled, text))
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", re.sub(r"(?i)<br ?/?>", " ", text))


def _without_front_matter(numbered: Numbered) -> Numbered:
    if numbered[0][1] != "---":
        return numbered
    return numbered[next((number for number, line in numbered[1:50] if line == "---"), 0) :]


def _kind_of(line: str) -> str:
    if _HEADING.fullmatch(line):
        return "heading"
    if _BLOCK_ID.fullmatch(line):
        return "id"
    return "table" if _CELL_EDGE.search(line) else "text"


def _sections(numbered: Numbered) -> list[tuple[str, Numbered]]:
    """Group lines into runs of one kind. An empty line belongs to the run that it is in."""
    sections: list[tuple[str, Numbered]] = []
    for place, (number, line) in enumerate(numbered):
        kind = _kind_of(line) if line or not sections else sections[-1][0]
        is_a_new_table = kind == "table" and place + 1 < len(numbered) and _is_ruled(numbered[place + 1][1])
        if not sections or kind != sections[-1][0] or (is_a_new_table and line):
            sections.append((kind, []))
        sections[-1][1].append((number, line))
    return sections


def _is_ruled(line: str) -> bool:
    return bool(_RULED.fullmatch(line)) and "--" in line


def _in_table(source: Source, lines: Numbered, title: str) -> list[Draft]:
    cells = (
        (number, [_unmarked(cell) for cell in _CELL_EDGE.split(line.removeprefix("|"))])
        for number, line in lines
        if not (_RULED.fullmatch(line) and re.search("[-=]", line))
    )
    ruled_header = lines[0][0] if lines[1:] and _is_ruled(lines[1][1]) else None
    return drafts_in_grid(source, grids.filled_rows(cells, source.name), title, ruled_header)


def _in_text(lines: Numbered, title: str) -> list[Draft]:
    lines = [(number, line) for number, line in lines if not _RULED.fullmatch(line)]
    # Markdown numbers a list itself, so its writer may give every item a 1.
    is_lazy = all(line.startswith("1. ") for _, line in lines if re.match(r"\d+\. ", line))
    plain = [(number, _unmarked(re.sub(r"^1\. ", "- ", line) if is_lazy else line)) for number, line in lines]
    return drafts_in_lines(plain, title, prose=True)


def drafts_in_markdown(source: Source) -> list[Draft]:
    numbered = [(number, line.strip()) for number, line in enumerate(source.lines, 1)]
    drafts: list[Draft] = []
    title = ""
    for kind, lines in _sections(_without_front_matter(numbered)):
        filled = [(number, line) for number, line in lines if line]
        if kind == "heading":
            source.mark(Mark.TITLE, (number for number, _ in filled))
            title = _unmarked(filled[-1][1].strip("# "))
        elif kind == "id" and drafts:
            source.mark(Mark.TITLE, (number for number, _ in filled))
            drafts[-1].anchors += [line for _, line in filled]
        elif found := _in_table(source, lines, title) if kind == "table" else _in_text(lines, title):
            found[0].anchors.append(title)
            drafts += found
            title = ""
    return drafts


def with_plain_links(text: str, names: Mapping[str, str]) -> str:
    """Rewrite [[Note#^block]] and [[Note#Heading|label]] as [[a table]]. `names` maps anchors to tables."""

    def plain(link: re.Match[str]) -> str:
        note, anchor = link[1].rpartition("/")[2], link[2] or ""
        elsewhere = note if anchor.startswith("^") or not anchor else anchor
        return (
            f"[[{names.get(fold(anchor)) or elsewhere or anchor}]]" if anchor or "|" in link[0] else link[0]
        )

    return _LINK.sub(plain, text)
