"""The documents' blocks, on screen. All text is escaped here, and nothing is ever loaded from outside."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser

from gmrules.matching import words_of
from gmscreen.documents import blocks as b
from gmscreen.ui import theme

_SHORT_CELL = 15


def escaped(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def _anchor(heading: str) -> str:
    return "-".join(words_of(heading))


def runs_html(text: b.Rich, links: list[str] | None = None) -> str:
    """With `links`, each run's link is added to that list, and its place there is the address."""
    colours = theme.current.colours
    parts = []
    for run in b.runs_of(text):
        style = ""
        if run.bold:
            style += "font-weight:bold;"
        if run.italic:
            style += "font-style:italic;"
        if run.aside:
            style += f"color:{colours.muted};"
        if run.struck:
            style += "text-decoration:line-through;"
        if run.link and links is not None:
            plain = "" if run.text[1:] else "text-decoration:none;"  # a tick box, or a clock's segment
            style += f"{plain}color:{colours.accent}"
            parts.append(f'<a href="link:{len(links)}" style="{style}">{escaped(run.text)}</a>')
            links.append(run.link)
        else:
            parts.append(f'<span style="{style}">{escaped(run.text)}</span>' if style else escaped(run.text))
    return "".join(parts)


class BlockView(QTextBrowser):
    link_clicked = Signal(str)
    link_hovered = Signal(str)  # empty when the pointer leaves one

    def __init__(self, name: str, scale: float = 1, spacing: int = 6) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)
        self.scale = scale
        self._spacing = spacing
        self._pictures: list[bytes] = []
        self._shown: object = None
        self._links: list[str] = []
        self.anchorClicked.connect(lambda url: self.link_clicked.emit(self._link_at(url)))
        self.highlighted.connect(lambda url: self.link_hovered.emit(self._link_at(url)))

    def _link_at(self, url: QUrl) -> str:
        return self._links[int(url.path())] if url.path().isdecimal() else ""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        image = QImage.fromData(self._pictures[int(QUrl(name).path())])
        room = self.viewport().size() * 0.85
        if image.width() <= room.width() and image.height() <= room.height():
            return image
        return image.scaled(
            room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )

    def show_blocks(self, blocks: Iterable[b.Block]) -> None:
        listed = tuple(blocks)
        if (state := (listed, self.scale, theme.current.colours, theme.current.zoom)) != self._shown:
            if self._pictures:
                self.clear()  # forgets the pictures that it has loaded
            self._shown = state
            self._pictures, self._links = [], []
            size = theme.font(self.scale).pixelSize()
            self.setHtml(f'<body style="font-size:{size}px">{"".join(map(self._html, listed))}</body>')

    def _heading(self, text: str, scale: float) -> str:
        style = (
            f"font-size:{theme.font(self.scale * scale).pixelSize()}px; color:{theme.current.colours.accent}"
        )
        anchor = f'<a name="{_anchor(text)}"></a>'
        return f'<p style="{style}; font-weight:bold; margin:{self._spacing}px 0">{anchor}{escaped(text)}</p>'

    def _cell(self, cell: b.Rich, is_heading: bool, is_wide: bool) -> str:
        runs = tuple(run._replace(bold=run.bold or is_heading) for run in b.runs_of(cell))
        width = ' width="32%"' if is_wide else ""
        return f"<td{width}>{runs_html(runs, self._links)}</td>"

    def go_to_heading(self, text: str) -> None:
        self.scrollToAnchor(_anchor(text))

    def _html(self, block: b.Block) -> str:
        match block:
            case b.Masthead():
                return self._heading(block.title, 1.6)
            case b.Heading():
                return self._heading(block.text, (1.35, 1.15, 1)[min(block.level, 3) - 1])
            case b.Para():
                indent = 18 * block.depth
                if block.style == "quote":
                    indent += 18
                text = f"{escaped(block.bullet)} {runs_html(block.text, self._links)}".strip()
                if block.style == "summary":
                    return (
                        f'<table width="100%" cellpadding="6" cellspacing="0" '
                        f'bgcolor="{theme.current.colours.tint}" '
                        f'style="margin:{self._spacing}px 0"><tr><td>{text}</td></tr></table>'
                    )
                return f'<p style="margin:0 0 {self._spacing}px {indent}px">{text}</p>'
            case b.Grid():
                # Left to itself, Qt squeezes a column of labels beside columns of short marks.
                widths = [max(map(len, column)) for column in zip(*block.rows[1:], strict=False)]
                has_labels = len(widths) > 2 and max(widths[1:]) < _SHORT_CELL <= widths[0]
                rows = (
                    f'<tr bgcolor="{theme.current.colours.window if y % 2 else theme.current.colours.base}">'
                    + "".join(self._cell(cell, not y, has_labels and not x) for x, cell in enumerate(row))
                    + "</tr>"
                    for y, row in enumerate(block.styled or block.rows)
                )
                return (
                    '<table width="100%" cellpadding="4" cellspacing="0" '
                    f'style="margin-bottom:8px">{"".join(rows)}</table>'
                )
            case b.Picture():
                self._pictures.append(block.data)
                return (
                    '<p align="center"><img '
                    f'src="picture:{len(self._pictures) - 1}"><br>{escaped(block.caption)}</p>'
                )
            case b.Figures():
                return self._html(b.Para(" · ".join(f"{label} {value}" for label, value in block.pairs)))
            case b.Boxes():
                return self._html(b.Para(block.label))
            case b.Group():
                return "".join(map(self._html, block.blocks))
        return "<hr>" if isinstance(block, b.Marker) else ""
