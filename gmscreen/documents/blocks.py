"""The block model. Text in it is always plain text: each writer does its own escaping."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from gmscreen.emblems import Emblem


class Run(NamedTuple):
    """A stretch of text in one style. An `aside` is small and muted."""

    text: str
    bold: bool = False
    italic: bool = False
    aside: bool = False
    struck: bool = False
    # On screen, what a click does. On paper it is live if a heading has it as its `anchor`.
    link: str = ""
    address: str = ""  # on the web, or of a mailbox. A click opens it in the browser.


Rich = str | tuple[Run, ...]


def runs_of(text: Rich) -> tuple[Run, ...]:
    return (Run(text),) if isinstance(text, str) else text


def parted(runs: Iterable[Run], separator: str = " · ") -> tuple[Run, ...]:
    return tuple(part for run in runs for part in (Run(separator, aside=True), run))[1:]


class Masthead(Struct, frozen=True):
    """The title at the top of a document or a card. The `kicker` is a small line above it."""

    title: str
    subtitle: str = ""
    kicker: str = ""
    portrait: bytes = b""
    emblem: Emblem | None = None  # shown if there is no portrait


class Heading(Struct, frozen=True):
    """The title of a section. Levels 1 and 2 become bookmarks and appear in the contents."""

    text: str
    level: int = 1
    anchor: str = ""


class IndexLine(Struct, frozen=True):
    """A line of an index: its text, and the page number of the heading with this anchor."""

    text: str
    anchor: str


class Para(Struct, frozen=True):
    """A paragraph; or, with a `bullet`, an item of a list that is nested `depth` deep."""

    text: Rich
    style: Literal["body", "event", "quote", "small", "summary", "front", "stats"] = "body"
    bullet: str = ""
    depth: int = 0
    leads: bool = False  # it stays on the same page as what follows


class Grid(Struct, frozen=True):
    """A table. The first row is the header."""

    rows: tuple[tuple[str, ...], ...]
    styled: tuple[tuple[Rich, ...], ...] = ()  # the same cells, if any has a style or a link
    marked: int = 0  # the row that was just rolled


class Figures(Struct, frozen=True):
    """Labelled numbers in a row of boxes."""

    pairs: tuple[tuple[str, str], ...]
    large: bool = True


class Boxes(Struct, frozen=True):
    """Boxes to cross off, such as one for each point of health."""

    label: str
    total: int
    ticked: int = 0


class Picture(Struct, frozen=True):
    data: bytes
    caption: str = ""
    fills: bool = False  # it is as large as the page allows
    share: float = 0  # of the text's width, if not all


class Ornament(Struct, frozen=True):
    """An illustration that is drawn only when it is needed, since plain text leaves it out."""

    draw: Callable[[], Picture]
    in_words: "Block | None" = None  # for text, and for those who have a web page read to them


class Portrait(Struct, frozen=True):
    """A portrait, or else an emblem, or else a question mark; large, and in the middle."""

    portrait: bytes
    emblem: Emblem | None
    share: float  # of the width


class Tent(Struct, frozen=True):
    """A name card to fold along its middle, with the same face and words on both sides."""

    head: Masthead


class Ruled(Struct, frozen=True):
    """Lines to write on: at least `lines`, and up to `most` if the page has room."""

    lines: int = 1
    most: int = 0


class FormRow(Struct, frozen=True):
    """Boxes to type in, side by side. Each has its field's name, its label and its number of lines."""

    boxes: tuple[tuple[str, str, int], ...]


class Marker(Struct, frozen=True):
    """A rule across the page, a page break, or the place for the table of contents."""

    kind: Literal["rule", "page", "contents"]


class Group(Struct, frozen=True):
    """Blocks that stay together. In the card and postcard layouts, each group fills one card or side."""

    blocks: "tuple[Block, ...]"
    title: str = ""
    # An inset is a document inside another, and may break across pages. A page shrinks a little to fit one.
    kind: Literal["together", "inset", "page"] = "together"
    extras: "tuple[Block, ...]" = ()  # each is added to a card only if there is room for it


Block = (
    Masthead
    | Heading
    | IndexLine
    | Para
    | Grid
    | Figures
    | Boxes
    | Picture
    | Ornament
    | Portrait
    | Tent
    | Ruled
    | FormRow
    | Marker
    | Group
)


class Document(Struct, frozen=True):
    """The input to every writer: blocks, and the layout to set them in."""

    title: str
    blocks: tuple[Block, ...]
    layout: str = "book"  # its name in `layouts.py`
    running_head: str = ""
    stamp: str = ""  # on every page, or at the top where there are no pages

    @property
    def stamped_blocks(self) -> tuple[Block, ...]:
        return (Para((Run(self.stamp, bold=True),)), *self.blocks) if self.stamp else self.blocks
