"""Damage, healing and conditions for the selected fighters, by the GM's word."""

import re
from functools import partial

from PySide6.QtWidgets import QWidget

from gmrules.character import Condition, Fighter
from gmrules.ids import TRIAL_ID, CharacterId
from gmscreen.actions import health
from gmscreen.model import turn_order
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.docks.combat.turn_order_table import TurnOrderTable
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button, menu_button, no_mnemonic, on_keys
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import elided
from gmscreen.ui.widgets.layout import row

_WHOM = re.compile(r"(?i)\s*(?:(?:all )?(?:the )?(foes|party)|(all|everyone))\b[\s:,]+(\S.*)")
_AMOUNT = re.compile(r"(?i)\s*(heal\s+)?((?:[-+*\s\d!]|d[\d%]|k[hl])*+)(?:damage|dmg|hp)?\s*()")
# "2d6 fire" is damage with a reason, but "2 rounds stunned" is a condition.
_WITH_A_REASON = re.compile(
    r"(?i)\s*(heal\s+)?((?:\d*d\d+|\d+)(?:\s*[-+*]\s*(?:\d*d\d+|\d+))*+),?\s+"
    r"(?!(?:round|turn|minute|hour|day|panel|page|scene|exchange|more)s?\b)([^\W\d].*)"
)


def _amount_in(text: str) -> re.Match[str] | None:
    """Match "heal", the number or dice, and the reason; or return None for a condition."""
    return _AMOUNT.fullmatch(text) or _WITH_A_REASON.fullmatch(text)


class DamageRow(QWidget):
    """One box takes a number, dice or a condition. It may start with "foes", "party" or "all"."""

    def __init__(self, panel: Panel, table: TurnOrderTable) -> None:
        super().__init__()
        self._panel, self._campaign, self._table = panel, panel.campaign, table
        game = self._campaign.game
        self.who = menu_button(
            "Nobody", table.fill_menu, name="The selected fighters: order, side and conditions"
        )
        self.who.setFixedWidth(scaled(112))
        table.itemSelectionChanged.connect(self.refresh)
        self.what = LineBox(
            "Damage or condition", "3, 1d6, foes 2d6, or dazed -1", enter=partial(self._apply, 1)
        )
        self.what.setToolTip(
            "Enter deals a number or dice as damage, and Shift+Enter heals it. Words alone are a condition: "
            "end it with -1 or +2 to change their rolls, or start it with ! to hide it from players. "
            "Start with foes, party or all for several at once."
        )
        on_keys(self.what, "Shift+Return Shift+Enter", partial(self._apply, -1))
        panel.desk.drafts.keep("condition", self.what)
        self.hurt = button("Hurt", partial(self._apply, 1))
        self.heal = button("Heal", partial(self._apply, -1))
        meters = game.sheets.meters(Fighter(TRIAL_ID, game.sheets.blank("")))
        self.track = Choice("Which track", [(meter.track, meter.title) for meter in meters], letters=5)
        self.track.choose(game.wording.usual_wound)
        lengths = [
            ("", "till removed"),
            *((unit, f"this {unit}") for unit in (*game.definition.clock, "fight")),
        ]
        self.until = Choice("How long it lasts", lengths, letters=8)
        self.add = button("Add", partial(self._apply, 1), name="Add the condition")
        self.setLayout(row(self.who, (self.what, 1), self.track, self.hurt, self.heal, self.until, self.add))
        self.what.textChanged.connect(self._show_what_applies)
        self._show_what_applies()

    def waiting_words(self) -> str:
        """Return a condition that has been typed and not yet added."""
        return "" if _amount_in(self._read()[1]) else self.what.text()

    def _show_what_applies(self) -> None:
        is_condition = bool(self.waiting_words())
        for control in (self.hurt, self.heal):
            control.setVisible(not is_condition)
        for other in (self.until, self.add):
            other.setVisible(is_condition)
        self.track.setVisible(not is_condition and self.track.count() > 1)

    def _read(self) -> tuple[list[CharacterId], str]:
        """Return whom the box is about, and the rest of its text."""
        text, selection = self.what.text()[:300], self._panel.desk.selection
        if not (named := _WHOM.fullmatch(text)):
            chosen = self._table.chosen_ids
            return chosen if selection in chosen else [selection] if selection else [], text
        standing, is_party = turn_order.standing(self._campaign), (named[1] or "").lower() == "party"
        members = (one for one in self._campaign.encounter.members if named[2] or one.party == is_party)
        return [one.who for one in members if one.who in standing or is_party], named[3]

    def refresh(self) -> None:
        character, count = self._panel.desk.character, len(self._table.chosen_ids)
        name = f"{count} fighters" if count > 1 else character.name if character else "Nobody"
        self.who.setText(no_mnemonic(elided(self.fontMetrics(), name, scaled(86))))

    def _apply(self, sign: int) -> None:
        ids, text = self._read()
        if not ids:
            self._panel.notice.say("Select someone in the turn order first.")
        elif amount := _amount_in(text):
            typed, sign = amount[2].strip() or "1", -1 if amount[1] else sign
            track, reason = self.track.value or "", amount[3].strip()
            self._panel.run(lambda: health.adjust_all(self._campaign, ids, typed, sign, track, reason=reason))
            self.what.selectAll()
            self.what.setModified(False)  # so that Ctrl+Z undoes the damage, and not the typing
        else:
            self._add_condition(ids, Condition.read(text, self.until.chosen))

    def _add_condition(self, ids: list[CharacterId], condition: Condition) -> None:
        if self._panel.run(lambda: health.condition_all(self._campaign, ids, condition)):
            self.what.clear()
            if condition.modifier and not self._campaign.game.conflict.reads_modifiers():
                self._panel.notice.say(
                    "Its number changes no roll: no move in the rulebook reads a.modifier."
                )
