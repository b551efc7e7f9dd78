"""A file on its way in: its lines, what each was taken for, and what the GM has said about reading it.

Tables and rosters share this, and so one preview.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from gmrules import UserError
from gmrules.random_tables import runs_in_words
from gmscreen.files import read_at_most
from gmscreen.transfer import workbook
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.text import MAX_BYTES, MAX_ROWS, decode_as, detect_encoding, tidy, too_many_rows

NO_HEADER = 0
NO_SEPARATOR = "none"
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", NO_SEPARATOR: "none"}


class LineUse(StrEnum):
    TITLE = "title"
    HEADER = "header"
    ROW = "row"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Choices:
    """The GM's choices about how to read a file. The reader works out whatever is left empty."""

    encoding: str = ""
    separator: str = ""
    header: int | None = None  # its line, or NO_HEADER
    # What each column is, for the block of rows that starts on that line; under None, for any block.
    columns: Mapping[Hashable, Sequence[str]] = field(default_factory=dict)
    left_out: frozenset[int] = frozenset()  # lines
    split: int | None = None  # the deepest level of heading that starts a page
    create: bool = False  # whether to add the cults, skills and spells that the campaign lacks
    overwrite: bool = False  # whether a file replaces its page where both have changed


class Doubt(NamedTuple):
    """A guess between close readings, and the command-line option that settles it."""

    guess: str
    option: str

    def __str__(self) -> str:
        return f"{self.guess} If not, use {self.option}."


class Sheet(NamedTuple):
    title: str
    rows: list[GridRow]


@dataclass
class Source:
    name: str
    suffix: str
    lines: list[str]
    choices: Choices
    encoding: str = ""
    separator: str = ""
    sheets: list[Sheet] | None = None  # of a workbook, whose rows are numbered as `lines`
    marks: dict[int, LineUse] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    guessed_encoding: str = ""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def mark(self, mark: LineUse, lines: Iterable[int]) -> None:
        for number in lines:
            if self.marks.get(number) is not LineUse.ROW:  # beside one table's row may stand another's header
                self.marks[number] = mark

    def doubt(self, guess: str, option: str) -> None:
        if len(self.doubts) < 10 and Doubt(guess, option) not in self.doubts:
            self.doubts.append(Doubt(guess, option))

    def account_for_the_rest(self) -> None:
        """Mark each remaining line with content as skipped, or as a header if it is a rule or repeats one."""
        headers = {self.lines[number - 1] for number, mark in self.marks.items() if mark is LineUse.HEADER}
        for number, line in enumerate(self.lines, 1):
            if number not in self.marks and _SAYS_SOMETHING.search(line):
                is_header = line in headers or _DECORATION.fullmatch(line)
                self.marks[number] = LineUse.HEADER if is_header else LineUse.SKIPPED

    @property
    def skipped(self) -> list[int]:
        return sorted(number for number, mark in self.marks.items() if mark is LineUse.SKIPPED)


OpenSource = Callable[[Choices], Source]
_SAYS_SOMETHING = re.compile(r'[^\s,;|"]')
_DECORATION = re.compile(r'(?i)[-=:| *_+,;\t]+|```\w*|"?sep=.{1,20}')


def lines_in_words(numbers: Sequence[int]) -> str:
    """Return line numbers in words, as in "lines 1–3, 7"."""
    return f"{'lines' if numbers[1:] else 'line'} {runs_in_words(numbers)}"


def from_text(text: str, name: str, suffix: str = "", choices: Choices = Choices()) -> Source:
    lines = tidy(text, name).split("\n")
    if sum(bool(line.strip(" \t,;")) for line in lines) > MAX_ROWS * (10 if suffix == ".json" else 1):
        raise too_many_rows(name)
    return Source(name, suffix, lines, choices)


def from_bytes(data: bytes, name: str, choices: Choices = Choices()) -> Source:
    suffix = PurePath(name).suffix.lower()
    if workbook.is_workbook(data):
        return _from_workbook(data, name, choices)
    if data.startswith(b"%PDF-"):
        return _from_form(data, name, choices)
    encoding, is_guess = (choices.encoding, False) if choices.encoding else detect_encoding(data)
    guessed = encoding if is_guess else ""
    with naming_the_guess(guessed):
        source = from_text(decode_as(data, encoding, name), name, suffix, choices)
    source.encoding, source.guessed_encoding = encoding, guessed
    if is_guess:
        source.doubts.append(_encoding_doubt(encoding))
    return source


def _encoding_doubt(encoding: str) -> Doubt:
    return Doubt(f"The file doesn't say its encoding, and was read as {encoding}.", "--encoding")


@contextmanager
def naming_the_guess(guessed_encoding: str) -> Iterator[None]:
    """Add the guessed encoding, if there is one, to any refusal, since a wrong guess may be its cause."""
    try:
        yield
    except UserError as error:
        doubt = str(_encoding_doubt(guessed_encoding))
        if not guessed_encoding or doubt in str(error):
            raise
        raise UserError(f"{error}\n{doubt}") from None


def read_bytes(path: Path) -> bytes:
    return read_at_most(path, MAX_BYTES, "an import")


def _from_workbook(data: bytes, name: str, choices: Choices) -> Source:
    """Make a source from a workbook's sheets, end to end, so the first sheet's row numbers are its lines."""
    lines: list[str] = []
    sheets = []
    for title, rows in workbook.sheets(data, name):
        start = len(lines)
        lines += [""] * (rows[-1].number + 1)
        placed = [GridRow(start + row.number, row.cells) for row in rows]
        for row in placed:
            lines[row.number - 1] = " | ".join(" ".join(cell.split()) for cell in row.cells)
        sheets.append(Sheet(title, placed))
    return Source(name, ".xlsx", lines, choices, sheets=sheets)


def opener(path: Path) -> OpenSource:
    """Read a file once, and return a function that decodes it again for each set of choices."""
    return partial(from_bytes, read_bytes(path), path.name.encode(errors="replace").decode())


def _from_form(data: bytes, name: str, choices: Choices) -> Source:
    """Make a source from a filled PDF form: a header and one row, which spans a line for each field."""
    from gmscreen.transfer.filled_form import fields_in

    fields = fields_in(data, name)
    lines = ["The form's fields", *(f"{key}: {' '.join(text.split())}" for key, text in fields.items())]
    rows = [GridRow(1, list(fields)), GridRow(2, list(fields.values()), len(fields))]
    return Source(name, ".pdf", lines, choices, sheets=[Sheet("", rows)])
