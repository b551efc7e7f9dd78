"""Blocks to ReportLab flowables."""

import io
import re
from collections.abc import Iterator
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, HRFlowable, Image, KeepTogether, PageBreak, Paragraph, Spacer, Table

from gmscreen.documents import blocks as b
from gmscreen.documents import fonts
from gmscreen.documents.drawn import ContentsLine, FormBoxes, TickBoxes, WritingLines
from gmscreen.documents.styles import ACCENT, HAIRLINE, INK, MUTED, TINT, styles_for

# ReportLab's time grows with the square of a paragraph's length, and of a table's.
_LONGEST_PARAGRAPH = 3_000
_LONGEST_TABLE = 200
_CELL_PADDING = 4


class Landmark(Paragraph):
    """A heading that the bookmarks and the contents point to."""

    key = ""
    label = ""
    level = 1


def _pieces(runs: tuple[b.Run, ...]) -> Iterator[list[b.Run]]:
    piece: list[b.Run] = []
    length = 0
    for run in runs:
        most = _LONGEST_PARAGRAPH
        parts = (
            [run.text]
            if len(run.text) <= most
            else re.findall(rf"(?s).{{1,{most}}}(?:\n|\Z)|.{{1,{most}}}\s|.{{1,{most}}}", run.text)
        )
        for part in parts:
            if piece and length + len(part) > most:
                yield piece
                piece = []
                length = 0
            piece.append(run._replace(text=part))
            length += len(part)
    yield piece


