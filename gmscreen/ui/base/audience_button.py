"""Asking who may see something."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from gmscreen.model.audiences import USUAL, Addressing, audience_words
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience
from gmscreen.ui.widgets.buttons import add_item, filled_menu, no_mnemonic


def fill_audience_menu(
    menu: QMenu, campaign: Campaign, current: Addressing, pick: Callable[[Audience], object]
) -> None:
    """Fill a menu with "Everyone", "GM only" and a tickable item for each player."""
    add_item(menu, "Everyone", partial(pick, EVERYONE), ticked=current is None)
    add_item(menu, "GM only", partial(pick, GM_ONLY), ticked=current == GM_ONLY)
    menu.addSeparator()
    chosen = set(current) if isinstance(current, tuple) else set()
    for player in campaign.active_players():
        add_item(
            menu, player.name, partial(pick, tuple(sorted(chosen ^ {player.id}))), ticked=player.id in chosen
        )


class AudienceButton(QPushButton):
    """A button that chooses an audience. With `offers_usual`, it also offers whoever is present."""

    def __init__(
        self,
        campaign: Campaign,
        picked: Callable[[], object] | None = None,
        audience: Addressing = USUAL,
        offers_usual: bool = True,
    ) -> None:
        super().__init__(autoDefault=True)
        self.setProperty("look", "menu")
        self.setAccessibleName("Who may see it")
        self.setToolTip("Who may see it")
        self._campaign = campaign
        self._picked = picked
        self._offers_usual = offers_usual
        self.setMenu(filled_menu(self, self._fill))
        self.show_audience(audience)

    @property
    def named_audience(self) -> Audience:
        return self._campaign.settings.present if self.audience is USUAL else self.audience

    def show_audience(self, audience: Addressing) -> None:
        self.audience: Addressing = audience
        words = "Those present" if audience is USUAL else audience_words(self._campaign, audience)
        self.setText(no_mnemonic(words, 18))

    def _pick(self, audience: Addressing) -> None:
        self.show_audience(audience)
        if self._picked:
            self._picked()

    def _fill(self, menu: QMenu) -> None:
        if self._offers_usual:
            add_item(menu, "Those present", partial(self._pick, USUAL), ticked=self.audience is USUAL)
        fill_audience_menu(menu, self._campaign, self.audience, self._pick)
