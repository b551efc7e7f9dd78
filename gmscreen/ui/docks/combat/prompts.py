"""One line that asks the GM whatever the fight has brought up: initiative, morale, a death, or whose dice."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QMenu

from gmrules import belongings
from gmrules.dice import SeededDice
from gmrules.ids import CharacterId, EntryId
from gmscreen.actions import encounters, exchanges, experience, morale, rounds, saves, table_dice
from gmscreen.model import entry_kinds, turn_order
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.state_menu import fill_heirs, make_successor
from gmscreen.ui.widgets.buttons import Act, button, menu_button
from gmscreen.ui.widgets.labels import Caption
from gmscreen.ui.widgets.layout import row
from gmscreen.visibility.sentences import by_sort

_ENTRIES_LOOKED_AT = 30


class _Prompt(NamedTuple):
    words: str
    yes: Act | None
    no: Act | None
    giver: CharacterId | None = None  # whose things may be passed on


class Prompts(QFrame):
    """It is hidden while there is nothing to ask, and play goes on whether or not it is answered."""

    def __init__(self, panel: Panel, answered: Act) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._panel, self._campaign, self._answered = panel, panel.campaign, answered
        self._prompt: _Prompt | None = None
        self._deaths_dealt_with: set[int] = set()
        self._foes_with_no_reward: list[CharacterId] = []
        self._hits_let_go: set[tuple[EntryId, CharacterId]] = set()
        self._has_seen_real_dice = self._plays_in_listed_order = False
        self.words = Caption()
        self.heirs = menu_button("Pass on their things", self._fill_heirs)
        self.yes = button("&Yes", partial(self._answer, True), name="Yes (Alt+Y)")
        self.no = button("&No", partial(self._answer, False), name="No (Alt+N)")
        self.setLayout(row((self.words, 1), self.heirs, self.yes, self.no, margin=4))
        self.hide()

    def note_real_dice(self, ids: list[CharacterId]) -> None:
        """Note whose real dice were typed, so as to ask whether the players roll their own."""
        self._has_seen_real_dice |= not set(ids).isdisjoint(table_dice.unasked(self._campaign))
        self.refresh()

    def _deaths(self) -> Iterator[_Prompt]:
        campaign = self._campaign
        for entry in campaign.log.latest(_ENTRIES_LOOKED_AT):
            if entry.kind != entry_kinds.Died.key or entry.superseded or entry.id in self._deaths_dealt_with:
                continue
            dead = campaign.characters[entry.result.actors[0]]
            if not (dead.sheet.pc and campaign.is_gone(dead.id)):
                continue
            has_another = any(
                campaign.characters[who].player == dead.player for who in campaign.living_party()
            )
            giver = dead.id if belongings.only_belongings(dead.tracks) and campaign.living_party() else None
            done = partial(self._deaths_dealt_with.add, entry.id)
            if not has_another:
                words = f"{dead.name} is dead. Give their player a new character?"
                yield _Prompt(words, partial(make_successor, self._panel, dead.id), done, giver)
            elif giver:
                yield _Prompt(f"{dead.name} is dead.", None, done, giver)

    def _rolls_in_place_of_a_turn(self) -> Iterator[_Prompt]:
        campaign = self._campaign
        if (who := None if campaign.encounter.pending else turn_order.whose_turn(campaign)) is None:
            return
        dying = turn_order.is_dying(campaign, who) and campaign.game.conflict.dying_move(who)
        if due := ("dying", dying) if dying else saves.to_shake_off(campaign, who):
            dice = table_dice.at_the_table(campaign, SeededDice())
            save = partial(exchanges.roll_for_each, campaign, [due[1]], dice)
            words = f"{campaign.characters[who].name} is {due[0]}. Roll for it now?"
            yield _Prompt(words, save, partial(rounds.pass_turn, campaign))
        elif (one := campaign.characters[who]).sheet.pc and campaign.game.conflict.is_helpless(one):
            yield _Prompt(f"{one.name} can't act. Pass the turn?", partial(rounds.pass_turn, campaign), None)

    def _checks_for_harm(self) -> Iterator[_Prompt]:
        campaign = self._campaign
        for hit in saves.unanswered_hits(campaign, _ENTRIES_LOOKED_AT, self._hits_let_go):
            words = f"{campaign.characters[hit.who].name} took {hit.amount}. Roll {hit.check_in_words}?"
            dice = table_dice.at_the_table(campaign, SeededDice())
            roll = partial(exchanges.roll_for_each, campaign, [hit.check], dice)
            yield _Prompt(words, roll, partial(self._hits_let_go.add, (hit.entry, hit.who)))

    def _rewards(self) -> Iterator[_Prompt]:
        campaign = self._campaign
        beaten = experience.beaten_foes(campaign)
        foes = [one.id for one in beaten if one.id not in self._foes_with_no_reward]
        if foes and (points := experience.unclaimed(campaign, beaten)):
            unknown = by_sort(experience.of_unknown_worth(campaign, beaten))
            words = (
                f"The foes are worth {points:,} XP{unknown and f', not counting {unknown}'}. Share it out?"
            )
            share = partial(experience.share_out, campaign, points)
            yield _Prompt(words, share, partial(self._foes_with_no_reward.extend, foes))

    def _keep_the_order(self) -> None:
        self._plays_in_listed_order = True

    def _prompts(self) -> Iterator[_Prompt]:
        campaign = self._campaign
        if morale.is_due(campaign):
            roll, skip = (partial(morale.settle, campaign, dice) for dice in (SeededDice(), None))
            yield _Prompt("Morale is due. Roll it for the foes?", roll, skip)
        yield from self._deaths()
        yield from self._checks_for_harm()
        yield from self._rolls_in_place_of_a_turn()
        yield from self._rewards()
        is_at_a_table = self._has_seen_real_dice and not any(campaign.messages)
        if is_at_a_table and (unasked := table_dice.unasked(campaign)):
            yes, no = (partial(table_dice.set_all, campaign, unasked, answer) for answer in (True, False))
            yield _Prompt("Always wait for the players' own dice?", yes, no)
        if encounters.lacks_initiative(campaign) and not self._plays_in_listed_order:
            ask = partial(self._panel.desk.run_command, "initiative")
            yield _Prompt("Set the order by initiative?", ask, self._keep_the_order)

    def refresh(self) -> None:
        self._prompt = prompt = next(self._prompts(), None)
        self.setVisible(prompt is not None)
        if prompt:
            self.words.setText(prompt.words)
            self.heirs.setVisible(prompt.giver is not None)
            self.yes.setVisible(prompt.yes is not None)
            self.no.setVisible(prompt.no is not None)

    def _fill_heirs(self, menu: QMenu) -> None:
        if self._prompt and self._prompt.giver:
            fill_heirs(menu, self._panel, self._prompt.giver)

    def _answer(self, is_yes: bool) -> None:
        if self._prompt and (act := self._prompt.yes if is_yes else self._prompt.no):
            self._panel.run(act)
        self.refresh()
        self._answered()
