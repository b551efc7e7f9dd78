"""What the GM may say after a conflict: how the beaten fare, and whether a spirit's victim breaks off."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmrules.character import Condition
from gmrules.glorantha.conflict import BEATEN, LOSES, WINS
from gmrules.glorantha.declaration import Conflict
from gmrules.ids import CharacterId
from gmscreen.actions import exchanges, health
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.labels import Caption
from gmscreen.ui.widgets.layout import boxed, row

_FATES = {
    "Yields": Condition("yielded", "fight", out=True),
    "Flees": Condition("fled", "fight", out=True),
    "Down": Condition("struck down", "fight", out=True),
    "Dead": Condition("dead", out=True),
    "Fights on": None,
}


class Aftermath(QWidget):
    """Buttons for the beaten. They never hold up the fight: the next exchange can be rolled at once."""

    def __init__(self, exchange: ExchangeBase) -> None:
        super().__init__()
        self._exchange = exchange
        self._campaign = exchange.campaign
        self._beaten: CharacterId | None = None
        self._losing: CharacterId | None = None
        self._winning: CharacterId | None = None
        self._about = Caption("heading", elide=True)
        self.fates = {title: button(title, partial(self._settle, fate)) for title, fate in _FATES.items()}
        self.try_escape = button("Tries to disengage (4+)", partial(self._disengage, ""))
        self.let_go = button("Gets away", partial(self._disengage, WINS))
        self._fates = boxed(row(*self.fates.values()))
        self._escapes = boxed(row(self.try_escape, self.let_go))
        self.setLayout(row((self._about, 1), self._fates, self._escapes))
        # Its room stays when it has nothing to ask, so that the table above doesn't jump at each exchange.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def refresh(self) -> None:
        campaign = self._campaign
        last = self._exchange.last
        here = [campaign.characters[member.who] for member in campaign.encounter.members]
        beaten = [
            (-1 if condition.entry is None else condition.entry, c.id)
            for c in here
            for condition in c.conditions
            if condition.text == BEATEN.text
        ]
        self._beaten = max(beaten)[1] if beaten else None
        self._losing = self._winning = None
        if last and last.kind == "spirit" and last.result.outcome in (WINS, LOSES):
            first, second = last.result.actors[:2]
            self._winning, self._losing = (first, second) if last.result.outcome == WINS else (second, first)
        self._escapes.setVisible(self._losing is not None)
        self._fates.setVisible(self._losing is None)
        self.setVisible(bool(who := self._losing or self._beaten))
        if who:
            self._about.setText(
                f"{campaign.characters[who].name[:18]} is {'losing' if self._losing else 'beaten'}:"
            )

    def _settle(self, fate: Condition | None) -> None:
        if (who := self._beaten) is None:
            return
        panel = self._exchange.panel
        if fate:
            panel.run(lambda: health.add_condition(self._campaign, who, fate, BEATEN.text))
        else:
            panel.run(lambda: health.remove_condition(self._campaign, who, BEATEN.text))
        self._exchange.take_focus()

    def _disengage(self, forced: str) -> None:
        if self._losing is None:
            return
        exchange = self._exchange
        declared = Conflict(attacker=self._losing, defender=self._winning, mode="disengage", forced=forced)
        exchange.with_dice(partial(exchanges.play, self._campaign, declared, audience=exchange.audience))
        exchange.take_focus()
