"""The party against the foes: every margin at once, and who is paired with whom."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gmrules.dice.exact import percent
from gmrules.glorantha import conflict, pairing
from gmrules.glorantha.declaration import Conflict
from gmrules.ids import CharacterId
from gmrules.text import short_name
from gmscreen.actions import encounters, exchanges
from gmscreen.model import turn_order
from gmscreen.ui import theme
from gmscreen.ui.forms.exchange import ExchangeBase
from gmscreen.ui.widgets.buttons import button, on_keys
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.labels import Label, tip
from gmscreen.ui.widgets.layout import column, row

_NARROWEST = 64


class PairGrid(QWidget):
    def __init__(self, exchange: ExchangeBase) -> None:
        super().__init__()
        self._exchange = exchange
        self._campaign = exchange.campaign
        self.party: list[CharacterId] = []
        self.foes: list[CharacterId] = []
        self.table = Grid(
            "Party against foes", {}, "The grid needs someone standing on each side of the encounter."
        )
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.table.setShowGrid(True)
        self.table.verticalHeader().show()
        self.table.verticalHeader().setDefaultSectionSize(theme.scaled(26))
        self.table.verticalHeader().setMaximumWidth(theme.scaled(130))
        self.table.horizontalHeader().setMinimumSectionSize(theme.scaled(_NARROWEST))
        self.table.cellClicked.connect(self._toggle)
        self.table.currentCellChanged.connect(self._explain)
        on_keys(
            self.table, "Space", lambda: self._toggle(self.table.currentRow(), self.table.currentColumn())
        )
        on_keys(self.table, "Return Enter", exchange.roll)
        self.sums = Label(look="muted", wrap=True)
        self.pair_off = button("Pair off", self._pair_off, name="Pair off everyone who is free")
        self.setLayout(
            column(
                (self.table, 1),
                row(
                    (self.sums, 1),
                    self.pair_off,
                    button("Clear", partial(self._set, ()), name="Clear the pairs"),
                ),
            )
        )

    def _pairs(self) -> list[pairing.Pair]:
        return [
            pair for pair in self._campaign.encounter.pairs if pair[0] in self.party and pair[1] in self.foes
        ]

    def _conflict(self, own: CharacterId, foe: CharacterId) -> Conflict:
        """Return the paired fight that holds these two, with its helpers, or else a new one for them."""
        paired = (c for c in pairing.conflicts(self._pairs()) if own in c.involved and foe in c.involved)
        return next(paired, Conflict(attacker=own, defender=foe))

    def _working(self, declared: Conflict) -> tuple[int, str]:
        first, second = conflict.prowesses(
            self._campaign.game.content, declared, self._exchange.fighters(declared)
        )
        names = [self._campaign.characters[side.who].name for side in (first, second) if side.who]
        return first.total - second.total, f"{names[0]}: {first.working}\n{names[1]}: {second.working}"

    def refresh(self) -> None:
        characters = self._campaign.characters
        up = turn_order.taking_part(self._campaign)
        able = [
            m for m in self._campaign.encounter.members if m.who in up and not characters[m.who].sheet.spirit
        ]
        self.party = [member.who for member in able if member.party]
        self.foes = [member.who for member in able if not member.party]
        pairs = self._pairs()
        table = self.table
        table.set_columns([short_name(characters[who].name, 16) for who in self.foes], [0] * len(self.foes))
        table.centre(range(len(self.foes)))
        table.setRowCount(len(self.party) if self.foes else 0)
        table.setVerticalHeaderLabels([characters[who].name for who in self.party])
        with QSignalBlocker(table):
            for y, own in enumerate(self.party):
                for x, foe in enumerate(self.foes):
                    margin, sums = self._working(self._conflict(own, foe))
                    cell = table.cell(y, x)
                    paired = (own, foe) in pairs
                    words = f"{margin:+}".replace("-", "−") if margin else "level"
                    cell.setText(f"● {words}" if paired else words)
                    cell.setToolTip(tip(sums))
                    cell.setFont(theme.font(1.1, bold=paired))
                    cell.setForeground(
                        QColor(theme.current.colours.accent if paired else theme.current.colours.text)
                    )
            if table.currentRow() < 0 and table.rowCount():
                table.setCurrentCell(0, 0)
        self._explain()

    def _explain(self) -> None:
        y, x = self.table.currentRow(), self.table.currentColumn()
        if not (0 <= y < len(self.party) and 0 <= x < len(self.foes)):
            self.sums.clear()
            return
        declared = self._conflict(self.party[y], self.foes[x])
        chances = self._campaign.game.chances(declared, self._exchange.fighters(declared))
        wins = percent(chances[conflict.WINS] + chances[conflict.WINS_WOUNDED])
        self.sums.setText(self._working(declared)[1].replace("\n", f", wins {wins}\n"))

    def _set(self, pairs: tuple[pairing.Pair, ...]) -> None:
        self._exchange.panel.run(lambda: encounters.set_pairs(self._campaign, pairs))

    def _toggle(self, y: int, x: int) -> None:
        if 0 <= y < len(self.party) and 0 <= x < len(self.foes):
            self._set(pairing.toggled(self._pairs(), (self.party[y], self.foes[x])))

    def _pair_off(self) -> None:
        self._set(pairing.paired_off(self._pairs(), self.party, self.foes))
        self.table.setFocus()

    def resolve(self) -> None:
        fights = pairing.conflicts(self._pairs())
        audience = self._exchange.audience
        self._exchange.with_dice(partial(exchanges.play_round, self._campaign, fights, audience=audience))
