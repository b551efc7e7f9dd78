"""A paragraph in any script. It stands in for ReportLab's, which sets letters only from left to right."""

from collections.abc import Sequence
from itertools import groupby

from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from gmscreen.documents.typesetting.fonts import Look
from gmscreen.documents.typesetting.styles import CELL
from gmscreen.documents.typesetting.writing_systems import direction, line_breaks
from gmscreen.documents.typesetting.writing_systems.clusters import Cluster, ShapedText
from gmscreen.documents.typesetting.writing_systems.outline_font import OutlineFonts

# Marks above and below the letters need more room between lines than Latin does.
_LEAST_LEADING = 1.42


class ShapedParagraph(Flowable):
    """With `broken_for`, the shaped texts are already the lines for that width."""

    def __init__(
        self,
        shaped_texts: Sequence[ShapedText],
        style: ParagraphStyle,
        bullet: ShapedText | None = None,
        broken_for: float | None = None,
    ) -> None:
        super().__init__()
        self.style = style
        self._shaped_texts = self._lines = shaped_texts
        self._bullet = bullet
        self._broken_for = broken_for
        self._leading = max(style.leading, style.fontSize * _LEAST_LEADING)

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if width != self._broken_for:
            room = width - self.style.leftIndent - self.style.rightIndent
            self._broken_for = width
            self._lines = [
                ShapedText(list(line), shaped_text.right_to_left)
                for shaped_text in self._shaped_texts
                for line in line_breaks.lines_of(shaped_text.clusters, room + 0.01)
            ]
        self.width, self.height = width, len(self._lines) * self._leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        fitting = int(height / self._leading)
        if fitting >= len(self._lines):
            return [self]
        if fitting < 2:
            return []
        return [
            ShapedParagraph(self._lines[:fitting], self.style, self._bullet, width),
            ShapedParagraph(self._lines[fitting:], self.style, None, width),
        ]

    def draw(self) -> None:
        style = self.style
        if style.backColor:
            edge = style.borderPadding
            assert isinstance(edge, int | float)
            across = self.width - style.leftIndent - style.rightIndent
            self.canv.setFillColor(style.backColor)
            self.canv.rect(style.leftIndent - edge, -edge, across + 2 * edge, self.height + 2 * edge, 0, 1)
        baseline = self.height - style.fontSize
        if self._bullet:
            self._draw_bullet(self._bullet.clusters, baseline)
        for line in self._lines:
            self._draw_line(line.clusters, self._left_of(line), baseline)
            baseline -= self._leading

    def _left_of(self, line: ShapedText) -> float:
        """Return the x position where a line starts. A right-to-left line has its indents swapped."""
        style = self.style
        spare = self.width - style.leftIndent - style.rightIndent - line_breaks.width_of(line.clusters)
        if style.alignment == TA_CENTER:
            return style.leftIndent + spare / 2
        if style.alignment == TA_RIGHT:
            return style.leftIndent + spare
        if style.name == CELL and len(self._lines) == 1:  # it lines up with the rest of its column
            return style.leftIndent
        return style.rightIndent + spare if line.right_to_left else style.leftIndent

    def _draw_bullet(self, bullet: list[Cluster], baseline: float) -> None:
        left = self.style.bulletIndent
        if self._lines[0].right_to_left:
            left = self.width - left - line_breaks.width_of(bullet)
            bullet = [one._replace(level=2 if one.text.isdigit() else 1) for one in bullet]
        self._draw_line(bullet, left, baseline)

    def _draw_line(self, clusters: list[Cluster], left: float, baseline: float) -> None:
        order = direction.left_to_right_order([cluster.level for cluster in clusters])
        stretches = groupby((clusters[place] for place in order), lambda one: (one.look, bool(one.outline)))
        for (look, _), own in stretches:
            stretch = list(own)
            right = left + line_breaks.width_of(stretch)
            self._draw_stretch(stretch, look, left, baseline)
            self._decorate(look, left, right, baseline)
            left = right

    def _draw_stretch(self, stretch: list[Cluster], look: Look, left: float, baseline: float) -> None:
        self.canv.setFillColor(look.colour or self.style.textColor)
        if outlines := [cluster.outline for cluster in stretch if cluster.outline]:
            fonts = OutlineFonts.of(self.canv)
            shown = " ".join(fonts.showing(outline, look.size) for outline in outlines)
            self.canv.addLiteral(f"q BT 1 0 0 1 {left:.2f} {baseline:.2f} Tm {shown} ET Q")
        else:
            self.canv.setFont(look.font, look.size)
            self.canv.drawString(left, baseline, "".join(cluster.text for cluster in stretch))

    def _decorate(self, look: Look, left: float, right: float, baseline: float) -> None:
        if look.struck:
            self.canv.rect(left, baseline + look.size * 0.25, right - left, look.size * 0.05, 0, 1)
        area = (left, baseline - look.size * 0.25, right, baseline + look.size)
        if look.link.startswith("#"):
            self.canv.linkRect("", look.link[1:], area, relative=1, thickness=0)
        elif look.link:
            self.canv.linkURL(look.link, area, relative=1)
