"""Asking who may see something."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience
from gmscreen.ui.widgets.buttons import add_item, filled_menu, no_mnemonic
from gmscreen.visibility.narration import audience_words


class AudienceButton(QPushButton):
    """Everyone, the GM alone, or any of the players."""

    def __init__(
        self, campaign: Campaign, picked: Callable[[], object] | None = None, audience: Audience = EVERYONE
    ) -> None:
        super().__init__(autoDefault=True)
        self.setProperty("look", "menu")
        self.setAccessibleName("Who may see it")
        self.setToolTip("Who may see it")
        self._campaign = campaign
        self._picked = picked
        self.setMenu(filled_menu(self, self._fill))
        self.show_audience(audience)

    def show_audience(self, audience: Audience) -> None:
        self.audience = audience
        self.setText(no_mnemonic(audience_words(self._campaign, audience), 18))

    def _pick(self, audience: Audience) -> None:
        self.show_audience(audience)
        if self._picked:
            self._picked()

    def _fill(self, menu: QMenu) -> None:
        add_item(menu, "Everyone", lambda: self._pick(EVERYONE), ticked=self.audience is None)
        add_item(menu, "GM only", lambda: self._pick(GM_ONLY), ticked=self.audience == GM_ONLY)
        menu.addSeparator()
        chosen = set(self.audience or ())
        for player in self._campaign.active_players():
            add_item(
                menu,
                player.name,
                partial(self._pick, tuple(sorted(chosen ^ {player.id}))),
                ticked=player.id in chosen,
            )
