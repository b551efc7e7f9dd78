"""Finding a font that has a letter: the GM's choice, then ours, then any on the computer."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from gmrules import UserError
from gmscreen.documents.typesetting.writing_systems.shaping import Typeface, typefaces_in
from gmscreen.paths import resource

_SHIPPED = ("NotoSerifHebrew", "NotoNaskhArabic", "NotoSerifDevanagari")
_SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
_NOT_FOR_TEXT = re.compile("bold|italic|oblique|light|thin|black|medium|condensed|mono|unifont|fallback")
# Each system's usual fonts for Chinese, Japanese, Korean, Thai and the scripts of India.
_USUAL = re.compile(
    "cjk|sourcehan|wqy|msyh|msjh|yugoth|malgun|nirmala|leelaw|pingfang|hiragino|songti|thonburi"
)


def font_folders(platform: str) -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local")
        return [Path(os.environ.get("WINDIR") or "C:/Windows", "Fonts"), own / "Microsoft/Windows/Fonts"]
    if platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    own = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [*(Path(folder, "fonts") for folder in shared if folder), own / "fonts", home / ".fonts"]


def chosen_typefaces(path: Path) -> tuple[Typeface, ...]:
    if not (faces := typefaces_in(path)):
        raise UserError(f"{path} can't be used as a font. Choose a .ttf, .otf or .ttc file.")
    if not faces[0].may_be_embedded:
        raise UserError(f"{path} can't be used as a font: its licence forbids putting it in a PDF.")
    return faces


class FontSearch:
    """One document's search for fonts, which prefers the fonts that the document has already used."""

    def __init__(self, chosen: Path | None = None) -> None:
        self._in_use = [*chosen_typefaces(chosen)] if chosen else []
        for name in _SHIPPED:
            self._in_use += typefaces_in(resource("fonts", f"{name}-Regular.ttf"))
        self._found: dict[str, Typeface | None] = {}
        self._ranked: dict[str, list[Path]] = {}

    def typeface_for(self, letter: str) -> Typeface | None:
        if letter not in self._found:
            face = next((face for face in self._in_use if face.has(letter)), None)
            if face is None and (face := next(self._installed_with(letter), None)):
                self._in_use.append(face)
            self._found[letter] = face
        return self._found[letter]

    @cached_property
    def _installed(self) -> list[Path]:
        """The computer's font files, except macOS's Last Resort, which draws every letter as a box."""
        return [
            Path(folder, name)
            for root in font_folders(sys.platform)
            for folder, _, names in os.walk(root)
            for name in names
            if name.lower().endswith(_SUFFIXES) and "lastresort" not in name.lower()
        ]

    def _installed_with(self, letter: str) -> Iterator[Typeface]:
        if unicodedata.category(letter) == "Co":  # a private code means something else in every font
            return
        script = unicodedata.name(letter, "unnamed").split()[0].lower()

        def rank(path: Path) -> tuple[bool, bool, bool, bool, Path]:
            name = path.stem.lower()
            unsuited = bool(_NOT_FOR_TEXT.search(name))
            return unsuited, script not in name, not _USUAL.search(name), "serif" not in name, path

        if script not in self._ranked:
            self._ranked[script] = sorted(self._installed, key=rank)
        for path in self._ranked[script]:
            yield from (face for face in typefaces_in(path) if face.has(letter) and face.may_be_embedded)
