"""A handout in the player window, in its own type and on its own paper."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextOption

from gmscreen.documents.blocks import Block, Marker, Masthead
from gmscreen.documents.handout import markdown_blocks
from gmscreen.documents.html import Look
from gmscreen.ui import theme
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.paper_looks import LOOKS, font_of
from gmscreen.visibility.views import Paper


def _blocks(paper: Paper) -> Iterator[Block]:
    if not (paper.text.startswith("![](") and paper.text.endswith(")") and "\n" not in paper.text):
        yield Masthead(paper.title)  # a picture that stands alone needs none
    yield from markdown_blocks(paper.text, paper)
    if paper.style == "postcard":
        yield Marker("rule")
        yield from markdown_blocks(paper.back, paper)


class PaperView(BlockView):
    def __init__(self) -> None:
        super().__init__("Handout", spacing=14)
        self._style = ""

    def look(self) -> Look:
        own = LOOKS[self._style or "plain"]
        size = theme.font(self.scale * own.scale).pixelSize()
        return Look(own.ink, own.ink, own.paper, (own.paper, own.paper), size, 14)

    def show_paper(self, paper: Paper | None) -> None:
        if paper and paper.style != self._style:
            self._style, own, font = paper.style, LOOKS[paper.style], font_of(paper.style)
            frame = f"8px double {own.ink}" if own.is_framed else "none"
            self.setStyleSheet(
                f"QTextBrowser {{ background: {own.paper}; color: {own.ink}; border: {frame}; "
                f"font-family: '{font.family()}'; font-style: {'italic' if font.italic() else 'normal'} }}"
            )
            side = Qt.AlignmentFlag.AlignHCenter if own.is_centred else Qt.AlignmentFlag.AlignLeft
            self.document().setDefaultTextOption(QTextOption(side))
        self.show_blocks(_blocks(paper) if paper else ())
        self.setVisible(paper is not None)
