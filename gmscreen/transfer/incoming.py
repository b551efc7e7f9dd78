"""A file or pasted text on its way in, and the facts by which importers tell whether it is theirs."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from gmrules.errors import UserError
from gmrules.game.instance import AnyGame
from gmrules.npcs.creatures import Creature, creatures_in
from gmscreen.files import cause_of
from gmscreen.model.book.live_text import dice_blocks
from gmscreen.transfer import source as sources
from gmscreen.transfer.adventure import plain_text
from gmscreen.transfer.adventure.manuscript import MARKDOWN, Pasted
from gmscreen.transfer.rosters import roster_reader
from gmscreen.transfer.source import Choices, OpenSource, Source
from gmscreen.transfer.tables import table_reader
from gmscreen.transfer.tables.drafts import ReadTable

_ROW = re.compile(r"\s*(?:\||[-*+•] |\d|#)")
HEADING = re.compile("#{1,6} ")
_ROOM = re.compile(r"(?i)#+ (?:area |room )?[a-z]?\d+[a-z]?[.):] ")


def sentences_in(lines: Sequence[str]) -> int:
    """Count the sentences that are outside lists, tables and headings."""
    prose = (line for line in lines if len(line) > 25 and not _ROW.match(line))
    return sum(len(re.findall(r"\w[.!?]\W*(?: |$)", line)) for line in prose)


class Incoming:
    """Each fact is worked out when it is first asked for. One that needs `source` may raise UserError."""

    def __init__(self, game: AnyGame, origin: Path | Pasted, choices: Choices | None = None) -> None:
        self.game, self.origin, self.choices = game, origin, choices or Choices()
        self.name = origin.name if isinstance(origin, Path) else "the pasted text"
        self.suffix = origin.suffix.lower()

    @property
    def path(self) -> Path:
        if isinstance(self.origin, Pasted):
            raise UserError("Save that as a file, and import the file.")
        return self.origin

    @cached_property
    def start(self) -> bytes:
        if isinstance(self.origin, Pasted):
            return b""
        try:
            with self.origin.open("rb") as file:
                return file.read(4_000)
        except OSError as error:
            raise UserError(f"Can't read {self.origin}: {cause_of(error)}.") from None

    @cached_property
    def open_source(self) -> OpenSource:
        if isinstance(self.origin, Pasted):
            return partial(sources.from_text, self.origin.text, "Pasted text", "")
        return sources.opener(self.origin)

    @cached_property
    def source(self) -> Source:
        return self.open_source(self.choices)

    @cached_property
    def is_running_text(self) -> bool:
        """Whether it is text to read, and not a spreadsheet's cells."""
        if self.suffix not in (*MARKDOWN, ".txt", "") or self.source.sheets:
            return False
        first_two = [line for line in self.source.lines[:20] if line.strip()][:2]
        return not all("\t" in line for line in first_two)

    @cached_property
    def markdown(self) -> str:
        """Running text, with its headings marked even if it had no marks; or else nothing."""
        if not self.is_running_text:
            return ""
        has_headings = any(map(HEADING.match, self.source.lines))
        return self.source.text if has_headings else plain_text.as_markdown(self.source.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.markdown.split("\n")

    @property
    def headings(self) -> int:
        return sum(bool(HEADING.match(line)) for line in self.lines)

    @property
    def rooms(self) -> int:
        return sum(bool(_ROOM.match(line)) for line in self.lines)

    @cached_property
    def creatures(self) -> list[Creature]:
        return list(creatures_in(self.game, self.lines))

    @cached_property
    def lines_of_dice_tables(self) -> int:
        return sum(block.stop - block.start for block in dice_blocks(self.markdown))

    @cached_property
    def roster(self) -> roster_reader.Roster | None:
        source = self.open_source(self.choices)
        try:
            return roster_reader.read(self.game, source)
        except UserError:
            return None

    @cached_property
    def tables(self) -> list[ReadTable]:
        source = self.open_source(self.choices)
        try:
            return table_reader.read(source).tables
        except UserError:
            return []
