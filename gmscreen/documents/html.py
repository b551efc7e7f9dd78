"""Blocks as HTML, for the window and for mail. All text is escaped here."""

import base64
import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from gmrules.matching import words_of
from gmrules.text import joined
from gmscreen.documents import blocks as b
from gmscreen.storage.pictures import stored_format

_SHORT_CELL = 15
_PAGE_WIDTH = 680  # pixels
_WEB_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    f"<style>body {{ max-width:{_PAGE_WIDTH}px; margin:auto; padding:14px; font-family:Georgia, serif; "
    "line-height:1.45; overflow-wrap:break-word; color:#222; background:#fff }</style>"
)
_HEADING_SCALES = (1.6, 1.35, 1.15, 1)


class Look(NamedTuple):
    """The colours and sizes of some HTML. The defaults suit a mail."""

    accent: str = "#7a2e1d"
    muted: str = "#666666"
    tint: str = "#f4eee4"
    stripes: tuple[str, str] = ("#ffffff", "#f3f3f3")
    size: int = 15  # of the text, in pixels
    spacing: int = 10


def escaped(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def anchor_of(heading: str) -> str:
    return "-".join(words_of(heading))


class Html:
    """The HTML of some blocks. Each picture and link is listed, and is addressed by its place in its list."""

    def __init__(self, blocks: Iterable[b.Block], look: Look, picture_address: str = "picture:{}") -> None:
        self._look, self._picture_address = look, picture_address
        self.pictures: list[bytes] = []
        self.links: list[str] = []
        self.text = f'<body style="font-size:{look.size}px">{self._blocks(blocks)}</body>'

    def _blocks(self, blocks: Iterable[b.Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _run(self, run: b.Run) -> str:
        html = escaped(run.text)
        for tag, is_wanted in (("b", run.bold), ("i", run.italic), ("s", run.struck)):
            html = f"<{tag}>{html}</{tag}>" if is_wanted else html
        if run.link:
            self.links.append(run.link)
            plain = "" if run.text[1:] else "text-decoration:none;"  # a tick box, or a clock's segment
            return f'<a href="link:{len(self.links) - 1}" style="{plain}color:{self._look.accent}">{html}</a>'
        if run.address:
            return f'<a href="{escape(run.address)}" style="color:{self._look.accent}">{html}</a>'
        return f'<span style="color:{self._look.muted}">{html}</span>' if run.aside else html

    def runs(self, text: b.Rich) -> str:
        return "".join(map(self._run, b.runs_of(text)))

    def _heading(self, text: str, level: int) -> str:
        look = self._look
        size = round(look.size * _HEADING_SCALES[level])
        style = f"font-size:{size}px; color:{look.accent}; margin:{look.spacing}px 0"
        return f'<p style="{style}"><a name="{anchor_of(text)}"></a><b>{escaped(text)}</b></p>'

    def _paragraph(self, block: b.Para) -> str:
        look, text = self._look, f"{escaped(block.bullet)} {self.runs(block.text)}".strip()
        if block.style == "summary":
            return (
                f'<table width="100%" cellpadding="6" cellspacing="0" bgcolor="{look.tint}" '
                f'style="margin:{look.spacing}px 0"><tr><td>{text}</td></tr></table>'
            )
        if block.style == "stats":
            return (
                f'<table width="100%" cellpadding="5" cellspacing="0" border="1" '
                f'style="margin:{look.spacing}px 0; border-collapse:collapse; border-color:{look.muted}">'
                f"<tr><td>{text}</td></tr></table>"
            )
        indent = 18 * (block.depth + (block.style == "quote"))
        return f'<p style="margin:0 0 {look.spacing}px {indent}px">{text}</p>'

    def _cell(self, cell: b.Rich, is_heading: bool, is_wide: bool) -> str:
        runs = tuple(run._replace(bold=run.bold or is_heading) for run in b.runs_of(cell))
        width = ' width="32%"' if is_wide else ""
        return f"<td{width}>{self.runs(runs)}</td>"

    def _table(self, block: b.Grid) -> str:
        # Left to itself, Qt squeezes a column of labels beside columns of short marks.
        widths = [max(map(len, column)) for column in zip(*block.rows[1:], strict=False)]
        has_labels = len(widths) > 2 and max(widths[1:]) < _SHORT_CELL <= widths[0]
        rows = []
        for y, row in enumerate(block.styled or block.rows):
            cells = "".join(self._cell(cell, not y, has_labels and not x) for x, cell in enumerate(row))
            colour = self._look.tint if y and y == block.marked else self._look.stripes[y % 2]
            rows.append(f'<tr bgcolor="{colour}">{cells}</tr>')
        shape = 'width="100%" cellpadding="4" cellspacing="0" style="margin-bottom:8px"'
        return f"<table {shape}>{''.join(rows)}</table>"

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Masthead():
                return self._heading(joined(": ", block.title, block.kicker), 0)
            case b.Heading():
                return self._heading(block.text, min(block.level, 3))
            case b.Para():
                return self._paragraph(block)
            case b.Grid():
                return self._table(block)
            case b.Ornament():
                return "".join(map(self._block, filter(None, (block.in_words, block.draw()))))
            case b.Picture():
                self.pictures.append(block.data)
                address = self._picture_address.format(len(self.pictures) - 1)
                width = f"width:{round(block.share * _PAGE_WIDTH)}px; " if block.share else ""
                image = f'<img src="{address}" alt="{escape(block.caption)}" style="{width}max-width:100%">'
                return f'<p align="center">{image}<br>{escaped(block.caption)}</p>'
            case b.Figures():
                return self._paragraph(b.Para(" · ".join(f"{label} {value}" for label, value in block.pairs)))
            case b.Boxes():
                return self._paragraph(b.Para(block.label))
            case b.Tent():
                return self._block(block.head)
            case b.Group(kind="inset"):
                edge = f"border-left:3px solid {self._look.accent}; padding-left:10px"
                return f'<div style="{edge}">{self._blocks(block.blocks)}</div>'
            case b.Group():
                return self._blocks(block.blocks)
        return "<hr>" if isinstance(block, b.Marker) else ""


def markdown_html(markdown: str, look: Look) -> str:
    from gmscreen.documents.markdown import styled

    return Html((), look).runs(styled(markdown))


def as_web_page(document: b.Document) -> str:
    """Return a document as HTML that needs no other file, such as to paste into webmail."""
    html = Html(document.stamped_blocks, Look(size=17))
    inline = [
        f"data:image/{stored_format(data)};base64,{base64.b64encode(data).decode()}" for data in html.pictures
    ]
    body = re.sub(r'<img src="picture:(\d+)', lambda found: f'<img src="{inline[int(found[1])]}', html.text)
    head = f"<head>{_WEB_HEAD}<title>{escape(document.title)}</title></head>"
    return f"<!doctype html><html>{head}{body}</html>"
