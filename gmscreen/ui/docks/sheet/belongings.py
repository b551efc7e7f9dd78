"""Possessions and the purse, on the Sheet."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmrules import belongings
from gmrules.ids import CharacterId
from gmscreen.actions import possessions
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.forms.list_editor import NameBox
from gmscreen.ui.forms.loot import reading_of
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.widgets.buttons import add_item, button, menu_button
from gmscreen.ui.widgets.labels import Caption, Label
from gmscreen.ui.widgets.layout import row

_MOST_OFFERED = 30


class BelongingsEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._panel, self._campaign = panel, panel.campaign
        self._coin = self._campaign.game.definition.coin
        self.held = Label(wrap=True)
        self.what = NameBox("Possession or sum", f"Rope, 3 candles, 15 {self._coin.name}s", self._find)
        self.gets = button("Gets", self._find, name="Log that they get it")
        self.parts = menu_button("Parts with", self._fill_partings, name="Give, pay or lose it")
        panel.keep_typing("new possession", self.what.line)
        panel.heading("Possessions")
        panel.add("Has", self.held)
        panel.add("", row((self.what, 1), self.gets, self.parts))
        self.reading = Caption("muted")
        self.what.line.textChanged.connect(
            lambda typed: self.reading.setText(reading_of(self._campaign, typed))
        )
        panel.add("", self.reading)

    def show(self, character: AnyCharacter) -> None:
        things = belongings.things(character.tracks)
        purse = belongings.in_words(self._coin, belongings.MONEY, character.track(belongings.MONEY))
        is_listed_above = self._campaign.game.sheets.held(character.sheet)
        self.held.setText(purse if is_listed_above else ", ".join((*things, purse)))
        self.what.suggest((*things, *self._campaign.game.wording.known_things()))

    def _move(
        self, giver: CharacterId | None, taker: CharacterId | None, how: str = possessions.LOSES
    ) -> None:
        if self._panel.run(
            lambda: possessions.give(self._campaign, giver, taker, self.what.currentText(), how=how)
        ):
            self.what.empty()

    def _find(self) -> None:
        self._move(None, self._panel.desk.selection)

    def _share(self) -> None:
        campaign, finder, what = self._campaign, self._panel.desk.selection, self.what.currentText()
        if self._panel.run(
            lambda: possessions.give(campaign, None, possessions.party_here(campaign, finder), what)
        ):
            self.what.empty()

    def _fill_partings(self, menu: QMenu) -> None:
        campaign, giver = self._campaign, self._panel.desk.selection
        add_item(menu, "Pays it", partial(self._move, giver, None, possessions.PAYS))
        add_item(menu, "Loses it", partial(self._move, giver, None))
        add_item(menu, "Finds it, and shares the money with the party", self._share)
        menu.addSeparator()
        near = [*campaign.characters.party_ids(), *campaign.settings.cast]
        near += (member.who for member in campaign.encounter.members)
        near += (one.id for one in campaign.characters.newest_npcs(_MOST_OFFERED))
        for who in list(dict.fromkeys(near))[:_MOST_OFFERED]:
            if who != giver:
                add_item(
                    menu, f"Gives it to {campaign.characters[who].name}", partial(self._move, giver, who)
                )
