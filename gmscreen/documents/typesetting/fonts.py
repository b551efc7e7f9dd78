"""Users' text as safe ReportLab markup, in fonts that have its letters. All escaping happens here."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from gmrules.errors import quoted
from gmscreen.paths import resource

TEXT, ITALIC, BOLD, BOLD_ITALIC = (f"Alegreya-{face}" for face in ("Regular", "Italic", "Bold", "BoldItalic"))
DISPLAY = "AlegreyaSC-Bold"
LABEL = "Inter-Regular"
LABEL_BOLD = "Inter-Bold"
HAND, TYPED, NEWS, POSTER = (
    "Caveat-Medium",
    "SpecialElite-Regular",
    "OldStandard-Regular",
    "IMFellEnglish-Regular",
)
NEWS_BOLD = "OldStandard-Bold"
# The bold and the italic of each prop's font. Where it has none, emphasis is underlined.
EMPHASES = {
    HAND: ("Caveat-Bold", HAND),
    TYPED: (TYPED, TYPED),
    NEWS: (NEWS_BOLD, "OldStandard-Italic"),
    POSTER: (POSTER, "IMFellEnglish-Italic"),
}
# Noto Serif has all of Latin, Greek and Cyrillic; Inter has arrows and signs.
FALLBACKS = ("NotoSerif-Regular", LABEL)
MISSING = "\ufffd"
_UNPRINTED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufe00-\ufe0f\ufeff]"
)
# These steer the joining, breaking and direction of other scripts, and mean nothing in Latin text.
_STEERING = re.compile("[\u200b-\u200f]")
_REPORTED = 8


class Look(NamedTuple):
    """How a stretch of text is set. With no `colour`, it has its paragraph's."""

    font: str
    size: float
    colour: str = ""
    struck: bool = False
    link: str = ""  # an address, or # and the key of a bookmark
    underlined: bool = False


Span = tuple[str, Look]


@cache
def load(name: str) -> frozenset[str]:
    """Register a built-in font, and return the characters that it has."""
    font = TTFont(name, str(resource("fonts", f"{name}.ttf")))
    pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(name, name, name, name, name)
    return frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph) | {"\n"}


def built_in_with(letter: str, font: str) -> str | None:
    return next((name for name in (font, *FALLBACKS) if letter in load(name)), None)


def tidied(text: str) -> str:
    text = _UNPRINTED.sub("", text.replace("\t", "    "))
    text = text.replace("█", "■")  # for shaped text, which has no bars
    return text if text.isascii() else unicodedata.normalize("NFC", re.sub("[\u2028\u2029]", "\n", text))


def _escaped(text: str) -> str:
    return escape(text).replace("\n", "<br/>")


def _in_built_in_fonts(text: str, font: str) -> str | None:
    text = tidied(text)
    if not text.isascii():
        text = _STEERING.sub("", text)
    if load(font).issuperset(text):
        return _escaped(text)
    parts = []
    for found, letters in groupby(text, lambda letter: built_in_with(letter, font)):
        if found is None:
            return None
        run = _escaped("".join(letters))
        parts.append(run if found == font else f'<font name="{found}">{run}</font>')
    return "".join(parts)


def _bar(blocks: str, look: Look) -> str:
    """Return a row of █, which no built-in font has, as a black bar."""
    load(LABEL)
    spaces = "&nbsp;" * 3 * len(blocks)
    return f'<font name="{LABEL}" size="{look.size * 0.8:.1f}" backColor="black">{spaces}</font>'


def markup(spans: list[Span], style: ParagraphStyle) -> str | None:
    """Return spans as ReportLab markup, or None if the built-in fonts lack any of their letters."""
    parts = []
    for words, look in spans:
        pieces = [
            _bar(piece, look) if "█" in piece else _in_built_in_fonts(piece, look.font)
            for piece in re.split("(█+)", words)
        ]
        if None in pieces:
            return None
        text = "".join(filter(None, pieces))
        if look.underlined:
            text = f"<u>{text}</u>"
        if look.struck:
            text = f"<strike>{text}</strike>"
        if look.link:
            text = f"<a href={quoteattr(look.link)}>{text}</a>"
        changes = f' size="{look.size:.1f}"' if look.size != style.fontSize else ""
        changes += f' color="{look.colour}"' if look.colour else ""
        if changes or look.font != style.fontName:
            text = f'<font name="{look.font}"{changes}>{text}</font>'
        parts.append(text)
    return "".join(parts)


class Lettering:
    """One document's font state: the GM's font for other scripts, and the text that no font can print."""

    def __init__(self, chosen_font: Path | None = None) -> None:
        self.chosen_font = chosen_font
        self.missing: dict[str, None] = {}

    def warnings(self) -> list[str]:
        if not self.missing:
            return []
        shown = ", ".join(map(quoted, list(self.missing)[:_REPORTED]))
        more = f" and {len(self.missing) - _REPORTED:,} more" if len(self.missing) > _REPORTED else ""
        return [
            f"No font on this computer can print {shown}{more}. Install one that can, or choose a fallback "
            "font. The Markdown and text exports keep everything."
        ]
