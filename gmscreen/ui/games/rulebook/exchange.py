"""Any rulebook's exchange: a move, the exact chance of each outcome, and the duel."""

from msgspec.structs import replace

from gmrules import UserError
from gmrules.dice.exact import percent
from gmrules.exchange import Declaration
from gmrules.rulebook.conflict import Play
from gmrules.rulebook.game import rules_of
from gmscreen.actions import exchanges
from gmscreen.ui import theme
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.games.rulebook.move_odds import Chances, MoveOdds
from gmscreen.ui.games.rulebook.move_picker import MovePicker
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row


class RulebookExchange(ExchangeBase):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._book = rules_of(self.campaign.game).sheets.book
        self.moves = MovePicker(self._book.moves, self.redraw)
        self.odds = Grid("Outcomes", {"Next roll": 220, "Chance": 90, "Exactly": 0})
        self.odds.verticalHeader().setDefaultSectionSize(theme.scaled(30))
        self._move_odds = MoveOdds(self, self._show_odds, self._say_instead_of_odds)

        self.dice.setPlaceholderText("Enter, a target's letter, or real dice")
        self.moves.choose(self._book.attack.name if self._book.attack else "")

        self.setLayout(
            column(
                row((self.attacker, 1), Label("against", "muted"), (self.defender, 1)),
                row(self.moves.move_choice, (self.moves, 1)),
                (self.odds, 1),
                self.outlook_row,
                row((self.dice, 1), self.secret, self.roll_button, self.more),
                self.card,
            )
        )

    def new_moment(self, waiting: Declaration | None) -> None:
        if isinstance(waiting, Play):
            self.moves.choose(waiting.move)

    def declaration(self) -> Play:
        if isinstance(waiting := exchanges.waiting_declaration(self.campaign), Play):
            return replace(waiting, asks=self.moves.asks)
        if not self._book.moves:
            raise UserError("This game has no moves. Edit → The rulebook can add some.")
        move = self.moves.chosen
        attacker, defender = self.pair(may_be_one=not move.against)
        return Play(
            attacker=attacker,
            defender=defender if move.against else None,
            move=move.name,
            asks=self.moves.asks,
        )

    def rulings(self) -> dict[str, str]:
        return {one.id: one.title for one in self.moves.chosen.outcomes} if self._book.moves else {}

    def show_state(self) -> None:
        self.moves.move_choice.setEnabled(self.campaign.encounter.pending is None)
        try:
            declared = self.declaration()
            self.defender.setEnabled(self.defender.isEnabled() and declared.defender is not None)
            situation = rules_of(self.campaign.game).situation_of(declared, self.fighters(declared))
        except UserError as error:
            self._move_odds.refuse(str(error))
            self.duel.drop()
            return
        self._move_odds.work_out([situation])
        self.duel.ask(declared)

    def _say_instead_of_odds(self, reason: str) -> None:
        self.odds.hint = reason
        self.odds.fill([])
        self.odds.viewport().update()

    def _show_odds(self, found: list[Chances]) -> None:
        titles, [chances] = self.rulings(), found
        self.odds.fill(
            [(titles[key], percent(chance, 1), str(chance)[:40]) for key, chance in chances.items()]
        )
        for place in range(len(chances)):
            self.odds.cell(place, 1).setFont(theme.font(1.3, bold=True))
