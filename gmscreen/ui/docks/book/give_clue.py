"""Choosing a clue, and who gets it."""

from PySide6.QtWidgets import QWidget

from gmrules.markdown.wikilinks import rewritten
from gmrules.text import shortened
from gmscreen.actions.book import running
from gmscreen.model.audiences import USUAL, Addressing
from gmscreen.model.book.passages import Passage, label_of
from gmscreen.model.book_records import Target
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button, check, no_mnemonic
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class GiveClue(Dialog):
    """A dialog to give a clue, to those present or a private act's players at first. Number keys toggle."""

    def __init__(self, desk: Desk, target: Target, clues: list[Passage], parent: QWidget) -> None:
        super().__init__(parent, "Give a clue", width=440, height=220)
        self._desk, self._target = desk, target
        campaign = desk.campaign
        self.clue = Choice("Clue", [(clue, label_of(clue)) for clue in clues], picked=self._show_clue)
        self.words = Label(wrap=True)
        private = campaign.settings.private
        present = campaign.players_in(campaign.settings.present if private is None else private)
        self._usual = tuple(player.id for player in present if player in campaign.active_players())
        self.players = {}
        for number, player in enumerate(campaign.active_players(), 1):
            self.players[player.id] = box = check(f"{number}  {no_mnemonic(player.name)}")
            box.setChecked(player in present)
            if number < 10:
                box.setShortcut(str(number))
        self.give = button("Give it", self._give)
        self.lay_out(
            self.clue, (self.words, 1), *self.players.values(), self.notice,
            row(1, button("Cancel", self.close), self.give), default=self.give,
        )  # fmt: skip
        self._show_clue()

    def _show_clue(self) -> None:
        self.words.setText(shortened(rewritten(self.clue.chosen.text, lambda link: link.words), 600))

    def _give(self) -> None:
        campaign = self._desk.campaign
        chosen = tuple(player for player, box in self.players.items() if box.isChecked())
        # Left as it was, it goes to those present, or ends the private act.
        audience: Addressing = USUAL if chosen == self._usual and (chosen or not self.players) else chosen
        if self._desk.run(
            lambda: running.give(campaign, self._target, self.clue.chosen, audience), self.notice.say
        ):
            self.close()
