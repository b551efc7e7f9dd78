"""The campaign's title and house rules."""

from msgspec.structs import replace

from gmrules import UserError, belongings
from gmrules.content import Item
from gmscreen.actions import game_material, log, possessions
from gmscreen.model import entry_kinds
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY


def set_title(campaign: Campaign, title: str, run: str = "") -> None:
    with campaign.action("Rename the campaign", run):
        campaign.change_settings(title=title)


def set_rule(campaign: Campaign, key: str, value: str) -> None:
    with campaign.action("Change a house rule"):
        campaign.game.check_house_rule(key, value)
        if (old := campaign.game.house_rules[key]) != value:
            campaign.change_settings(house_rules={**campaign.settings.house_rules, key: value})
            log.record(campaign, entry_kinds.RuleChanged(f"“{key}” changes from {old} to {value}."))


def set_unsuitable(campaign: Campaign, item: Item, unsuitable: bool) -> None:
    with campaign.action(f"Mark {item.name}"):
        others = tuple(other for other in campaign.settings.unsuitable if other != item.id)
        campaign.change_settings(unsuitable=(*others, item.id) if unsuitable else others)
        said = f"{item.name} {'no longer suits' if unsuitable else 'suits'} this campaign."
        log.record(campaign, entry_kinds.RuleChanged(said), GM_ONLY)


def set_rulebook(campaign: Campaign, text: str) -> None:
    with campaign.action("Change the rulebook"):
        if not campaign.settings.rulebook:
            raise UserError(f"{campaign.game.title} is built in. Its house rules are in Edit → Settings.")
        if any(encounter.pending for encounter in campaign.encounters):
            raise UserError("An exchange is waiting. Roll it, or call it off, first.")
        if text == campaign.settings.rulebook:
            return
        adopt_rulebook(campaign, text)
        log.record(campaign, entry_kinds.RuleChanged("The rulebook is changed."))


def adopt_rulebook(campaign: Campaign, text: str) -> None:
    """Replace the rulebook. Sheets gain any new stat at its starting value, and keep any dropped stat."""
    before = campaign.game
    campaign.change_settings(rulebook=text or "\n")
    game_material.stock(campaign, before)
    usual = campaign.game.sheets.blank("").stats
    for character in campaign.characters:
        campaign.characters.change(
            character.id, sheet=replace(character.sheet, stats=usual | character.sheet.stats)
        )
        if listed := campaign.game.sheets.held(character.sheet):  # a list may have become possessions
            possessions.set_held(
                campaign, character.id, listed | belongings.only_belongings(character.tracks)
            )
        campaign.set_tracks(character.id, campaign.characters[character.id].tracks)
    for template in campaign.templates:
        campaign.templates.change(
            template.id, sheet=replace(template.sheet, stats=usual | template.sheet.stats)
        )
