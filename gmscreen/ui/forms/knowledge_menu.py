"""The menu that sets what players know of a character."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmscreen.actions import knowledge
from gmscreen.model.audiences import names_in
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, KNOWN, AnyCharacter, Audience
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import add_item, no_mnemonic


def knowledge_words(campaign: Campaign, character: AnyCharacter) -> str:
    """Describe what players know of a character: one level if all agree, or else each player's."""
    if known := knowledge.known_to_all(campaign, character, EVERYONE):
        return KNOWN[known]
    titles = {one.name: KNOWN[character.known_to(one.id)] for one in campaign.active_players()}
    return ", ".join(f"{name}: {title.partition(';')[0]}" for name, title in titles.items())


def fill_knowledge_menu(menu: QMenu, panel: Panel, *characters: AnyCharacter) -> None:
    """Fill a menu with the levels of knowledge for those present, then a submenu for each player."""
    campaign = panel.campaign

    def add_levels(target: QMenu, audience: Audience) -> None:
        current = {knowledge.known_to_all(campaign, one, audience) for one in characters}
        for known, title in KNOWN.items():
            change = partial(
                knowledge.set_known_of_all, campaign, [one.id for one in characters], known, audience
            )
            add_item(target, title, partial(panel.run, change), ticked=current == {known})

    present = campaign.settings.present
    menu.addAction(no_mnemonic(f"To {names_in(campaign, present)}:")).setEnabled(False)
    add_levels(menu, present)
    if present is not None:
        add_levels(menu.addMenu("To everyone"), EVERYONE)
    for player in campaign.active_players():
        add_levels(menu.addMenu(no_mnemonic(f"To {player.name} alone")), (player.id,))
