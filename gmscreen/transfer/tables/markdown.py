"""Tables in Markdown, Obsidian's included.

This goes line by line, because pasted tables often have gaps, or lack the ruled line that parsers need.
"""

import re
from collections import Counter
from collections.abc import Iterator

from gmrules.markdown.repairs import cells_of, is_ruled
from gmscreen.transfer import grids
from gmscreen.transfer.source import LineUse, Source
from gmscreen.transfer.tables import markup, perchance
from gmscreen.transfer.tables.blocks import is_header
from gmscreen.transfer.tables.columns import drafts_in_grid
from gmscreen.transfer.tables.drafts import Draft
from gmscreen.transfer.tables.keys import KEY, die_in
from gmscreen.transfer.tables.lines import BULLET, drafts_in_lines
from gmscreen.transfer.tables.nested_lists import flattened
from gmscreen.transfer.tables.roles import is_key_or_dash, names_only_a_die

_LOOKS_LIKE = re.compile(
    r"(?m)^ {0,3}(?:#{1,6} \S|\|.*\|[ \t]*$|\|?[ :]{0,9}-{3,}[ :]{0,9}\||\*\*d?\d+\.\*\* )"
)
_HEADING = re.compile(r"#{1,6} +(.*)")
_BLOCK_ID = re.compile(r"\^([\w-]{1,100})")
_RULED = re.compile(r"[-=:| *_]{3,}|```\w*")
_FENCE = re.compile(r"(?m)^ {0,3}(?:```|~~~)[\w ]*$")
_COMMENT = re.compile(r"<!--.{0,500}--> *")
_CAPTION = re.compile(r"(\*\*|__)((?:(?!\1).){1,100})\1:?")
_ROLL_BUTTON = re.compile(r"`dice[^`]{0,6}: ?\[[^`]{1,300}`")
# "**1.** Owl" or "**1. Owl**"
_STRESSED_KEY = re.compile(rf"^({BULLET.pattern})?(\*{{1,3}}|_{{1,3}})([dD]?{KEY}[.):]?)(?:\2|( ))")
Numbered = list[tuple[int, str]]


def looks_like_markdown(text: str) -> bool:
    return bool(_LOOKS_LIKE.search(text))


def has_fence(text: str) -> bool:
    return bool(_FENCE.search(text))


def _without_front_matter(source: Source, numbered: Numbered) -> Numbered:
    if numbered[0][1] != "---":
        return numbered
    end = next((number for number, line in numbered[1:50] if line == "---"), 0)
    source.mark(LineUse.TITLE, range(1, end + 1))
    return numbered[end:]


def _fenced(source: Source) -> Iterator[Numbered]:
    """Yield the lines inside each code fence, with their indents."""
    fences = [number for number, line in enumerate(source.lines, 1) if has_fence(line)]
    for start, stop in zip(fences[::2], fences[1::2], strict=False):
        yield [(number, source.lines[number - 1]) for number in range(start + 1, stop)]


def _kind_of(line: str) -> str:
    if _HEADING.fullmatch(line):
        return "heading"
    if _BLOCK_ID.fullmatch(line):
        return "id"
    return "table" if line.startswith("|") or cells_of(line)[1:] else "text"


def _sections(numbered: Numbered) -> list[tuple[str, Numbered]]:
    """Group lines into runs of one kind. An empty line belongs to the run that it is in."""
    sections: list[tuple[str, Numbered]] = []
    for place, (number, line) in enumerate(numbered):
        kind = _kind_of(line) if line or not sections else sections[-1][0]
        is_a_new_table = kind == "table" and place + 1 < len(numbered) and is_ruled(numbered[place + 1][1])
        if not sections or kind != sections[-1][0] or (is_a_new_table and line):
            sections.append((kind, []))
        sections[-1][1].append((number, line))
    return sections


def _row(line: str, is_first: bool) -> list[str]:
    """Return a row's cells. Results keep their Markdown, while headings and keys lose it."""
    cells = cells_of(line)
    plain = list(map(markup.plain, cells))
    if plain == cells or is_first or (any(plain) and is_header(grids.GridRow(0, [c for c in plain if c]))):
        return plain
    return [
        bare if is_key_or_dash(bare) else markup.live(cell) for cell, bare in zip(cells, plain, strict=True)
    ]


