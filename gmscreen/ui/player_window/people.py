"""The turn order, or whoever is in the scene, as cards that can be read from across a room."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gmrules.character import STATE_MARKS
from gmrules.text import joined
from gmscreen.ui import theme
from gmscreen.ui.widgets.labels import elided
from gmscreen.ui.widgets.portraits import emblem_picture, square
from gmscreen.visibility.views import Combatant

_MOST_SHOWN = 24
_CARD_SHAPE = 5  # times as wide as it is tall, at least
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def state_words(person: Combatant) -> str:
    health = (
        f"{STATE_MARKS[person.health]} {person.health}" if person.health in STATE_MARKS else person.health
    )
    return joined(" · ", joined(", ", health, person.conditions), person.band)


def _initial(name: str) -> str:
    """Return the initial to show in place of a portrait, or the number for a member of a group."""
    words = name.removeprefix("The ").split() or [""]
    return words[-1][-2:] if words[-1].isdecimal() else words[0][:1].upper()


def sized_font(pixels: float, bold: bool = False) -> QFont:
    font = QFont(theme.font(bold=bold))
    font.setPixelSize(max(8, round(pixels)))
    return font


_square = lru_cache(maxsize=_MOST_SHOWN)(square)


class People(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Who is here")
        self.people: Sequence[Combatant] = ()

    def show_people(self, people: Sequence[Combatant]) -> None:
        """Show a card for each person, or in a crowd only for whoever has the turn and those who follow."""
        if len(people) > _MOST_SHOWN:
            up = next((place for place, person in enumerate(people) if person.has_turn), 0)
            people = [*people[up:], *people[:up]][:_MOST_SHOWN]
        self.people = people
        lines = (
            joined(
                ", ",
                one.name,
                state_words(one),
                "up now" if one.has_turn else "",
                "pictured" if one.portrait else "",
            )
            for one in people
        )
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def _card_height(self, columns: int) -> float:
        return min(self.height() / ceil(len(self.people) / columns), self.width() / columns / _CARD_SHAPE)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.people:
            return
        columns = max((1, 2, 3), key=self._card_height)
        rows = ceil(len(self.people) / columns)
        width, height = self.width() / columns, self._card_height(columns)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, person in enumerate(self.people):
                column, row = divmod(place, rows)
                gap = height * 0.05
                box = QRectF(column * width, row * height, width, height).adjusted(gap, gap, -gap, -gap)
                self._paint_card(painter, box, person)

    def _paint_card(self, painter: QPainter, box: QRectF, person: Combatant) -> None:
        colours, unit = theme.current.colours, box.height()
        painter.setPen(QPen(QColor(colours.accent), unit * 0.05) if person.has_turn else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.tint if person.has_turn else colours.raised))
        painter.drawRoundedRect(box, unit * 0.12, unit * 0.12)
        self._paint_face(
            painter, QRectF(box.left() + unit * 0.1, box.top() + unit * 0.1, unit * 0.8, unit * 0.8), person
        )
        words = box.adjusted(unit * 1.1, 0, -unit * 0.15, 0)
        name = f"▶ {person.name}" if person.has_turn else person.name
        lines = (
            (name, 0.06, 0.38, colours.muted if person.health in STATE_MARKS else colours.text),
            (
                state_words(person),
                0.55,
                0.28,
                colours.fault if person.health in ("down", "dead", "badly hurt") else colours.muted,
            ),
        )
        for text, top, size, colour in lines:
            painter.setFont(sized_font(unit * size, bold=text is name))
            painter.setPen(QColor(colour))
            fitting = elided(painter.fontMetrics(), " ".join(text.split()), int(words.width()))
            painter.drawText(
                QRectF(words.left(), box.top() + unit * top, words.width(), unit * size * 1.35),
                _LEFT,
                fitting,
            )

    def _paint_face(self, painter: QPainter, box: QRectF, person: Combatant) -> None:
        """Paint a face or an initial: round for the party and square for others, so sides need no colour."""
        colours = theme.current.colours
        outline = QPainterPath()
        radius = box.height() * (0.5 if person.party else 0.1)
        outline.addRoundedRect(box, radius, radius)
        painter.fillPath(outline, QColor(colours.base))
        side = ceil(box.height() * self.devicePixelRatioF())
        if (
            picture := _square(person.portrait, side)
            if person.portrait
            else person.emblem and emblem_picture(person.emblem, side)
        ):
            painter.setClipPath(outline)
            painter.drawPixmap(box, picture, picture.rect())
            painter.setClipping(False)
        else:
            painter.setFont(sized_font(box.height() * 0.5, bold=True))
            painter.setPen(QColor(colours.accent if person.party else colours.muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _initial(person.name))
        painter.strokePath(
            outline, QPen(QColor(colours.accent if person.party else colours.edge), box.height() * 0.04)
        )