class Typesetter:
    def __init__(self, document: b.Document, lettering: fonts.Lettering, width: float, height: float) -> None:
        self.document = document
        self.lettering = lettering
        self.width = width
        self.height = height
        self.styles = styles_for(document.layout)
        self.size = self.styles["body"].fontSize
        self.on_card = document.layout.endswith(("cards", "postcard"))
        self._landmarks = 0
        self._headings = [
            block for block in document.blocks if isinstance(block, b.Heading) and block.level <= 2
        ]
        self._anchors = {one.anchor: f"heading{n}" for n, one in enumerate(self._headings, 1) if one.anchor}

    def markup(self, runs: list[b.Run], style: ParagraphStyle) -> str:
        parts = []
        for run in runs:
            font = style.fontName
            look = ""
            if run.aside:
                font = fonts.LABEL
                look = f' size="{style.fontSize * 0.7:.1f}" color="#{MUTED.hexval()[2:]}"'
            elif run.bold:
                font = fonts.BOLD_ITALIC if run.italic or font == fonts.ITALIC else fonts.BOLD
            elif run.italic:
                font = fonts.TEXT if font == fonts.ITALIC else fonts.ITALIC
            text = self.lettering.markup(run.text, font)
            if run.struck:
                text = f"<strike>{text}</strike>"
            if key := self._anchors.get(run.link):
                text = f'<a href="#{key}" color="#{ACCENT.hexval()[2:]}">{text}</a>'
            parts.append(
                text if font == style.fontName and not look else f'<font name="{font}"{look}>{text}</font>'
            )
        return "".join(parts)

    def text(self, text: b.Rich, style: str | ParagraphStyle, bullet: str = "") -> list[Flowable]:
        look = self.styles[style] if isinstance(style, str) else style
        pieces = enumerate(_pieces(b.runs_of(text)))
        return [
            Paragraph(self.markup(piece, look), look, bullet if bullet and not n else None)
            for n, piece in pieces
        ]

    def flowables(self, block: b.Block) -> list[Flowable]:
        match block:
            case b.Para(leads=True):
                return self.text(block.text, self.styles[block.style].clone("leading", keepWithNext=True))
            case b.Para(depth=0):
                return self.text(block.text, block.style)
            case b.Para():
                indent = self.size * 1.5 * min(block.depth, 6)
                style = self.styles[block.style].clone(
                    "item", leftIndent=indent, bulletIndent=indent - self.size * 1.3
                )
                return self.text(block.text, style, block.bullet)
            case b.Heading():
                return self._heading(block)
            case b.Masthead():
                return self._masthead(block)
            case b.Grid():
                return self._grid(block.rows, block.styled or block.rows)
            case b.IndexLine():
                style = self.styles["event"]
                return [
                    ContentsLine(
                        Paragraph(self.markup([b.Run(block.text)], style), style), self._anchors[block.anchor]
                    )
                ]
            case b.Figures():
                return self._figures(block)
            case b.Boxes():
                return [
                    *self.text(block.label, "small"),
                    TickBoxes(block.total, block.ticked, self.size * 0.9),
                ]
            case b.Picture():
                picture = self._image(block.data, self.width, self.height * 0.72)
                return [
                    picture,
                    Spacer(0, 3),
                    *self.text(block.caption, "caption"),
                    Spacer(0, self.size * 0.5),
                ]
            case b.FormRow():
                return [FormBoxes(block.boxes)]
            case b.Ruled():
                return [WritingLines(self.size * 1.75, block.lines, block.most)]
            case b.Group():
                return [
                    KeepTogether([flowable for inner in block.blocks for flowable in self.flowables(inner)])
                ]
            case b.Marker(kind="contents"):
                return self._contents()
            case b.Marker(kind="page") if not self.on_card:
                return [PageBreak()]
        return [HRFlowable("30%", 0.6, color=HAIRLINE, spaceBefore=self.size * 0.6, spaceAfter=self.size)]

    def _landmark(self, text: str, style: str, level: int, key: str) -> Landmark:
        look = self.styles[style]
        landmark = Landmark(self.markup([b.Run(text)], look), look)
        landmark.key = key
        landmark.label = " ".join(text.split())[:200]
        landmark.level = level
        return landmark

    def _heading(self, heading: b.Heading) -> list[Flowable]:
        style = f"h{min(heading.level, 3)}"
        if heading.level > 2:
            return self.text(heading.text, style)
        self._landmarks += 1
        first, *rest = _pieces(b.runs_of(heading.text))
        landmark = self._landmark(first[0].text, style, heading.level, f"heading{self._landmarks}")
        return [landmark, *(flowable for piece in rest for flowable in self.text(tuple(piece), "body"))]

    def _contents(self) -> list[Flowable]:
        lines: list[Flowable] = self.text("Contents", "h2")
        for number, heading in enumerate(self._headings, 1):
            style = self.styles["body" if heading.level == 1 else "event"]
            title = Paragraph(
                self.markup([b.Run(" ".join(heading.text.split())[:300], bold=heading.level == 1)], style),
                style,
            )
            lines.append(ContentsLine(title, f"heading{number}"))
        return lines

    def _image(self, data: bytes, width: float, height: float) -> Image:
        image = Image(io.BytesIO(data))
        scale = min(width / image.imageWidth, height / image.imageHeight, 1)
        image.drawWidth = image.imageWidth * scale
        image.drawHeight = image.imageHeight * scale
        return image

    def _masthead(self, head: b.Masthead) -> list[Flowable]:
        parts = self.text(head.kicker.upper(), "kicker") if head.kicker else []
        title = " ".join(head.title.split())
        parts.append(
            self._landmark(title, "title", 1, f"title{id(head)}") if title else WritingLines(self.size * 2.6)
        )
        parts += self.text(head.subtitle, "subtitle") if head.subtitle else []
        if head.portrait:
            side = self.size * (5.5 if self.on_card else 9)
            flush: list[Any] = [
                (f"{edge}PADDING", (0, 0), (-1, -1), 0) for edge in ("LEFT", "RIGHT", "TOP", "BOTTOM")
            ]
            flush += [
                ("FONTNAME", (0, 0), (-1, -1), fonts.LABEL),
                ("VALIGN", (0, 0), (-1, -1), "BOTTOM"),
                ("ALIGN", (1, 0), (1, 0), "RIGHT"),
            ]
            row = [parts, self._image(head.portrait, side, side)]
            parts = [Table([row], [self.width - side - 6, side + 6], style=flush, splitInRow=1)]
        after = self.size * (0.4 if self.on_card else 1)
        return [
            *parts,
            HRFlowable("100%", 1 if self.on_card else 1.6, color=ACCENT, spaceBefore=3, spaceAfter=after),
        ]

    def _column_widths(self, rows: tuple[tuple[str, ...], ...]) -> list[float]:
        """Short columns get all that they need, and the long ones share the rest."""
        size = self.styles["head"].fontSize
        wanted = [
            min(self.width, max(stringWidth(cell[:200], fonts.LABEL_BOLD, size) for cell in column))
            + 2 * _CELL_PADDING
            + 2
            for column in zip(*rows, strict=True)
        ]
        if sum(wanted) <= self.width:
            return [width * self.width / sum(wanted) for width in wanted]
        left = self.width
        widths = list(wanted)
        for done, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            widths[index] = min(wanted[index], left / (len(wanted) - done))
            left -= widths[index]
        return widths

    def _grid(
        self, rows: tuple[tuple[str, ...], ...], styled: tuple[tuple[b.Rich, ...], ...]
    ) -> list[Flowable]:
        if len(rows[0]) * self.size * 2.4 > self.width:  # too many columns to be read as a table
            return [line for row in rows for line in self.text(" · ".join(row), "body")]
        widths = self._column_widths(rows)
        padding = self.size * (0.17 if self.document.layout == "screen" else 0.28)
        style: list[Any] = [
            ("FONTNAME", (0, 0), (-1, -1), fonts.LABEL),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LINEBELOW", (0, 0), (-1, 0), 0.8, INK),
            ("LINEBELOW", (0, -1), (-1, -1), 0.5, HAIRLINE),
            (
                "ROWBACKGROUNDS",
                (0, 1),
                (-1, -1),
                (None, None if self.document.layout == "parchment" else TINT),
            ),
            *((f"{edge}PADDING", (0, 0), (-1, -1), _CELL_PADDING) for edge in ("LEFT", "RIGHT")),
            *((f"{edge}PADDING", (0, 0), (-1, -1), padding) for edge in ("TOP", "BOTTOM")),
        ]
        # ReportLab splits inside a row wherever it may, so it may only where a row could outgrow the page.
        tall = any(
            len(cell) + 40 * cell.count("\n") > 5 * width
            for row in rows
            for cell, width in zip(row, widths, strict=True)
        )
        tables: list[Flowable] = []
        for start in range(1, max(2, len(rows)), _LONGEST_TABLE):
            cells = [[self.text(cell, "head") for cell in rows[0]]]
            cells += [
                [self.text(cell, "cell") for cell in row] for row in styled[start : start + _LONGEST_TABLE]
            ]
            tables.append(
                Table(
                    cells,
                    widths,
                    style=style,
                    repeatRows=not tall,
                    splitInRow=tall,
                    spaceAfter=self.size * 0.7,
                )
            )
        return tables

    def _figures(self, figures: b.Figures) -> list[Flowable]:
        if not figures.pairs:
            return []
        look = "figure" if figures.large else "lesser figure"
        gap = Spacer(0, self.styles[look].leading)
        cells = [
            [*self.text(label, "caption"), *(self.text(value, look) if value else [gap])]
            for label, value in figures.pairs
        ]
        padding = self.size * (0.15 if self.on_card else 0.4)
        style: list[Any] = [
            ("FONTNAME", (0, 0), (-1, -1), fonts.LABEL),
            ("GRID", (0, 0), (-1, -1), 0.5, HAIRLINE),
            ("BACKGROUND", (0, 0), (-1, -1), TINT if figures.large else None),
            *((f"{edge}PADDING", (0, 0), (-1, -1), padding) for edge in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
        ]
        return [Table([cells], self.width / len(cells), style=style, spaceAfter=self.size * 0.45)]
