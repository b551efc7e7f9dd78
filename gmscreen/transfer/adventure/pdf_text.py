"""A PDF's text layer as Markdown: headings by their size, paragraphs by their spacing, and its pictures."""

import ctypes
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from math import hypot
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from gmrules.errors import UserError, quoted
from gmrules.random_tables import runs_in_words
from gmscreen.storage import pictures
from gmscreen.transfer.adventure.plain_text import with_tables
from gmscreen.transfer.wrapping import joined_words

MAX_PAGES = 1_000
_MARGIN = 0.09  # of a page's height, at its top and foot, where running heads stand
_LARGER = 1.12
_LEAST_PICTURE = 200  # pixels a side. Smaller ones are ornaments.
_MOST_PICTURES = 100
_MOST_SHAPES = 200  # on one page. A drawn map has thousands.
_LONGEST_FORM = 4  # pages
_STARTS_AN_ITEM = re.compile(r"[•◦▪●■‣·–-] |\d{1,3}(?: ?[-–] ?\d{1,3})?[.):]? +[A-Z0-9]|\d?[dD]\d+ +[A-Z]")


class Line(NamedTuple):
    text: str
    size: float
    is_bold: bool
    base: float  # as a share of the page's height, from its foot
    gap: float  # from the line before, in multiples of its size
    box: int = 0  # the number of the box that is drawn round it, if any


class PdfText(NamedTuple):
    markdown: str
    pictures: dict[str, bytes]  # by the address that the Markdown gives each
    warnings: list[str]


def _style(text: Any, index: int) -> tuple[float, bool]:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(100)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    size = raw.FPDFText_GetFontSize(text, index) * hypot(matrix.c, matrix.d)
    return round(size * 2) / 2, bool(re.search(b"(?i)bold|black|heavy", name.value))


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


def _boxes_of(page: Any) -> list[_Box]:
    """Return the bounds of each drawn shape that could frame a passage."""
    shapes = islice(page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES)
    return [
        _Box(left, bottom, right, top)
        for left, bottom, right, top in (shape.get_bounds() for shape in shapes)
        if right - left > page.get_width() / 5 and 12 < top - bottom < page.get_height() / 3
    ]


def _lines_of(page: Any) -> Iterator[Line]:
    boxes = _boxes_of(page)
    with closing(page.get_textpage()) as text:
        letters = "".join(
            chr(min(raw.FPDFText_GetUnicode(text, n), 0x10FFFF)) for n in range(text.count_chars())
        )
        before = 0.0
        for found in re.finditer(r"\S[^\r\n]*\S|\S", letters):
            (size, is_bold), (last_size, ends_bold) = (
                _style(text, found.start()),
                _style(text, found.end() - 1),
            )
            size, top, base = (
                min(size, last_size) or 1,
                *(text.get_charbox(n, loose=True)[1] for n in (found.start(), found.end() - 1)),
            )
            words = re.sub("[\x00-\x08\xad\ud800-\udfff\ufffe]", "", unicodedata.normalize("NFKC", found[0]))
            x, y = text.get_charbox(found.start())[:2]
            box = next((n for n, one in enumerate(boxes, 1) if one.holds(x, y)), 0)
            gap = (before - top) / size
            yield Line(words, size, is_bold and ends_bold, top / page.get_height(), gap, box)
            before = base


def _without_sidebars(lines: list[Line]) -> list[Line]:
    """Return the lines, forgetting each box that has a heading, since that is for the GM."""
    looks = Counter(box for box, _ in {(line.box, line.size) for line in lines})
    sidebars = {line.box for line in lines if line.is_bold or looks[line.box] > 1}
    return [line._replace(box=0) if line.box in sidebars else line for line in lines]


def _pictures_of(page: Any) -> Iterator[bytes]:
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if min(width, height) >= _LEAST_PICTURE and width * height <= pictures.MAX_PIXELS:
            with suppress(pypdfium2.PdfiumError, OSError):
                image.get_bitmap().to_pil().convert("RGB").save(out := io.BytesIO(), "JPEG", quality=90)
                yield out.getvalue()


def _running_heads(pages: Sequence[Sequence[Line]], body: float) -> set[Line]:
    """Return the lines in the top and bottom margins that are page numbers, or that several pages repeat."""

    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    marginal = [
        {one for one in page if not _MARGIN < one.base < 1 - _MARGIN and one.size < body * 1.3}
        for page in pages
    ]
    counts = Counter(words for page in marginal for words in set(map(shape, page)))
    least = min(3, max(2, len(pages)))
    return {one for page in marginal for one in page if counts[shape(one)] >= least or one.text.isdecimal()}


