"""The combat matrix dock: the encounter, its turn order, and the game's own exchange."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from gmscreen.actions import characters, encounters, health, rounds
from gmscreen.documents.jobs import Job
from gmscreen.model import turn_order
from gmscreen.ui.base import background_jobs
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.docks.combat.damage_row import DamageRow
from gmscreen.ui.docks.combat.turn_order_table import TurnOrderTable
from gmscreen.ui.games.registry import game_part
from gmscreen.ui.widgets.buttons import add_item, button, menu_button
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row

_OFFERED = 30


class Combat(Panel):
    watches = ("encounters", "characters", "settings", "entries", "house_content")
    follows_selection = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        campaign = self.campaign
        self.name = LineBox("Encounter name", "Name this encounter", stored=True)
        self.name.textEdited.connect(
            lambda text: self.run(lambda: encounters.rename(campaign, text, desk.typing_run))
        )
        self.start = button(
            "Hidden: start",
            lambda: self.run(lambda: encounters.start(campaign)),
            "primary",
            "Players see nothing of this encounter, or its rolls, until you start it (F5)",
        )
        self.clock = menu_button("Clock", self._fill_clock, "The clock, and passing the turn")
        self.table = TurnOrderTable(self)
        self.damage_row = DamageRow(self, self.table)
        self.exchange: Any = game_part(campaign.game.id, "exchange").Exchange(self)
        self.forecast_button = button("Forecast", self._forecast, name="Forecast the whole fight (F9)")
        self.forecast, self.worker = Label(look="heading"), Worker(self)
        self._forecast_of: object = None
        switch = menu_button("Encounters", self._fill_encounters, "Switch, prepare or end encounters")
        self.lay_out(
            row(
                switch,
                (self.name, 1),
                self.start,
                menu_button("Add", self._fill_add, "Add to the encounter"),
                self.clock,
            ),
            (self.table, 20),
            self.damage_row,
            (self.exchange, 1),
            self.notice,
            row((self.exchange.outlook, 1), self.forecast, self.forecast_button),
        )

    def refresh(self) -> None:
        encounter = self.campaign.encounter
        self.name.show_text(encounter.name)
        self.start.setVisible(not encounter.shown)
        self.clock.setText(turn_order.clock_words(self.campaign))
        self.table.refresh()
        self.damage_row.refresh()
        self.exchange.refresh()
        if self._forecast_of is not None and self._forecast_of != self._line_up():
            self.worker.cancel()
            self.forecast.clear()
            self._forecast_of = None

    def reveal(self, what: object) -> None:
        if what == "forecast":
            self._forecast()
        elif what == "prepare":
            self._prepare()
        elif what == "order":
            self.table.setFocus()
        elif what == "amount":
            self.damage_row.amount.setFocus()
            self.damage_row.amount.selectAll()
        else:
            self.exchange.reveal(what)

    def _line_up(self) -> tuple[Any, ...]:
        """Everything that a forecast depends on, starting from whoever is up."""
        members, turn = list(self.campaign.encounter.members), turn_order.whose_turn(self.campaign)
        first = next((index for index, member in enumerate(members) if member.who == turn), 0)
        members = members[first:] + members[:first]
        return (
            self.desk.recipe,
            [self.campaign.characters[m.who] for m in members],
            [member.party for member in members],
        )

    def _forecast(self) -> None:
        def refused(message: str) -> None:
            self.forecast.clear()
            self.notice.say(message)

        self._forecast_of = line_up = self._line_up()
        self.notice.say()
        self.forecast.setText("Playing it 10,000 times…")
        self.worker.submit(
            background_jobs.group_forecast, line_up, lambda found: self.forecast.setText(str(found)), refused
        )

    def _prepare(self) -> None:
        if self.run(lambda: encounters.prepare(self.campaign)):
            self.name.setFocus()
            self.name.selectAll()

    def _item(
        self,
        menu: QMenu,
        title: str,
        action: Any,
        *arguments: object,
        ticked: bool | None = None,
        keys: str = "",
    ) -> None:
        add_item(menu, title, partial(self.run, partial(action, self.campaign, *arguments)), ticked, keys)

    def _fill_encounters(self, menu: QMenu) -> None:
        for encounter in self.campaign.encounters:
            title = encounter.name + " (hidden)" * (not encounter.shown)
            self._item(
                menu, title, encounters.switch_to, encounter.id, ticked=encounter == self.campaign.encounter
            )
        menu.addSeparator()
        add_item(menu, "Prepare a new encounter", self._prepare, keys="Ctrl+Shift+N")
        self._item(menu, "End the fight", encounters.end_fight, keys="Shift+F5")
        add_item(menu, "Print the encounter sheet…", lambda: self.desk.print_requested.emit(Job("encounter")))
        self._item(menu, "Delete this encounter", encounters.discard)

    def _fill_add(self, menu: QMenu) -> None:
        self._item(menu, "The party", encounters.join_party, keys="Ctrl+Shift+P")
        menu.addSeparator()
        campaign, offered = self.campaign, set[int]()
        for character in (
            *filter(None, [self.desk.character]),
            *reversed(campaign.roster()[-5 * _OFFERED :]),
        ):
            if (
                character.id not in offered
                and not campaign.encounter.member(character.id)
                and len(menu.actions()) < _OFFERED
            ):
                group = [
                    who
                    for who in characters.group_of(campaign, character.id)
                    if not campaign.encounter.member(who)
                ]
                offered.update(group)
                title = (
                    f"{character.name.rpartition(' ')[0]} × {len(group)}"
                    if len(group) > 1
                    else character.name
                )
                self._item(menu, title, encounters.join, group)

    def _fill_clock(self, menu: QMenu) -> None:
        self._item(menu, "Pass the turn", rounds.pass_turn, keys="Ctrl+T")
        for unit in self.campaign.game.definition.clock:
            self._item(menu, f"End the {unit}", encounters.advance_clock, unit)
        if self.campaign.game.definition.has_rests:
            self._item(menu, "Everyone rests", health.rest)
