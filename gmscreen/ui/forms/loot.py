"""Giving loot as it is written, with its reading in view."""

from gmrules import UserError, belongings, loot
from gmrules.hidden_text import for_players, reading_in_words, spans
from gmrules.loot_in_prose import picked_from
from gmrules.text import joined, shortened
from gmscreen.actions import possessions
from gmscreen.model.campaign import Campaign
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


def reading_of(campaign: Campaign, typed: str) -> str:
    typed = loot.with_secrets_hidden(typed)
    try:
        reading = loot.in_words(coin := campaign.game.definition.coin, typed)
        if "(worth " in reading and (total := loot.total_worth(coin, loot.items_of(coin, typed))):
            reading += f" — {belongings.in_words(coin, belongings.MONEY, total)} in all"
        return joined(" — ", reading, reading_in_words(typed, for_players(typed)) if spans(typed) else "")
    except UserError as error:
        return str(error)


class LootDialog(Dialog):
    def __init__(self, panel: Panel, text: str) -> None:
        super().__init__(panel, "Give loot", width=620, height=260)
        self._desk, campaign = panel.desk, panel.campaign
        self.what = LineBox("Loot", "Rope, 3 candles and 2d6 coins")
        self.reading = Label(look="muted", wrap=True)
        self.what.textChanged.connect(lambda typed: self.reading.setText(reading_of(campaign, typed)))
        panel.desk.drafts.keep_while_open(self, {"loot": self.what})
        picked = picked_from(campaign.game.definition.coin, text)
        if text.strip():
            self.what.setText(picked.listed)
        self.notice.say(
            picked.left_out and f"Left out, as prose: {shortened(picked.left_out, 200)}", fault=False
        )
        ids = dict.fromkeys((*campaign.living_party(), *filter(None, [panel.desk.selection])))
        self.taker = Choice("Who gets it", [(who, campaign.characters[who].name) for who in ids], letters=14)
        self.share = check("&Share the money among the party")
        self.share.setChecked(len(campaign.living_party()) > 1)
        self.give = button("Give it", self._give)
        last_row = row(Label("To"), (self.taker, 1), self.share, self.give)
        self.lay_out(self.what, (self.reading, 1), self.notice, last_row, default=self.give)

    def _give(self) -> None:
        def give() -> None:
            campaign, taker = self._desk.campaign, self.taker.chosen
            takers = possessions.party_here(campaign, taker) if self.share.isChecked() else taker
            possessions.give(campaign, None, takers, self.what.text())

        if self._desk.run(give, self.notice.say):
            self.close()
