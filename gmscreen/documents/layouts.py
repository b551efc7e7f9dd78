"""One record for each layout: its page, what is drawn behind the text, and how the type is set."""

from typing import Literal, NamedTuple


class Cut(NamedTuple):
    """Pieces to cut from a page: how many across and down, and each one's real size in mm, if it has one."""

    across: int
    down: int
    width: float = 0
    height: float = 0


class PropType(NamedTuple):
    """The type that a handout's style uses in place of the book's."""

    fonts: Literal["hand", "typed", "news", "poster"]
    lead: float
    text_side: Literal["left", "centre", "justified"] = "left"
    heading_scales: tuple[float, float, float] = (1.35, 1.2, 1.1)
    has_capital_titles: bool = False
    rule: tuple[str, float, float] | None = None  # under the title: its width, its weight and the gap after


class Layout(NamedTuple):
    text_size: float
    title_scale: float = 2.5
    margin: float = 0  # in mm, around the page's text or each piece's
    cut: Cut | None = None
    is_wide: bool = False
    backdrop: str = ""  # its name in `papers.py`
    is_a_slip: bool = False  # its text runs on from piece to piece, and each piece has its own backdrop
    has_page_numbers: bool = False
    is_card: bool = False
    is_compact: bool = False
    is_italic: bool = False
    is_centred: bool = False
    is_in_world: bool = False  # so its tables are in the text's own type
    prop: PropType | None = None

    @property
    def is_in_pieces(self) -> bool:
        """Whether each of a document's blocks has a piece of its own."""
        return self.cut is not None and not self.is_a_slip


NOTE_PITCH = 20  # between a note's ruled lines
_CARDS = Layout(9, 1.6, 5, Cut(2, 3), is_card=True, is_compact=True)
LAYOUTS = {
    "book": Layout(11, margin=24, has_page_numbers=True),
    "sheet": Layout(10.5, margin=17, has_page_numbers=True, is_compact=True),
    "screen": Layout(9.4, 2, is_wide=True, has_page_numbers=True),
    "cards": _CARDS,
    "large-cards": _CARDS._replace(cut=Cut(2, 2)),
    "small-cards": _CARDS._replace(title_scale=1.5, cut=Cut(3, 3, 63, 86)),
    "tents": Layout(16, margin=0.07, cut=Cut(1, 2, 170, 124)),
    "map": Layout(12, margin=12),
    "wide-map": Layout(12, margin=12, is_wide=True),
    # The styles of a handout.
    "plain": Layout(12.5, margin=28),
    "letter": Layout(14, margin=32, backdrop="letter", is_italic=True, is_in_world=True),
    "parchment": Layout(15, margin=34, backdrop="parchment", is_centred=True, is_in_world=True),
    "postcard": Layout(12, 2, 9, Cut(1, 2, 148, 105), is_italic=True, is_centred=True, is_in_world=True),
    "note": Layout(
        16, 1.3, 7, Cut(2, 2, 90, 127), backdrop="note", is_a_slip=True,
        prop=PropType("hand", NOTE_PITCH / 16)
    ),
    "typed": Layout(
        11.5, 1.5, 30, backdrop="typed",
        prop=PropType("typed", 1.6, has_capital_titles=True, rule=("100%", 0.7, 1.4))
    ),
    "clipping": Layout(
        9.6, 2.2, 7, Cut(2, 1, 82, 250), backdrop="clipping", is_a_slip=True,
        prop=PropType("news", 1.15, "justified", rule=("35%", 0.6, 0.5)),
    ),
    "poster": Layout(
        20, 4, 26, backdrop="poster",
        prop=PropType("poster", 1.2, "centre", (2.2, 1.7, 1.9), True, ("100%", 3, 0.5))
    ),
}  # fmt: skip
