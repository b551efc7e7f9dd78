"""Users' text as safe ReportLab markup, in fonts that have its letters. All escaping happens here."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from gmrules import UserError
from gmrules.errors import quoted
from gmscreen.paths import resource

TEXT, ITALIC, BOLD, BOLD_ITALIC = (f"Alegreya-{face}" for face in ("Regular", "Italic", "Bold", "BoldItalic"))
DISPLAY = "AlegreyaSC-Bold"
LABEL = "Inter-Regular"
LABEL_BOLD = "Inter-Bold"
# Noto Serif has all of Latin, Greek and Cyrillic; Inter has arrows and signs.
_FALLBACKS = ("NotoSerif-Regular", LABEL)
_MISSING = "\ufffd"
_UNPRINTED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
# ReportLab sets letters one after another, left to right, which these scripts don't allow.
_NEEDS_SHAPING = re.compile(
    "[\u0590-\u08ff\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]"
)
_REPORTED = 8


@cache
def load(name: str, path: Path | None = None) -> frozenset[str]:
    """Registers a font, and returns the characters that it has."""
    font = TTFont(name, str(path or resource("fonts", f"{name}.ttf")))
    pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(name, name, name, name, name)
    return frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph) | {"\n"}


def load_chosen(path: Path) -> str:
    name = f"Chosen-{abs(hash(path))}"
    try:
        load(name, path)
    except Exception as error:  # the font parser fails in many ways on a file that isn't a font
        raise UserError(
            f"{path} can't be used as a font ({error}). Choose a TrueType file: .ttf or .ttc."
        ) from None
    return name


class Lettering:
    """Turns text into markup, and keeps a list of the text that it could not set properly."""

    def __init__(self, chosen_font: Path | None = None) -> None:
        self._chosen = [(load_chosen(chosen_font), chosen_font)] if chosen_font else []
        self._no_glyph: dict[str, None] = {}
        self._no_shaping: dict[str, None] = {}

    def markup(self, text: str, font: str) -> str:
        """For a paragraph, or a part of one, that is set in `font`."""
        text = _UNPRINTED.sub("", text.replace("\t", "    "))
        if not text.isascii():
            text = unicodedata.normalize("NFC", re.sub("[\u2028\u2029]", "\n", text))
        if load(font).issuperset(text):
            return escape(text).replace("\n", "<br/>")
        parts = []
        for found, letters in groupby(text, lambda letter: self._font_for(letter, font)):
            run = "".join(letters)
            if _NEEDS_SHAPING.search(run):
                self._no_shaping[run] = None
            elif found is None:
                self._no_glyph[run] = None
            if found is None:
                found = _FALLBACKS[0]
                run = _MISSING * len(run)
            run = escape(run).replace("\n", "<br/>")
            parts.append(run if found == font else f'<font name="{found}">{run}</font>')
        return "".join(parts)

    def _font_for(self, letter: str, font: str) -> str | None:
        own = next((name for name in (font, *_FALLBACKS) if letter in load(name)), None)
        return own or next((name for name, path in self._chosen if letter in load(name, path)), None)

    def warnings(self) -> list[str]:
        def some(texts: dict[str, None]) -> str:
            shown = ", ".join(map(quoted, list(texts)[:_REPORTED]))
            return f"{shown} and more" if len(texts) > _REPORTED else shown

        found = []
        if self._no_glyph:
            found.append(
                f"No font has the letters of {some(self._no_glyph)}. Choose a fallback font that does."
            )
        if self._no_shaping:
            found.append(
                f"{some(self._no_shaping)} can't be printed properly: right-to-left and joined scripts "
                "come out in the wrong order or shape. The Markdown and text exports keep them."
            )
        return found
