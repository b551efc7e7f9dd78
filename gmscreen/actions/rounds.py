"""Passing turns, ending rounds, and the conditions that run out with them."""

from collections.abc import Collection

from gmrules.character import UNTIL_FIGHT_ENDS
from gmrules.ids import CharacterId
from gmscreen.model import entry_kinds
from gmscreen.model.campaign import Campaign
from gmscreen.model.turn_order import taking_part, whose_turn


def expire(campaign: Campaign, units: Collection[str]) -> None:
    """Remove conditions that end with these units. Fighters in other encounters keep round and fight ones."""
    here = {member.who for member in campaign.encounter.members}
    elsewhere = {member.who for encounter in campaign.encounters for member in encounter.members} - here
    local = {campaign.game.definition.clock[0], UNTIL_FIGHT_ENDS}
    for character in [c for c in campaign.characters.outlines.values() if c.conditions]:
        ending = set(units) - local if character.id in elsewhere else set(units)
        if (left := tuple(c for c in character.conditions if c.until not in ending)) != character.conditions:
            campaign.characters.change(character.id, conditions=left)


def next_round(campaign: Campaign) -> None:
    encounter = campaign.encounter
    campaign.encounters.change(encounter.id, round=encounter.round + 1, acted=())
    expire(campaign, campaign.game.definition.clock[:1])


def have_acted(campaign: Campaign, *who: CharacterId) -> None:
    """Mark who has acted, and end the round if all have. Also call it when anyone leaves or falls."""
    encounter = campaign.encounter
    encounter = campaign.encounters.change(encounter.id, acted=tuple(dict.fromkeys((*encounter.acted, *who))))
    if encounter.acted and not encounter.pending and set(taking_part(campaign)) <= set(encounter.acted):
        next_round(campaign)


def pass_turn(campaign: Campaign) -> None:
    with campaign.action("Pass the turn"):
        if (who := whose_turn(campaign)) is not None:
            have_acted(campaign, who)


def advance_clock(campaign: Campaign, unit: str) -> entry_kinds.ClockAdvanced | None:
    """End a unit of time and all shorter ones. Return the result to log, or None for the shortest unit."""
    units = campaign.game.definition.clock
    if unit == units[0]:
        next_round(campaign)
        return None
    ended = units[: units.index(unit) + 1]
    clock = {name: count for name, count in campaign.settings.clock.items() if name not in ended}
    campaign.change_settings(clock={**clock, unit: campaign.settings.clock.get(unit, 1) + 1})
    campaign.encounters.change(campaign.encounter.id, round=1, acted=())
    expire(campaign, ended)
    return entry_kinds.ClockAdvanced(
        unit, f"The {unit} ends. {unit.capitalize()} {campaign.settings.clock[unit]} begins."
    )
