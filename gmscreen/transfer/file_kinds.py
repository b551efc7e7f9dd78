"""Telling what a file holds, so that one Import can take them all."""

import re
from enum import Enum, auto
from pathlib import Path

from gmrules.errors import UserError
from gmrules.game.instance import AnyGame
from gmscreen.files import cause_of
from gmscreen.transfer import source as sources
from gmscreen.transfer.adventure.manuscript import HTML, MARKDOWN
from gmscreen.transfer.rosters import roster_reader

_ROW = re.compile(r"\s*(?:\||[-*+•] |\d|#)")
_LONGEST_SHEET = 6_000  # characters


class Kind(Enum):
    ADVENTURE = auto()
    ARCHIVE = auto()
    PACK = auto()
    ROSTER = auto()
    RULEBOOK = auto()
    TABLES = auto()


def kind_of_text(game: AnyGame, source: sources.Source) -> Kind:
    """Tell a roster or a typed sheet from an adventure, and both from tables."""
    sentences = sum(
        not _ROW.match(line) and len(re.findall(r"\w[.!?]\W*(?: |$)", line))
        for line in source.lines
        if len(line) > 25
    )
    headings = sum(bool(re.match("#{1,6} ", line)) for line in source.lines)
    is_prose = sentences >= 4 or (sentences and headings > 1)
    if (
        is_prose
        and (len(source.text) > _LONGEST_SHEET or headings > 5)
        and "\t" not in source.lines[0]
        and source.lines[0].count(",") < 3
    ):
        return Kind.ADVENTURE
    if roster_reader.is_roster(game, source):
        return Kind.ROSTER
    return Kind.ADVENTURE if is_prose else Kind.TABLES


def _is_a_filled_form(path: Path) -> bool:
    try:
        return bool(sources.opener(path)(sources.Choices()).sheets)
    except UserError:
        return False


def kind_of(game: AnyGame, path: Path, encoding: str = "") -> Kind:
    suffix = path.suffix.lower()
    if suffix in HTML:
        return Kind.ADVENTURE
    if suffix == ".pdf":
        return Kind.ROSTER if _is_a_filled_form(path) else Kind.ADVENTURE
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
