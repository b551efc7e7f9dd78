"""Telling what a file holds, so that one Import can take them all."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from gmrules.errors import UserError
from gmrules.game.instance import AnyGame
from gmrules.npcs.creatures import creatures_in
from gmscreen.files import cause_of
from gmscreen.model.book.live_text import dice_blocks
from gmscreen.transfer import source as sources
from gmscreen.transfer.adventure import plain_text
from gmscreen.transfer.adventure.manuscript import HTML, MARKDOWN
from gmscreen.transfer.rosters import roster_reader

_ROW = re.compile(r"\s*(?:\||[-*+•] |\d|#)")
_HEADING = re.compile("#{1,6} ")
_ROOM = re.compile(r"(?i)#+ (?:area |room )?[a-z]?\d+[a-z]?[.):] ")
_LONGEST_SHEET = 6_000  # characters


class Kind(Enum):
    ADVENTURE = auto()
    ARCHIVE = auto()
    PACK = auto()
    ROSTER = auto()
    RULEBOOK = auto()
    TABLES = auto()


def _sentences_in(lines: Sequence[str]) -> int:
    """Count the sentences that are outside lists, tables and headings."""
    prose = (line for line in lines if len(line) > 25 and not _ROW.match(line))
    return sum(len(re.findall(r"\w[.!?]\W*(?: |$)", line)) for line in prose)


def _has_an_adventures_parts(game: AnyGame, source: sources.Source, is_roster: bool) -> bool:
    """Return whether a text has creatures under headings; or, if it may be a roster, rooms or tables too."""
    has_headings = any(_HEADING.match(line) for line in source.lines)
    markdown = source.text if has_headings else plain_text.as_markdown(source.text)
    lines = markdown.split("\n")
    headings = [line for line in lines if _HEADING.match(line)]
    if len(headings) < 3 or not any(creatures_in(game, lines)):
        return False
    rooms = sum(bool(_ROOM.match(heading)) for heading in headings)
    return not is_roster or rooms > 1 or bool(dice_blocks(markdown))


def _is_mostly_dice_tables(game: AnyGame, source: sources.Source) -> bool:
    """Return whether dice tables take up most of a text that has no rooms and no creatures."""
    rolled = sum(block.stop - block.start for block in dice_blocks(source.text))
    others = [line for line in source.lines if line.strip() and not _HEADING.match(line)]
    if rolled * 2 <= len(others) or any(map(_ROOM.match, source.lines)):
        return False
    # After the first, which may introduce them, a heading with prose and no table is a part of an adventure.
    sections = re.split(rf"(?m)^{_HEADING.pattern}.*", source.text)[2:]
    if any(_sentences_in(one.split("\n")) and not dice_blocks(one) for one in sections):
        return False
    return not any(creatures_in(game, source.lines))


def kind_of_text(game: AnyGame, source: sources.Source) -> Kind:
    """Tell a roster or a typed sheet from an adventure, and both from tables."""
    if _is_mostly_dice_tables(game, source):
        return Kind.TABLES
    sentences = _sentences_in(source.lines)
    headings = sum(bool(_HEADING.match(line)) for line in source.lines)
    is_prose = sentences >= 4 or (sentences > 0 and headings > 1)
    is_long = len(source.text) > _LONGEST_SHEET or headings > 5
    first_two = [line for line in source.lines[:20] if line.strip()][:2]
    has_columns = all("\t" in line or line.count(",") >= 3 for line in first_two)
    if is_prose and is_long and not has_columns:
        return Kind.ADVENTURE
    is_roster = roster_reader.is_roster(game, source)
    if not has_columns and _has_an_adventures_parts(game, source, is_roster):
        return Kind.ADVENTURE
    if is_roster:
        return Kind.ROSTER
    return Kind.ADVENTURE if is_prose else Kind.TABLES


def is_more_than_a_list(path: Path, encoding: str = "") -> bool:
    """Return whether a text file has a dice table, or a heading below some text, as no list of names has."""
    text = sources.opener(path)(sources.Choices(encoding)).text
    has_a_later_heading = re.search(r"(?m)^[^#\n].*\n\n+#{1,6} ", text)
    return bool(has_a_later_heading or dice_blocks(text) or dice_blocks(plain_text.as_markdown(text)))


def _is_a_form(path: Path) -> bool:
    """Return whether a PDF is a character sheet: one that is filled in, or a few pages with empty fields."""
    from gmscreen.transfer.adventure.pdf_text import is_a_short_form

    try:
        return bool(sources.opener(path)(sources.Choices()).sheets)
    except UserError:
        return is_a_short_form(path)


def kind_of(game: AnyGame, path: Path, encoding: str = "") -> Kind:
    suffix = path.suffix.lower()
    if suffix in HTML:
        return Kind.ADVENTURE
    if suffix == ".pdf":
        return Kind.ROSTER if _is_a_form(path) else Kind.ADVENTURE
    start = _start_of(path)
    if suffix == ".toml":
        return Kind.RULEBOOK if re.search(rb"(?m)^id *=", start.partition(b"\n[")[0]) else Kind.PACK
    if suffix == ".json" and (found := re.search(rb'"format": *"(gmscreen[^"]*)"', start[:300])):
        return Kind.ROSTER if found[1] == roster_reader.FORMAT.encode() else Kind.ARCHIVE
    try:
        source = sources.opener(path)(sources.Choices(encoding))
    except UserError:  # whichever reader is likeliest says what is wrong
        return Kind.ADVENTURE if suffix in MARKDOWN else Kind.TABLES
    if suffix in (*MARKDOWN, ".txt", ""):
        return kind_of_text(game, source)
    return Kind.ROSTER if roster_reader.is_roster(game, source) else Kind.TABLES


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4_000)
    except OSError as error:
        raise UserError(f"Can't read {path}: {cause_of(error)}.") from None