def _as_markdown(lines: Sequence[Line], body: float) -> Iterator[str]:
    sizes = sorted({line.size for line in lines if line.size >= body * _LARGER}, reverse=True)
    gaps = sorted(line.gap for line in lines if line.size == body and line.gap > 0.5) or [1.2]
    usual, widths = gaps[len(gaps) // 3], sorted(len(line.text) for line in lines if line.size == body)
    block, before, level_before = "", None, 0

    def finished() -> str:
        is_prose = re.fullmatch(r'[“"]?[^\W\d].*[.!?…”"]', block)
        return f"> {block}" if before and before.box and is_prose else block

    for line in lines:
        is_short = len(line.text) < 70 and line.text[-1] not in ".,;" and re.search(r"[^\W\d]{2}", line.text)
        is_apart = (
            not before
            or line.box != before.box
            or line.gap > usual * 1.15
            or (line.gap < 0 and not line.text[0].islower() and block[-1:] in '.!?”"')
        )
        level = min(sizes.index(line.size) + 1, 4) if line.size in sizes and is_short else 0
        if not level and line.is_bold and is_short and is_apart and not re.match(r"\d?[dD]\d", line.text):
            level = min(len(sizes) + 1, 5)
        has_ended = (
            before and len(before.text) < widths[len(widths) // 2] * 0.7 and not line.text[0].islower()
        )
        if level and level == level_before and 0 < line.gap < 1.5:
            block = joined_words(block, line.text)
        elif level or level_before or is_apart or line.text.startswith("!["):
            yield from (finished(), "")
            block = f"{'#' * level} {line.text}".strip()
        elif has_ended or _STARTS_AN_ITEM.match(line.text):
            yield finished()
            block = line.text
        else:
            block = joined_words(block, line.text)
        before, level_before = line, level
    yield finished()


def _open(data: bytes, name: str) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError(
                f"{name} is locked with a password. Save an unlocked copy, and import that."
            ) from None
        raise UserError(f"{name} can't be read as a PDF. It may be damaged.") from None


def is_a_short_form(path: Path) -> bool:
    """Return whether a PDF has fields to fill in, and too few pages for an adventure with a sheet in it."""
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            return bool(document.get_formtype() != raw.FORMTYPE_NONE and len(document) <= _LONGEST_FORM)
    except (pypdfium2.PdfiumError, OSError):
        return False


def read_pdf(data: bytes, name: str, progress: Callable[[float], None]) -> PdfText:
    pages: list[list[Line]] = []
    shown: list[list[bytes]] = []
    with closing(_open(data, name)) as document:
        if len(document) > MAX_PAGES:
            raise UserError(f"{name} has {len(document):,} pages, and an import takes up to {MAX_PAGES:,}.")
        for number in range(len(document)):
            progress(number / len(document))
            with closing(document[number]) as page:
                pages.append(_without_sidebars([line for line in _lines_of(page) if line.text.strip()]))
                shown.append(
                    list(_pictures_of(page)) if any(pages) and sum(map(len, shown)) < _MOST_PICTURES else []
                )
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    if sizes.total() < 10 * len(pages):
        raise UserError(
            f"{name} has no text in it, so it may be a scan. Run it through text recognition first."
        )
    [(body, _)] = sizes.most_common(1)
    heads, uses, lines, found = (
        _running_heads(pages, body),
        Counter(one for own in shown for one in own),
        list[Line](),
        dict[str, bytes](),
    )
    for page, own in zip(pages, shown, strict=True):
        lines += (line for line in page if line not in heads)
        for picture in (one for one in own if uses[one] < 3):  # one on every page is the paper's texture
            found[address := f"picture-{len(found) + 1}.jpg"] = picture
            lines.append(Line(f"![]({address})", body, False, 0, 9))
    left_out = (line.text for page in pages for line in page if line in heads)
    dropped = dict.fromkeys(re.sub(r"\d+", "…", text) for text in left_out if not text.isdecimal())
    empty = [number for number, page in enumerate(pages, 1) if not page]
    warnings = [f"Left out as running heads: {', '.join(map(quoted, dropped))}."] if dropped else []
    warnings += [f"These pages have no text, and may be scans: {runs_in_words(empty)}."] if empty else []
    if sum(map(len, shown)) >= _MOST_PICTURES:
        warnings.append(f"Only the first {_MOST_PICTURES} pictures or so were taken.")
    return PdfText("\n".join(with_tables(list(_as_markdown(lines, body)))), found, warnings)
