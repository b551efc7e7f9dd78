"""Glorantha's conflicts: both sums spelled out, the margin table with its odds, spells and spirits."""

from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from gmrules import UserError
from gmrules.dice.exact import percent
from gmrules.glorantha import conflict, magic
from gmrules.glorantha.character import current_pow
from gmrules.glorantha.declaration import Conflict, Stance
from gmscreen.model import turn_order
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.games.glorantha import margins
from gmscreen.ui.games.glorantha.aftermath import Aftermath
from gmscreen.ui.games.glorantha.pair_grid import PairGrid
from gmscreen.ui.games.glorantha.stance import StanceRow
from gmscreen.ui.widgets.inputs import Choice, NumberBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, row
from gmscreen.ui.widgets.matrix import Matrix

_MODES = {
    "fight": "Fight",
    "con": "Con contest",
    "contest": "Skill against skill",
    "task": "Against a difficulty",
    "spell": "Cast a spell",
    "spirit": "Spirit combat",
}
_LENGTHS = {
    "round": "One round",
    "escape": "Until escape or destruction",
    "end": "To the end, with no escape",
}
_OF_POW = {
    "spell": {conflict.WINS: "It works", conflict.LOSES: "It fails"},
    "spirit": {conflict.WINS: "Wins the round", conflict.LOSES: "Loses the round"},
    "raise": {conflict.WINS: "Gains 1 Pow", conflict.LOSES: "No gain"},
}


