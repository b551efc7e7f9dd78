"""A player's name, address and standing orders."""

from PySide6.QtWidgets import QWidget

from gmscreen.actions import players
from gmscreen.model import addresses
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Player
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.inputs import LineBox, TextBox
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import column, form


class PlayerPage(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._player: PlayerId | None = None
        self.name = LineBox("Player's name", stored=True)
        self.address = LineBox("Email address", "ann@example.org", stored=True)
        self.fault = Notice()
        self.standing = TextBox("Standing orders", "What they do in any turn when no orders come")
        self.name.textEdited.connect(lambda text: self._edit(name=text))
        self.address.textEdited.connect(lambda text: self._edit(address=text))
        self.standing.textChanged.connect(lambda: self._edit(standing_orders=self.standing.toPlainText()))
        names = form(("Name", self.name), ("Address", self.address))
        self.setLayout(column(names, self.fault, Label("Standing orders"), (self.standing, 1), margin=2))

    def _edit(self, **changes: str) -> None:
        panel = self._panel
        if player := self._player:
            panel.run(lambda: players.edit(panel.campaign, player, panel.desk.typing_run, **changes))

    def show_player(self, player: Player) -> None:
        self._player = player.id
        self.name.show_text(player.name)
        self.address.show_text(player.address)
        self.fault.say(addresses.fault_in(player.address))
        self.standing.show_text(player.standing_orders)
