"""Which player characters are out of the scene, because their players are not present."""

from collections.abc import Iterable

from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Audience, Encounter


def outside(campaign: Campaign, audience: Audience, ids: Iterable[CharacterId]) -> list[CharacterId]:
    """Return the player characters among `ids` whose players are not in the audience."""
    if audience is None:
        return []
    told = {player.id for player in campaign.players_in(audience)}
    characters = (campaign.characters[who] for who in dict.fromkeys(ids))
    return [one.id for one in characters if one.sheet.pc and one.player not in told]


def absent(campaign: Campaign, ids: Iterable[CharacterId]) -> list[CharacterId]:
    return outside(campaign, campaign.settings.present, ids)


def absent_from(campaign: Campaign, encounter: Encounter) -> list[CharacterId]:
    """Return an encounter's members who are not in its scene, which may be one the GM has cut away from."""
    settings = campaign.settings
    theirs = (scene.present for scene in settings.elsewhere if scene.running == encounter.id)
    return outside(campaign, next(theirs, settings.present), (member.who for member in encounter.members))


def in_other_scenes(campaign: Campaign) -> set[CharacterId]:
    """Return the absent player characters, and the NPCs who are only in other scenes' encounters."""
    if campaign.settings.present is None:
        return set()
    away = set(absent(campaign, campaign.characters.party_ids()))
    for scene in campaign.settings.elsewhere:
        if encounter := campaign.encounters.get(scene.running):
            theirs = (member.who for member in encounter.members if not campaign.encounter.member(member.who))
            away.update(who for who in theirs if not campaign.characters[who].sheet.pc)
    return away
