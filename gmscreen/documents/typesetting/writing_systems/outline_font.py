"""Outlines as Type 3 fonts, so that shaped text is stored once, and can be searched and copied."""

from typing import Any
from weakref import WeakKeyDictionary

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream
from reportlab.pdfbase.pdfmetrics import Font, registerFont

from gmscreen.documents.typesetting.writing_systems.shaping import EM, Outline

# A font has 256 codes, and a list in its map to Unicode may have 100 entries.
_PER_FONT = 99
# Poppler guesses a font's size from its first glyph, and copies text out of order if that isn't half an em.
_FIRST = Outline(" ", EM // 2, "", (0, 0, 0, 0))
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <FF> endcodespacerange
{count} beginbfchar
{entries}
endbfchar endcmap CMapName currentdict /CMap defineresource pop end end"""


class OutlineFonts:
    """The Type 3 fonts of one PDF. ReportLab calls `addObjects` on each of its `delayedFonts` as it saves."""

    def __init__(self) -> None:
        self._numbers: dict[Outline, int] = {}

    @classmethod
    def of(cls, canvas: Any) -> "OutlineFonts":
        if canvas not in _of_canvas:
            _of_canvas[canvas] = cls()
            registerFont(_Joiner(_of_canvas[canvas]))
            canvas.saveState()
            canvas.setFont(_FIRST_FONT, 1)
            canvas.restoreState()
        return _of_canvas[canvas]

    def showing(self, outline: Outline, size: float) -> str:
        """Return the PDF operators that show an outline, for use inside a text object."""
        font, code = divmod(self._numbers.setdefault(outline, len(self._numbers)), _PER_FONT)
        return f"/Outlines{font} {size:.2f} Tf <{code + 1:02X}> Tj"

    def addObjects(self, pdf: Any) -> None:
        outlines = list(self._numbers)
        for number, start in enumerate(range(0, len(outlines), _PER_FONT)):
            font = _font(pdf, dict(enumerate([_FIRST, *outlines[start : start + _PER_FONT]])))
            pdf.idToObject["BasicFonts"].dict[f"Outlines{number}"] = pdf.Reference(font)


_of_canvas: "WeakKeyDictionary[object, OutlineFonts]" = WeakKeyDictionary()
_FIRST_FONT = "Outlines0"


class _Joiner(Font):
    """A font that adds our outlines to a PDF's `delayedFonts`. ReportLab shows the PDF only to a font."""

    def __init__(self, outlines: OutlineFonts) -> None:
        super().__init__(_FIRST_FONT, "Helvetica", "WinAnsiEncoding")
        self._outlines = outlines

    def addObjects(self, doc: Any) -> None:
        doc.fontMapping[_FIRST_FONT] = f"/{_FIRST_FONT}"
        doc.delayedFonts.append(self._outlines)


def _drawing(outline: Outline) -> str:
    metrics = f"{outline.advance} 0 {' '.join(map(str, outline.box))} d1"
    return f"{metrics}\n{outline.path}\nf" if outline.path else metrics


def _font(pdf: Any, by_code: dict[int, Outline]) -> PDFDictionary:
    def stream(content: str) -> Any:
        return pdf.Reference(PDFStream(content=content))

    lefts, bottoms, rights, tops = zip(*(one.box for one in by_code.values()), strict=True)
    texts = (f"<{code:02X}> <{one.text.encode('utf-16-be').hex()}>" for code, one in by_code.items())
    names = (PDFName(f"g{code}") for code in by_code)
    return PDFDictionary(
        {
            "Type": PDFName("Font"),
            "Subtype": PDFName("Type3"),
            "FontBBox": PDFArray([min(lefts), min(bottoms), max(rights), max(tops)]),
            "FontMatrix": PDFArray([1 / EM, 0, 0, 1 / EM, 0, 0]),
            "FirstChar": 0,
            "LastChar": len(by_code) - 1,
            "Widths": PDFArray([one.advance for one in by_code.values()]),
            "Encoding": PDFDictionary({"Differences": PDFArray([0, *names])}),
            "CharProcs": PDFDictionary({f"g{code}": stream(_drawing(one)) for code, one in by_code.items()}),
            "ToUnicode": stream(_TO_UNICODE.format(count=len(by_code), entries="\n".join(texts))),
        }
    )
