"""The combat matrix dock: the encounter, its turn order, and the game's own exchange."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmrules.ids import CharacterId
from gmscreen.actions import characters, encounters, health, rounds
from gmscreen.documents.jobs import Job
from gmscreen.model import turn_order, whereabouts
from gmscreen.model.campaign import Changes
from gmscreen.ui.base import background_jobs
from gmscreen.ui.base.background_jobs import LineUp
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import CombatRequest, PanelRequest
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.docks.combat.damage_row import DamageRow
from gmscreen.ui.docks.combat.turn_order_table import TurnOrderTable
from gmscreen.ui.games.registry import widgets_for
from gmscreen.ui.widgets.buttons import Act, add_item, button, icon_button, menu_button, no_mnemonic
from gmscreen.ui.widgets.drawer import Drawer
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label, set_look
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
            self._start,
            name="Players see nothing of this encounter, or its rolls, until you start it (F5)",
        )
        self.clock = menu_button("Clock", self._fill_clock, name="The clock, and passing the turn")
        set_look(self.clock, "quiet menu")
        self.table = TurnOrderTable(self)
        self.damage_row = DamageRow(self, self.table)
        self.exchange = widgets_for(campaign.game).exchange(self)
        self.forecast_button = button("Forecast", self._forecast, name="Forecast the whole fight (F9)")
        self.forecast = Label(look="heading")
        self.exchange.outlook_row.addWidget(self.forecast)
        self.exchange.outlook_row.addWidget(self.forecast_button)
        self.worker = Worker(self)
        self._refused_in: object = None
        self._forecast_of: LineUp | None = None
        self.switch = menu_button("", self._fill_encounters, name="Switch, prepare or end encounters")
        set_look(self.switch, "quiet menu")
        self._naming = Drawer(row(self.name))
        self.name.returnPressed.connect(self.exchange.take_focus)
        self._hurting = Drawer(
            row(self.damage_row), neighbours=(self.table,), wanted=self.damage_row.condition.text
        )
        self._hurting.settle()
        self.table.doubleClicked.connect(lambda: self._hurt())
        add = menu_button("Add", self._fill_add, name="Add to the encounter")
        hurt = icon_button("heart", "Hurt, heal or add a condition (F6)", self._hurt)
        self.lay_out(
            row(self.switch, (self._naming, 9), 1, self.start, self.clock, add, hurt),
            (self.table, 20),
            self._hurting,
            (self.exchange, 1),
            self.exchange.absence,
            self.notice,
        )

    def shows(self, changes: Changes) -> bool:
        """A roll from the tray changes nothing here, unless it ends a refusal or leaves someone untold."""
        only_logs = [(row.table, row.before) for row in changes.rows or ()] == [("entries", None)]
        if only_logs and self.campaign.settings.present is None and not self.notice.text():
            return self.campaign.log.latest(1)[0].rolled is None
        return super().shows(changes)

    def refresh(self) -> None:
        encounter = self.campaign.encounter
        self.name.show_text(encounter.name)
        self.switch.setText(no_mnemonic(encounter.name, 24) or "Encounter")
        self.start.setVisible(not encounter.shown)
        self.clock.setText(turn_order.clock_words(self.campaign))
        if self._refused_in != (moment := (encounter, self.campaign.log.next_id())):
            self._refused_in = moment
            self.notice.say()  # a refusal was about how things stood
        self.table.refresh()
        self.damage_row.refresh()
        self.exchange.refresh()
        if self._forecast_of is not None and self._forecast_of != self._line_up():
            self.worker.cancel()
            self.forecast.clear()
            self._forecast_of = None

    def reveal(self, request: PanelRequest) -> None:
        match request:
            case CombatRequest.FORECAST:
                self._forecast()
            case CombatRequest.PREPARE:
                self._prepare()
            case CombatRequest.START:
                self._start()
            case CombatRequest.TURN_ORDER:
                self.table.setFocus()
            case CombatRequest.DAMAGE:
                self._hurt()
            case _:
                self.exchange.reveal(request)

    def _line_up(self) -> LineUp:
        """The fight as it stands, starting from whoever is up."""
        away = whereabouts.absent_from(self.campaign, self.campaign.encounter)
        members = [member for member in self.campaign.encounter.members if member.who not in away]
        turn = turn_order.whose_turn(self.campaign)
        first = next((index for index, member in enumerate(members) if member.who == turn), 0)
        members = members[first:] + members[:first]
        return LineUp(
            recipe=self.desk.recipe,
            order=[self.campaign.characters[member.who] for member in members],
            in_party=[member.party for member in members],
        )

    def _forecast(self) -> None:
        def refused(message: str) -> None:
            self.forecast.clear()
            self.notice.say(message)

        self._forecast_of = line_up = self._line_up()
        self.notice.say()
        self.forecast.setText("Playing it out…")
        self.worker.submit(
            partial(background_jobs.group_forecast, line_up),
            done=lambda found: self.forecast.setText(str(found)),
            refused=refused,
            progress=lambda share: self.forecast.setText(f"Playing it out… {share:.0%}"),
        )

    def _start(self) -> None:
        campaign = self.campaign
        if self.run(lambda: encounters.start(campaign)):
            self.exchange.take_focus()
            if campaign.characters.party_ids() and not any(one.party for one in campaign.encounter.members):
                self.notice.say("The party isn't in this encounter. Ctrl+Shift+P adds it.")

    def _prepare(self) -> None:
        if self.run(lambda: encounters.prepare(self.campaign)):
            self._rename()

    def _rename(self) -> None:
        self._naming.open(self.name)
        self.name.selectAll()

    def _hurt(self) -> None:
        self._hurting.open(self.damage_row.amount)
        self.damage_row.amount.selectAll()

    def _item(self, menu: QMenu, title: str, action: Act, ticked: bool | None = None, keys: str = "") -> None:
        add_item(menu, title, partial(self.run, action), ticked=ticked, keys=keys)

    def _fill_encounters(self, menu: QMenu) -> None:
        campaign = self.campaign
        for encounter in campaign.encounters:
            title = encounter.name if encounter.shown else f"{encounter.name} (hidden)"
            switch = partial(encounters.switch_to, campaign, encounter.id)
            self._item(menu, title, switch, ticked=encounter == campaign.encounter)
        menu.addSeparator()
        add_item(menu, "Rename this encounter", self._rename)
        add_item(menu, "Prepare a new encounter", self._prepare, keys="Ctrl+Shift+N")
        self._item(menu, "End the fight", partial(encounters.end_fight, campaign), keys="Shift+F5")
        add_item(menu, "Print the encounter sheet…", lambda: self.desk.print_requested.emit(Job("encounter")))
        self._item(menu, "Delete this encounter", partial(encounters.discard, campaign))

    def _fill_add(self, menu: QMenu) -> None:
        """The party, the selected character, and then the newest, each with its group."""
        campaign = self.campaign
        self._item(menu, "The party", partial(encounters.join_party, campaign), keys="Ctrl+Shift+P")
        menu.addSeparator()
        candidates = campaign.characters.in_play()[: -5 * _OFFERED : -1]
        if self.desk.character:
            candidates.insert(0, campaign.characters.outlines[self.desk.character.id])
        present = {member.who for member in campaign.encounter.members}
        offered: set[CharacterId] = set()
        for character in candidates:
            if len(menu.actions()) >= _OFFERED:
                break
            if character.id in offered or character.id in present:
                continue
            group = [who for who in characters.group_of(campaign, character.id) if who not in present]
            offered.update(group)
            title = character.name
            if whereabouts.absent(campaign, [character.id]):
                title += " (absent)"
            if len(group) > 1:
                title = f"{character.group} × {len(group)}"
            self._item(menu, title, partial(encounters.join, campaign, group))

    def _fill_clock(self, menu: QMenu) -> None:
        campaign = self.campaign
        self._item(menu, "Pass the turn", partial(rounds.pass_turn, campaign), keys="Ctrl+T")
        for unit in campaign.game.definition.clock:
            self._item(menu, f"End the {unit}", partial(encounters.advance_clock, campaign, unit))
        if campaign.game.definition.has_rests:
            self._item(menu, "Everyone rests", partial(health.rest, campaign))
