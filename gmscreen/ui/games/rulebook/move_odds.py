"""A move's odds: at once if they are cheap, and otherwise from a worker."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject, Signal

from gmrules import UserError
from gmrules.dice import TooCostly
from gmrules.dice.exact import percent
from gmrules.rulebook.moves import Situation, chances_of
from gmscreen.ui import theme
from gmscreen.ui.base import background_jobs
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.widgets.grids import Grid

Chances = dict[str, Fraction]
_QUICK_CASES = 1_000  # a few milliseconds


class MoveOdds(QObject):
    """A calculator of a move's odds. `show` gets each situation's chances; `say`, why there are none."""

    def __init__(
        self, parent: QObject, show: Callable[[list[Chances]], object], say: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self._show, self._say = show, say
        self._worker = Worker(self)
        self._asked: list[Situation] = []
        self._found: list[Chances] = []

    def work_out(self, situations: list[Situation]) -> None:
        if situations == self._asked:
            if self._found:
                self._show(self._found)  # the words around them may have changed
            return
        self._worker.cancel()
        self._asked, self._found = situations, []
        try:
            self._keep([chances_of(one, _QUICK_CASES) for one in situations])
        except TooCostly:
            self._say("Working out the odds…")
            job = partial(background_jobs.move_odds, situations)
            self._worker.submit(job, done=self._keep, refused=self._say)
        except UserError as error:
            self._say(str(error))

    def _keep(self, found: list[Chances]) -> None:
        self._found = found
        self._show(found)

    def refuse(self, reason: str) -> None:
        self._worker.cancel()
        self._asked = []
        self._say(reason)


class OutcomeTable(Grid):
    """The exact chance of each of a move's outcomes."""

    shown = Signal(list, str)  # each outcome's title and chance; or else why there are none

    def __init__(self, heading: str, scale: float) -> None:
        super().__init__(
            "Outcomes", {heading: 220, "Chance": 90, "Exactly": 0}, "Add a move to see its odds."
        )
        self.verticalHeader().setDefaultSectionSize(theme.scaled(23 * scale))
        self._scale, self._titles = scale, list[str]()
        self._odds = MoveOdds(self, self._show, self._say)
        self.refuse = self._odds.refuse

    def work_out(self, situation: Situation) -> None:
        self._titles = [outcome.title for outcome in situation.move.outcomes]
        self._odds.work_out([situation])

    def _say(self, reason: str) -> None:
        self.hint = reason
        self.fill([])
        self.viewport().update()
        self.shown.emit([], reason)

    def _show(self, found: list[Chances]) -> None:
        rows = list(zip(self._titles, found[0].values(), strict=True))
        self.shown.emit(rows, "")
        self.fill([(title, percent(chance, 1), str(chance)[:40]) for title, chance in rows])
        for place in range(self.rowCount()):
            self.cell(place, 1).setFont(theme.font(self._scale, bold=True))