class Exchange(ExchangeBase):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._waiting: Conflict | None = None
        self.mode = Choice("Kind of conflict", _MODES.items(), self.redraw, 13)
        self.spell = Choice("Spell", picked=self._spell_picked, letters=17)
        self.length = Choice("How long", _LENGTHS.items(), self.redraw, 17)
        self.difficulty = NumberBox("Difficulty", 0, 99, 6)
        self.difficulty.valueChanged.connect(self.redraw)
        self._difficulty = boxed(row(Label("Difficulty"), self.difficulty, 1))
        self.sides = StanceRow(self, "Attacker", self.attacker), StanceRow(self, "Defender", self.defender)
        self.matrix, self.grid, self.aftermath = Matrix("Margin table", 112), PairGrid(self), Aftermath(self)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("One conflict, or the whole round")
        self.tabs.addTab(
            boxed(
                column(*(side.widget for side in self.sides), self._difficulty, (self.matrix, 1), margin=2)
            ),
            "One conflict",
        )
        self.tabs.addTab(self.grid, "Party against foes")
        self._choices = boxed(row(self.mode, self.spell, self.length))
        self.tabs.setCornerWidget(self._choices)
        self.tabs.currentChanged.connect(self.redraw)
        self.setLayout(
            column(
                (self.tabs, 1),
                row((self.dice, 1), self.roll_button, self.secret, self.overrule),
                self.outcome,
                self.aftermath,
            )
        )

    @property
    def _on_grid(self) -> bool:
        return self.tabs.currentWidget() is self.grid

    def reveal(self, what: object) -> None:
        if what == "grid":
            self.tabs.setCurrentIndex(not self._on_grid)
        (self.focus_target() if what else self.dice).setFocus()

    def focus_target(self) -> QWidget:
        return self.grid.table if self._on_grid else self.dice

    def declaration(self) -> Conflict:
        if self._waiting:
            return self._waiting
        mode = self.mode.value
        attacker, defender = self.pair(may_be_one=mode in ("spell", "task"))
        skilled = mode not in _OF_POW

        return Conflict(
            attacker=attacker,
            defender=None if mode == "task" else defender,
            mode=mode,
            first=self.sides[0].stance if skilled else Stance(),
            second=self.sides[1].stance if skilled and mode != "task" else Stance(),
            difficulty=self.difficulty.value(),
            spell=(self.spell.value or "") if mode == "spell" else "",
            length=self.length.value,
        )

    def _mode(self) -> str:
        return str(self._waiting.mode if self._waiting else self.mode.value)

    def rulings(self) -> dict[str, str]:
        return _OF_POW.get(self._mode()) or margins.outcome_titles(self._mode() in ("fight", "con"))

    def roll(self, forced: str = "") -> None:
        self.grid.resolve() if self._on_grid else super().roll(forced)

    def new_moment(self, waiting: Any) -> None:
        self._waiting = waiting
        for side in self.sides:
            side.show(Stance())
        if waiting:
            self.tabs.setCurrentIndex(0)
        last, pair = self.last, {self.attacker.value, self.defender.value}
        going_on = (
            last and last.kind == "spirit" and not last.result.conditions and {*last.result.actors} == pair
        )
        self.mode.choose("spirit" if waiting or going_on or self._has_spirit() else "fight")

    def _has_spirit(self) -> bool:
        pair = (self.campaign.characters.get(choice.value) for choice in (self.attacker, self.defender))
        return any(character and character.sheet.spirit for character in pair)

    def pair_picked(self) -> None:
        if self.mode.value == "fight" and self._has_spirit():
            self.mode.choose("spirit")
        self.redraw()

    def show_state(self) -> None:
        mode, on_grid = self._mode(), self._on_grid
        self.aftermath.refresh()
        self._choices.setEnabled(not on_grid and not self._waiting)
        self.overrule.setEnabled(not on_grid)
        self.roll_button.setText(
            "Resolve the round"
            if on_grid
            else "Roll the power raise"
            if self._waiting
            else "Cast"
            if mode == "spell"
            else "Resolve"
        )
        self.dice.setPlaceholderText(
            "Real dice, one for each close fight" if on_grid else "Enter, a target's letter, or a real d6"
        )
        if on_grid:
            self.outlook.setText("Click a cell, or press Space, to pair two off. Several on one is a gang.")
            self.grid.refresh()
            return
        for control, wanted in ((self.spell, "spell"), (self.length, "spirit"), (self._difficulty, "task")):
            control.setVisible(mode == wanted)
        self.sides[1].widget.setVisible(mode not in ("task", "raise"))
        for side in self.sides:
            side.skilled.setEnabled(mode not in _OF_POW)
            side.offer_skills(mode not in ("contest", "task"))
        self._offer_spells()
        self.outlook.clear()
        try:
            self._show_odds(mode, self.declaration())
        except UserError as error:
            self.outlook.setText(str(error))
            self._show_odds(mode, None)

    def _spell_picked(self) -> None:
        """A helpful spell is first aimed at the caster, and a hostile one at an enemy."""
        caster = self.campaign.characters[self.attacker.value]
        helpful = any(spell.name == self.spell.value and not spell.hostile for spell in caster.sheet.spells)
        if helpful:
            self.defender.choose(caster.id)
        elif self.defender.value in (caster.id, None):
            self.defender.choose(turn_order.likely_target(self.campaign, caster.id) or caster.id)
        self.redraw()

    def _offer_spells(self) -> None:
        caster = self.campaign.characters.get(self.attacker.value)
        ready = magic.ready_spells(caster) if caster and self.mode.value == "spell" else []
        titles = {
            s.name: s.name
            + f" {s.modifier:+}" * bool(s.modifier)
            + " (hostile)" * s.hostile
            + " (rune)" * bool(s.points)
            for s in ready
        }
        self.spell.offer([("", "Any hostile spell"), *titles.items()])

    def _show_odds(self, mode: str, declared: Conflict | None) -> None:
        game, last = self.campaign.game, self.last.result if self.last else None
        fighters = self.fighters(declared) if declared else {}
        workings, margin = ["", ""], None
        if mode in _OF_POW:
            chances: dict[str, Fraction] = game.chances(declared, fighters) if declared else {}
            workings = [
                f"Pow {current_pow(fighter)} now, of {fighter.sheet.stats['pow']}"
                for fighter in fighters.values()
            ] * 2 or workings
            alike = last if last and mode in last.kind.replace("destruction", "spirit") else None
            margins.show_chances(self.matrix, "Exact odds", chances, _OF_POW[mode], alike)
            if declared and mode == "spirit" and declared.length == "round":
                end = game.outlook(declared, fighters)["to_the_end"]
                self.outlook.setText(
                    f"To the end: destroys {percent(end['destroys'])}, is destroyed "
                    f"{percent(end['destroyed'])}"
                )
        else:
            if declared:
                both = conflict.prowesses(game.content, declared, fighters)
                margin = both[0].total - both[1].total
                workings = [
                    f"{fighters[p.who].sheet.name} fights: " * (p.who != leader) + p.working
                    if p.who
                    else p.working
                    for p, leader in zip(both, (declared.attacker, declared.defender), strict=True)
                ]
                self.outlook.setText(
                    f"{both[0].total} against {both[1].total}: {conflict.margin_words(margin)}"
                )
            margins.show_margins(
                self.matrix, game.house_rules["narrow"], mode in ("fight", "con"), margin, last
            )
        for side, working in zip(self.sides, workings, strict=False):
            side.working.setText(working)
