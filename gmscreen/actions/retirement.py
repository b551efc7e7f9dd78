"""Putting away NPCs whose part is over. They stay in the campaign, and in its log."""

from collections.abc import Sequence

from gmrules.character import Condition
from gmrules.ids import CharacterId
from gmscreen.actions import encounters, health
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter

# Secret, since it is the GM's housekeeping and no event in the story.
RETIRED = Condition("retired", secret=True)


def is_retired(character: AnyCharacter) -> bool:
    return any(one.text == RETIRED.text and one.secret for one in character.conditions)


def retire(campaign: Campaign, ids: Sequence[CharacterId]) -> None:
    with campaign.action(f"Retire {campaign.characters[ids[0]].name if len(ids) == 1 else 'characters'}"):
        for who in ids:
            encounters.leave(campaign, who, everywhere=True)
            health.add_condition(campaign, who, RETIRED)


def bring_back(campaign: Campaign, ids: Sequence[CharacterId]) -> None:
    with campaign.action("Bring back from retirement"):
        for who in ids:
            health.remove_condition(campaign, who, RETIRED.text)
