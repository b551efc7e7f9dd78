"""Any rulebook's exchange: a move, the exact chance of each outcome, and the duel."""

from functools import partial

from msgspec.structs import replace

from gmrules import UserError
from gmrules.exchange import Declaration
from gmrules.rulebook.conflict import Play
from gmrules.rulebook.game import rules_of
from gmscreen.actions import exchanges
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.games.rulebook.move_odds import OutcomeTable
from gmscreen.ui.games.rulebook.move_picker import MovePicker
from gmscreen.ui.games.rulebook.offer_row import OfferRow
from gmscreen.ui.widgets.buttons import on_keys
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row


class RulebookExchange(ExchangeBase):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._book = rules_of(self.campaign.game).sheets.book
        self.moves = MovePicker(rules_of(self.campaign.game).sheets, self._book.moves, self.redraw)
        self.offer = OfferRow(self.desk, self.with_dice)
        on_keys(self.dice, "Ctrl+Return Ctrl+Enter", self.offer.take)
        for keys, step in (("Down", 1), ("Up", -1)):
            on_keys(self.dice, f"Shift+{keys}", partial(self.moves.step_answer, step))
            on_keys(self.dice, f"Alt+{keys}", partial(self.moves.step_move, step))
        self.dice.setToolTip(
            "Shift+Up and Down pick the weapon, skill or stat. Alt+Up and Down pick the move."
        )
        self.odds = OutcomeTable("Next roll", scale=1.3)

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
                self.offer,
            )
        )

    def new_moment(self, waiting: Declaration | None) -> None:
        if isinstance(waiting, Play):
            self.moves.choose(waiting.move)
        elif self._book.attack and self.moves.chosen not in self._book.opening_moves:
            self.moves.choose(self._book.attack.name)

    def declaration(self) -> Play:
        if isinstance(waiting := exchanges.waiting_declaration(self.campaign), Play):
            self.moves.offer_entries(*self.fighters(waiting).values())
            return replace(waiting, asks=self.moves.asks | waiting.asks)
        if not self._book.moves:
            raise UserError("This game has no moves. Edit → The rulebook can add some.")
        move = self.moves.chosen
        attacker, defender = self.pair(may_be_one=not move.against)
        self.moves.offer_entries(self.campaign.characters[attacker], self.campaign.characters[defender])
        return Play(
            attacker=attacker,
            defender=defender if move.against else None,
            move=move.name,
            asks=self.moves.asks,
        )

    def rulings(self) -> dict[str, str]:
        return {one.id: one.title for one in self.moves.chosen.outcomes} if self._book.moves else {}

    def show_state(self) -> None:
        self.offer.refresh()
        self.moves.move_choice.setEnabled(self.campaign.encounter.pending is None)
        try:
            declared = self.declaration()
            self.defender.setEnabled(self.defender.isEnabled() and declared.defender is not None)
            situation = rules_of(self.campaign.game).situation_of(declared, self.fighters(declared))
        except UserError as error:
            self.odds.refuse(str(error))
            self.duel.drop()
            return
        self.odds.work_out(situation)
        self.duel.ask(declared)
