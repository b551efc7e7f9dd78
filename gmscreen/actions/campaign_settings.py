"""The campaign's title and house rules."""

from gmrules.content import Item
from gmrules.exchange import Result
from gmscreen.actions import log
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, EntryKind


def set_title(campaign: Campaign, title: str, run: str = "") -> None:
    with campaign.action("Rename the campaign", run):
        campaign.change_settings(title=title)


def set_rule(campaign: Campaign, key: str, value: str) -> None:
    with campaign.action("Change a house rule"):
        campaign.game.check_house_rule(key, value)
        if (old := campaign.game.house_rules[key]) != value:
            campaign.change_settings(house_rules={**campaign.settings.house_rules, key: value})
            log.record(campaign, Result(EntryKind.HOUSE_RULE, said=f"“{key}” changes from {old} to {value}."))


def set_unsuitable(campaign: Campaign, item: Item, unsuitable: bool) -> None:
    with campaign.action(f"Mark {item.name}"):
        others = tuple(other for other in campaign.settings.unsuitable if other != item.id)
        campaign.change_settings(unsuitable=(*others, item.id) if unsuitable else others)
        said = f"{item.name} {'no longer suits' if unsuitable else 'suits'} this campaign."
        log.record(campaign, Result(EntryKind.HOUSE_RULE, said=said), GM_ONLY)
