"""Flowables that are drawn rather than typeset."""

from math import ceil
from typing import Any

from reportlab.platypus import Flowable

from gmscreen import emblems
from gmscreen.documents.typesetting import fonts
from gmscreen.documents.typesetting.styles import ACCENT, HAIRLINE, INK, MUTED, TINT
from gmscreen.emblems import Emblem

ENDLESS = 10_000


class TickBoxes(Flowable):
    """Boxes to cross off, in fives so that they can be counted at a glance. They split by rows."""

    def __init__(self, total: int, ticked: int, side: float) -> None:
        super().__init__()
        self.total = total
        self.ticked = ticked
        self.side = side
        self.per_row = 5
        self.spaceAfter = side * 0.2

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.per_row = 5 * max(1, int(width / (self.side * 5.6)))
        self.width = width
        self.height = ceil(self.total / self.per_row) * self.side * 1.3
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        fitting = int(height / (self.side * 1.3)) * self.per_row
        if not 0 < fitting < self.total:
            return []
        return [
            TickBoxes(fitting, self.ticked, self.side),
            TickBoxes(self.total - fitting, self.ticked - fitting, self.side),
        ]

    def draw(self) -> None:
        self.canv.setLineWidth(0.5)
        for index in range(self.total):
            row, column = divmod(index, self.per_row)
            x, y = (column + column // 5 * 0.6) * self.side, self.height - (row * 1.3 + 1) * self.side
            self.canv.setStrokeColor(MUTED)
            self.canv.rect(x, y, self.side, self.side)
            if index < self.ticked:
                self.canv.setStrokeColor(INK)
                self.canv.lines([(x, y, x + self.side, y + self.side), (x, y + self.side, x + self.side, y)])


class DrawnEmblem(Flowable):
    """An emblem in white on its colour; or, with no `ground`, in ink alone."""

    def __init__(self, emblem: Emblem, side: float, ground: bool = True) -> None:
        super().__init__()
        self.emblem, self.ground, self.width, self.height, self.hAlign = emblem, ground, side, side, "CENTER"

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        canvas, side = self.canv, self.width
        if self.ground:
            canvas.setFillColorRGB(*self.emblem.colour)
            canvas.roundRect(0, 0, side, side, side * 0.16, stroke=0, fill=1)
        canvas.setFillColor("white" if self.ground else INK)
        canvas.translate(side * 0.1, side * 0.9)
        canvas.scale(side * 0.8 / emblems.BOX, -side * 0.8 / emblems.BOX)
        path = canvas.beginPath()
        for start, *steps in emblems.shapes(self.emblem.name):
            path.moveTo(*start)
            for step in steps:
                (path.curveTo if step[2:] else path.lineTo)(*step)
            path.close()
        canvas.drawPath(path, stroke=0, fill=1, fillMode=1)  # by winding, as in SVG


class Folded(Flowable):
    """A card with the same thing on both sides of a fold: the upper one is upside down."""

    def __init__(self, side: Flowable, width: float, height: float) -> None:
        super().__init__()
        self.side, self.width, self.height = side, width, height

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        width, _ = self.side.wrapOn(self.canv, self.width, self.height)
        self.canv.setStrokeColor(HAIRLINE)
        self.canv.setLineWidth(0.4)
        self.canv.line(0, self.height / 2, self.width, self.height / 2)
        for _ in range(2):
            self.side.drawOn(self.canv, (self.width - width) / 2, 0)
            self.canv.translate(self.width, self.height)
            self.canv.rotate(180)


class WritingLines(Flowable):
    def __init__(self, pitch: float, least: int = 1, most: int = 0) -> None:
        super().__init__()
        self.pitch = pitch
        self.least = least
        self.most = most

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        # A heading that keeps with these lines measures them on an endless page, and needs only the least.
        fitting = int(height / self.pitch) if height < ENDLESS else 0
        self.lines = max(self.least, min(self.most, fitting))
        self.width = width
        self.height = self.lines * self.pitch
        return self.width, self.height

    def draw(self) -> None:
        self.canv.setStrokeColor(HAIRLINE)
        self.canv.setLineWidth(0.5)
        self.canv.lines([(0, 1 + n * self.pitch, self.width, 1 + n * self.pitch) for n in range(self.lines)])


class TableStart(Flowable):
    """A spacer before a long table, so that its heading is kept with a few rows rather than all of them."""

    def __init__(self, room: float) -> None:
        super().__init__()
        self.room = room

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        # Only a heading measures it on a page that is more than endless.
        return width, self.room if height > ENDLESS else 0

    def draw(self) -> None:
        pass


class Inset(Flowable):
    """Part of a document that is quoted inside another: indented, with a bar down its side."""

    INDENT = 14

    def __init__(self, inner: Flowable, is_last: bool = False) -> None:
        super().__init__()
        self.inner = inner
        self.is_last = is_last
        self.keepWithNext = inner.getKeepWithNext() and not is_last  # type: ignore[no-untyped-call]

    def getSpaceAfter(self) -> float:
        return 10 if self.is_last else 0

    def _gaps(self) -> tuple[float, float]:
        """Return the space above and below, which is kept inside the flowable so the bar is unbroken."""
        return self.inner.getSpaceBefore(), 2 if self.is_last else self.inner.getSpaceAfter()

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        inner_width, inner_height = self.inner.wrapOn(self.canv, width - self.INDENT, height)
        self._spare = width - self.INDENT - inner_width
        self.width, self.height = width, inner_height + sum(self._gaps())
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        parts = self.inner.splitOn(self.canv, width - self.INDENT, height - sum(self._gaps()))
        return [Inset(part, self.is_last and part is parts[-1]) for part in parts]

    def draw(self) -> None:
        self.canv.setFillColor(ACCENT)
        self.canv.rect(0, 0, 1.6, self.height, stroke=0, fill=1)
        self.inner.drawOn(self.canv, self.INDENT, self._gaps()[1], self._spare)  # type: ignore[call-arg]


class ContentsLine(Flowable):
    """One line of the table of contents.

    Its page number is a form that the heading fills in when it is reached, so one pass is enough.
    """

    def __init__(self, title: Flowable, key: str) -> None:
        super().__init__()
        self.title = title
        self.key = key

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        self.height = self.title.wrap(width - 40, height)[1] + 3
        return self.width, self.height

    def draw(self) -> None:
        self.title.drawOn(self.canv, 0, 2)
        self.canv.setStrokeColor(HAIRLINE)
        self.canv.setLineWidth(0.25)
        self.canv.line(0, 0, self.width, 0)
        self.canv.linkRect("", self.key, (0, 0, self.width, self.height), relative=1, thickness=0)
        self.canv.saveState()
        self.canv.translate(self.width - 40, 4)
        self.canv.doForm(self.key)
        self.canv.restoreState()


class FormBoxes(Flowable):
    """Fields to fill in. They start empty, since a field can be given only the standard fonts' letters."""

    _LABEL, _LINE, _GAP = 11, 13, 8

    def __init__(self, boxes: tuple[tuple[str, str, int], ...]) -> None:
        super().__init__()
        self.boxes = boxes

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        self.height = self._LABEL + 7 + self._LINE * max(lines for _, _, lines in self.boxes) + self._GAP
        return self.width, self.height

    def draw(self) -> None:
        step = (self.width + self._GAP) / len(self.boxes)
        self.canv.setFont(fonts.LABEL, 8)
        self.canv.setFillColor(MUTED)
        for place, (name, label, lines) in enumerate(self.boxes):
            self.canv.drawString(place * step, self.height - 8, label)
            self.canv.acroForm.textfield(
                name=name, tooltip=label, x=round(place * step), y=self._GAP, relative=True,
                width=round(step) - self._GAP, height=round(self.height) - self._LABEL - self._GAP,
                fontSize=10, maxlen=0, fieldFlags="multiline" if lines > 1 else "",
                fillColor=TINT, borderColor=HAIRLINE, borderWidth=1, textColor=INK, forceBorder=True,
            )  # fmt: skip


class Landmark(Flowable):
    """A heading that the bookmarks and the contents point to. It joins `drawn` once it is on a page."""

    def __init__(self, title: Any, key: str, label: str, level: int, drawn: "list[Landmark]") -> None:
        super().__init__()
        self.key, self.label, self.level = key, label, level
        self._title, self._drawn = title, drawn
        self.style = title.style  # for its spacing, and to keep it with what follows

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = self._title.wrap(width, height)
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        parts = self._title.split(width, height)
        return (
            [Landmark(parts[0], self.key, self.label, self.level, self._drawn), *parts[1:]] if parts else []
        )

    def draw(self) -> None:
        self._title.drawOn(self.canv, 0, 0)
        self.canv.bookmarkPage(self.key, "XYZ", top=self.canv.absolutePosition(0, self.height + 20)[1])
        self._drawn.append(self)
