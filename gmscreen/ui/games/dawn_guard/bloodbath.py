"""Dealing a Bloodbath to anyone in the scene."""

from gmrules.ids import CharacterId
from gmrules.text import short_name
from gmrules.values import MAX_AMOUNT
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import LineBox, NumberBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, form, row, scrolling


class BloodbathDialog(Dialog):
    """A dialog to deal out a Bloodbath, starting from the damage `offered` and the exchange's `words`."""

    def __init__(self, exchange: ExchangeBase, offered: dict[CharacterId, int], words: LineBox) -> None:
        campaign = exchange.campaign
        members = [campaign.characters[member.who] for member in campaign.encounter.members]
        super().__init__(exchange, "Deal the Bloodbath", width=420, height=190 + 30 * min(len(members), 12))
        self._exchange = exchange
        self._about = campaign.encounter.pending
        self.amounts = {
            c.id: NumberBox(f"Damage to {c.name}", least=0, most=MAX_AMOUNT, value=offered.get(c.id, 0))
            for c in members
        }
        self.everyone = NumberBox("Damage to everyone", least=0, most=MAX_AMOUNT)
        for box in self.amounts.values():
            self.everyone.valueChanged.connect(box.setValue)
        self.chaos = LineBox("The chaos", "What else happens?")
        self.chaos.setText(words.text())
        self.chaos.textChanged.connect(words.setText)  # which keeps it as a draft
        self.deal = button("Deal it", self._deal, look="primary")
        each = form(
            ("Everyone", self.everyone), *((short_name(c.name, 40), self.amounts[c.id]) for c in members)
        )
        buttons = row(1, button("Cancel", self.close), self.deal)
        self.lay_out(
            Label("Damage", "heading"),
            (scrolling(boxed(column(each, 1))), 1),
            self.chaos,
            buttons,
            default=self.deal,
        )

    def _deal(self) -> None:
        if self._exchange.campaign.encounter.pending == self._about:
            dealt = tuple((who, box.value()) for who, box in self.amounts.items())
            self._exchange.answer(settled=True, dealt=dealt, chaos=self.chaos.text().strip())
        self.close()
