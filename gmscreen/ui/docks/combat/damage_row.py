"""Damage, healing and conditions for the selected character, by the GM's word."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmrules.character import Condition
from gmrules.values import MAX_AMOUNT
from gmscreen.actions import health
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.docks.combat.turn_order_table import TurnOrderTable
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button, menu_button, no_mnemonic, on_keys
from gmscreen.ui.widgets.inputs import Choice, LineBox, NumberBox
from gmscreen.ui.widgets.labels import elided
from gmscreen.ui.widgets.layout import row

_COMMAND_MODIFIERS = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)


class _AmountBox(NumberBox):
    """A damage box that treats a typed word as a condition. A spin box would drop it, then deal damage."""

    def __init__(self, condition: LineBox) -> None:
        super().__init__("Amount", least=1, most=MAX_AMOUNT, value=1, width=48)
        self._condition = condition

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, line = event.text(), self.lineEdit()
        if (letter.isalpha() or letter == "!") and event.modifiers() not in _COMMAND_MODIFIERS:
            typed_so_far = "" if line.hasSelectedText() else line.text()[: line.cursorPosition()]
            self._condition.setFocus()
            self._condition.setText(typed_so_far + letter)
        else:
            super().keyPressEvent(event)


class DamageRow(QWidget):
    def __init__(self, panel: Panel, table: TurnOrderTable) -> None:
        super().__init__()
        self._panel = panel
        self._campaign = panel.campaign
        self.who = menu_button(
            "Nobody", table.fill_menu, name="The selected character: order, side and conditions"
        )
        self.who.setFixedWidth(scaled(112))
        self.condition = LineBox("Condition", "Condition, e.g. dazed -1", enter=self._add_condition)
        self.amount = _AmountBox(self.condition)
        self.amount.setToolTip("Enter deals this damage; Shift+Enter heals it. A word is a condition.")
        self.hurt = button("Hurt", lambda: self._adjust(1))
        self.heal = button("Heal", lambda: self._adjust(-1))
        on_keys(self.amount, "Return Enter", lambda: self._adjust(1))
        on_keys(self.amount, "Shift+Return Shift+Enter", lambda: self._adjust(-1))
        panel.desk.drafts.keep("condition", self.condition)
        self.condition.setToolTip(
            "End it with a number, such as -1 or +2, to change their rolls. "
            "Start it with ! to hide it from players."
        )
        lengths = [
            ("", "till removed"),
            *((unit, f"this {unit}") for unit in (*self._campaign.game.definition.clock, "fight")),
        ]
        self.until = Choice("How long it lasts", lengths, letters=8)
        add = button("Add", self._add_condition, name="Add the condition")
        self.setLayout(row(self.who, self.amount, self.hurt, self.heal, (self.condition, 1), self.until, add))

    def refresh(self) -> None:
        character = self._panel.desk.character
        self.setEnabled(character is not None)
        name = character.name if character else "Nobody"
        self.who.setText(no_mnemonic(elided(self.fontMetrics(), name, scaled(86))))

    def _adjust(self, sign: int) -> None:
        self._panel.run(
            lambda: health.adjust(self._campaign, self._panel.desk.selected_id(), sign * self.amount.value())
        )
        self.amount.selectAll()

    def _add_condition(self) -> None:
        condition = Condition.read(self.condition.text(), self.until.chosen)
        if self._panel.run(
            lambda: health.add_condition(self._campaign, self._panel.desk.selected_id(), condition)
        ):
            self.condition.clear()
            if condition.modifier and not self._campaign.game.conflict.reads_modifiers():
                self._panel.notice.say(
                    "Its number changes no roll: no move in the rulebook reads a.modifier."
                )