def _in_table(source: Source, lines: Numbered, title: str) -> list[Draft]:
    ruled_header = lines[0][0] if lines[1:] and is_ruled(lines[1][1]) else None
    cells = (
        (number, _row(line, number == ruled_header))
        for number, line in lines
        if not (_RULED.fullmatch(line) and re.search("[-=]", line))
    )
    return drafts_in_grid(source, grids.filled_rows(cells, source.name), title, ruled_header)


def _with_a_bare_key(line: str) -> str:
    """Return a line with the emphasis taken off its key, or off all of it if it is a caption."""
    if found := _STRESSED_KEY.match(line):
        return f"{found[1] or ''}{found[3]}{f' {found[2]}' if found[4] else ''}{line[found.end() :]}"
    return markup.plain(line) if _CAPTION.fullmatch(line) else line


def _counted_up(lines: Numbered) -> Iterator[tuple[int, str]]:
    """Yield lines with each list of "1." items numbered. Other text after an empty line ends a list."""
    place, before = 0, ""
    for number, line in lines:
        is_item = line.startswith("1. ")
        place = place + 1 if is_item else place if before or not line else 0
        yield number, f"{place}. {line[3:]}" if is_item else line
        before = line


def drafts_in_list(lines: Numbered, title: str) -> list[Draft]:
    lines = [(number, line) for number, line in lines if not _RULED.fullmatch(line)]
    # Markdown numbers a list itself, so its writer may give every item a 1.
    if all(line.startswith("1. ") for _, line in lines if re.match(r"\d+\. ", line)):
        lines = list(_counted_up(lines))
    return drafts_in_lines([(n, markup.live(_with_a_bare_key(line))) for n, line in lines], title, prose=True)


def _last_filled(lines: Numbered) -> tuple[int, str]:
    return next(((number, line) for number, line in reversed(lines) if line), (0, ""))


def _caption(source: Source, lines: Numbered) -> str:
    """Return the bold line that ends some text, and so names the table below, or "" if there is none."""
    number, line = _last_filled(lines)
    if not _CAPTION.fullmatch(line):
        return ""
    source.mark(LineUse.TITLE, [number])
    return markup.plain(line).rstrip(":")


def _die_to_roll(lines: Numbered) -> str:
    """Return the die of a closing line such as "Roll **2d6**:", or "" if there is none."""
    last = markup.plain(_last_filled(lines)[1]).rstrip(":.")
    return die_in(last) if names_only_a_die(last) else ""


def drafts_in_markdown(source: Source) -> list[Draft]:
    generators: list[Draft] = []
    names: Counter[str] = Counter()
    taken: set[int] = set()
    for fenced in _fenced(source):
        if found := perchance.drafts_in_perchance(fenced, names):
            generators += found
            taken.update(number for number, _ in fenced)
    buttons = {n for n, line in enumerate(source.lines, 1) if _ROLL_BUTTON.fullmatch(line.strip())}
    source.mark(LineUse.HEADER, buttons)
    taken |= buttons
    numbered = [
        (number, "" if number in taken or _COMMENT.fullmatch(line) else line.strip())
        for number, line in flattened(list(enumerate(source.lines, 1)), title_form="# {}")
    ]
    drafts = _in_sections(source, _without_front_matter(source, numbered))
    lists = [one for one in drafts if not (one.columns or one.die or any(row.key for row in one.rows))]
    if generators or len(lists) < len(drafts):  # among real tables, bullets may be only remarks
        for draft in lists:
            draft.notes.append("This list names no die, and may not be meant as a table.")
    return generators + [one for one in drafts if not (generators and one.notes and not one.rows[1:])]


def _in_sections(source: Source, numbered: Numbered) -> list[Draft]:
    drafts: list[Draft] = []
    title = ""
    above: Numbered = []
    for kind, lines in _sections(numbered):
        filled = [(number, line) for number, line in lines if line]
        found = []
        if kind == "heading":
            source.mark(LineUse.TITLE, (number for number, _ in filled))
            title = markup.plain(filled[-1][1].strip("# "))
        elif kind == "id" and drafts:
            source.mark(LineUse.TITLE, (number for number, _ in filled))
            drafts[-1].anchors += [line for _, line in filled]
        elif kind == "table":
            caption = _caption(source, above)
            found = _in_table(source, lines, title or caption)
            for draft in found:
                if not (draft.die or draft.weighted) and draft.rows[0].key:
                    draft.die = _die_to_roll(above)
        else:
            found = drafts_in_list(lines, title)
        if found:
            found[0].anchors.append(title)
            drafts += found
            title = ""
        above = lines if kind == "text" and not found else []
    return drafts
