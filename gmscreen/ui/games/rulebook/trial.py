"""Two trial characters: each outcome's chance, and how it moves as a stat changes."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from gmrules import UserError
from gmrules.character import Fighter
from gmrules.ids import CharacterId
from gmrules.rulebook import situations
from gmrules.rulebook.game import RulebookGame, rules_of
from gmrules.rulebook.moves import Situation
from gmrules.rulebook.sheet import RulebookSheet
from gmscreen.ui import theme
from gmscreen.ui.games.rulebook.move_odds import Chances, MoveOdds, OutcomeTable
from gmscreen.ui.games.rulebook.move_picker import MovePicker
from gmscreen.ui.widgets.inputs import Choice, NumberBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row

_MOST_POINTS = 21
_STATS_A_ROW = 6
_TRIAL_ENTRIES = 3  # the first of each list that the rulebook knows
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class Chart(QWidget):
    """A chart with a line for each outcome, named at its end."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chances as the stat changes")
        self.setMinimumHeight(theme.scaled(170))
        self.values: list[int] = []
        self.lines: dict[str, list[float]] = {}

    def show_lines(self, values: list[int], lines: dict[str, list[float]]) -> None:
        self.values, self.lines = values, lines
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if len(self.values) < 2:
            return
        colours, line = theme.current.colours, self.fontMetrics().height()
        area = self.rect().adjusted(theme.scaled(42), line, -theme.scaled(110), -line - 6)

        def at(place: int, chance: float) -> QPointF:
            return QPointF(
                area.left() + area.width() * place / (len(self.values) - 1),
                area.bottom() - area.height() * chance,
            )

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share in (0, 0.5, 1):
                painter.setPen(QColor(colours.line))
                painter.drawLine(at(0, share), at(len(self.values) - 1, share))
                painter.setPen(QColor(colours.muted))
                painter.drawText(QPointF(2, at(0, share).y() + 4), f"{share:.0%}")
            for place in range(0, len(self.values), 1 + len(self.values) // 12):
                painter.drawText(at(place, 0) + QPointF(-4, line + 2), str(self.values[place]))
            lowest = float(area.bottom() + line)
            for number, (title, chances) in sorted(
                enumerate(self.lines.items()), key=lambda one: one[1][1][-1]
            ):
                painter.setPen(
                    QPen(
                        QColor((colours.accent, colours.text, colours.muted)[number % 3]),
                        2,
                        _DASHES[number % 4],
                    )
                )
                painter.drawPolyline([at(place, chance) for place, chance in enumerate(chances)])
                end = at(len(chances) - 1, chances[-1])
                lowest = min(end.y(), lowest - line)  # so that no two names overlap
                painter.drawText(QPointF(end.x() + 6, lowest + 4), title)


class Trial(QWidget):
    """A trial of a rulebook's moves. It keeps the settings of `before`, the trial of the previous text."""

    def __init__(self, game: RulebookGame, before: "Trial | None") -> None:
        super().__init__()
        self._rules = rules_of(game)
        book = self._rules.sheets.book
        self.stats: dict[tuple[str, str], NumberBox] = {}
        boxes = QGridLayout()
        for place, (key, stat) in enumerate(book.stats.items()):
            top, across = 3 * (place // _STATS_A_ROW), place % _STATS_A_ROW + 1
            boxes.addWidget(Label(game.stat_names[key], "muted"), top, across)
            for down, who in enumerate("ab", top + 1):
                old = before.stats.get((who, key)) if before else None
                self.stats[who, key] = NumberBox(f"{who}.{key}", -99, 999, old.value() if old else stat.usual)
                self.stats[who, key].valueChanged.connect(lambda _: self.refresh())
                boxes.addWidget(self.stats[who, key], down, across)
                if across == 1:
                    boxes.addWidget(Label(who, "heading"), down, 0)
        self.moves = MovePicker(self._rules.sheets, book.opening_moves, self._move_picked)
        self.varied = Choice(
            "Stat to vary", [(pair, ".".join(pair)) for pair in self.stats], picked=self.refresh, letters=10
        )
        if before:
            self.moves.choose(before.moves.move_choice.currentText())
            self.varied.choose(before.varied.value)
        self._vary_what_matters()
        self.odds = OutcomeTable("Outcome", scale=1)
        self.chart = Chart()
        self._chart_odds = MoveOdds(self, self._show_lines, lambda _: self.chart.show_lines([], {}))
        varying = row(Label("As this changes", "muted"), self.varied, 1)
        self.setLayout(
            column(
                Label("Try it", "heading"),
                boxes,
                row(self.moves.move_choice, (self.moves, 1)),
                (self.odds, 2),
                varying,
                (self.chart, 3),
            )
        )
        self.refresh()

    def _move_picked(self) -> None:
        self._vary_what_matters()
        self.refresh()

    def _vary_what_matters(self) -> None:
        """Vary a stat that the move reads, since any other would chart as flat lines."""
        if self.moves.move_choice.value is not None:
            read = self._rules.stats_deciding(self.moves.chosen, self.moves.asks)
            if self.varied.value not in read:
                self.varied.choose(next((pair for pair in self.stats if pair in read), self.varied.value))

    def _situation(self, changed: dict[tuple[str, str], int]) -> Situation:
        values = {pair: box.value() for pair, box in self.stats.items()} | changed
        readers = self._rules.sheets.lists.items()
        lists = {
            key: tuple(map(reader.in_words, reader.known.values()))[:_TRIAL_ENTRIES]
            for key, reader in readers
        }
        sheets = (
            RulebookSheet(
                name=side, stats={key: n for (who, key), n in values.items() if who == side}, lists=lists
            )
            for side in "ab"
        )
        actors = [Fighter(CharacterId(number), sheet) for number, sheet in enumerate(sheets, 1)]
        self.moves.offer_entries(*actors)
        return situations.set_up(self._rules.sheets, self.moves.chosen, self.moves.asks, actors)

    def _chart_values(self) -> list[int]:
        low, high = self._rules.sheets.book.stats[self.varied.chosen[1]].range
        return sorted({low + (high - low) * step // (_MOST_POINTS - 1) for step in range(_MOST_POINTS)})

    def refresh(self) -> None:
        if self.moves.move_choice.value is None:
            return
        try:
            self.odds.work_out(self._situation({}))
        except UserError as error:
            self.odds.refuse(str(error))
        try:
            if pair := self.varied.value:
                self._chart_odds.work_out([self._situation({pair: value}) for value in self._chart_values()])
        except UserError as error:
            self._chart_odds.refuse(str(error))

    def _show_lines(self, found: list[Chances]) -> None:
        lines = {one.title: [float(own[one.id]) for own in found] for one in self.moves.chosen.outcomes}
        self.chart.show_lines(self._chart_values(), lines)
