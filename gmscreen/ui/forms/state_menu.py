"""The menu items that set whether characters are up, down, fled, dead or retired, and who rolls for them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from gmrules import belongings
from gmrules.character import STATE_MARKS
from gmrules.ids import CharacterId
from gmscreen.actions import characters, players, states, table_dice
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import add_item


def fill_state_menu(menu: QMenu, panel: Panel, ids: Sequence[CharacterId]) -> None:
    campaign = panel.campaign
    first = campaign.characters[ids[0]]
    now, choices = campaign.game.sheets.state(first), menu.addMenu("State")
    for state, mark in STATE_MARKS.items():
        change = partial(states.set_state, campaign, ids, state)
        add_item(choices, f"{state.capitalize()} {mark}", partial(panel.run, change), ticked=state == now)
    if now != "up" and belongings.only_belongings(first.tracks):
        fill_heirs(menu.addMenu("Pass on their things"), panel, first.id)
    if first.sheet.pc and campaign.is_gone(first.id):
        add_item(menu, "Give their player a new character", partial(make_successor, panel, first.id))
    elif first.sheet.pc:
        own = bool(table_dice.rolls_own(campaign, first.id))
        toggle = partial(players.set_own_dice, campaign, first.id, not own)
        add_item(menu, "Rolls their own dice", partial(panel.run, toggle), ticked=own)


def fill_heirs(menu: QMenu, panel: Panel, giver: CharacterId) -> None:
    campaign = panel.campaign
    for heir in (who for who in campaign.living_party() if who != giver):
        pass_on = partial(states.pass_on, campaign, giver, heir)
        add_item(menu, f"To {campaign.characters[heir].name}", partial(panel.run, pass_on))


def make_successor(panel: Panel, gone: CharacterId) -> None:
    panel.run(lambda: panel.desk.select(characters.add_successor(panel.campaign, gone).id))
