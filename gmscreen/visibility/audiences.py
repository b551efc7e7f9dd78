"""Who is told of a new entry. This is decided here, once, unless the GM says otherwise."""

from enum import Enum, auto
from typing import Final

from gmrules.exchange import Result
from gmrules.text import listed
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience, EntryKind, Player


class Usual(Enum):
    """Stands for an audience that the caller leaves to `audience_for`."""

    AUDIENCE = auto()


USUAL: Final = Usual.AUDIENCE
Addressing = Audience | Usual

_FOR_EVERYONE = (EntryKind.SESSION, EntryKind.HOUSE_RULE)
# These belong to the scene rather than to a fight, so they go on while the GM prepares one.
_OF_THE_SCENE = (
    EntryKind.NOTE,
    EntryKind.SCENE,
    EntryKind.READ_OUT,
    EntryKind.CLUE,
    EntryKind.ROLL,
    EntryKind.TABLE,
    EntryKind.REST,
    EntryKind.ADVANCE,
)
_BY_THE_GMS_WORD = (EntryKind.ADJUST, EntryKind.CONDITION, EntryKind.RECOVERED)


def audience_for(campaign: Campaign, result: Result) -> Audience:
    """Those present; or fewer, if the GM has made this act private, or nobody could have seen it."""
    if result.kind in _FOR_EVERYONE:
        return EVERYONE
    if _is_backstage(campaign, result):
        return GM_ONLY
    private = campaign.settings.private
    return campaign.settings.present if private is None else private


def _is_backstage(campaign: Campaign, result: Result) -> bool:
    actors = [campaign.characters[who] for who in result.actors]
    npcs = [actor for actor in actors if not actor.sheet.pc]
    if result.kind == EntryKind.GIVE:
        return len(npcs) == len(actors)
    if result.kind == EntryKind.ADVANCE:
        return bool(npcs)
    if result.kind == EntryKind.ROLL:  # by someone who is only waiting in an encounter that hasn't started
        running = campaign.running_encounter
        return any(
            campaign.encounter.member(npc.id) and not (running and running.member(npc.id)) for npc in npcs
        )
    if result.kind in _OF_THE_SCENE:
        return False
    if not campaign.encounter.shown:
        return True
    return result.kind in _BY_THE_GMS_WORD and any(not campaign.encounter.member(npc.id) for npc in npcs)


def reaches_all(campaign: Campaign, audience: Audience, group: Audience) -> bool:
    """Whether everyone in `group` is in `audience`."""
    if audience is None:
        return True
    return bool(audience) and not left_out(campaign, audience, group)


def left_out(campaign: Campaign, audience: Audience, group: Audience) -> list[Player]:
    """Those of `group` who are not in `audience`."""
    if audience is None:
        return []
    return [player for player in campaign.players_in(group) if set(player.ids).isdisjoint(audience)]


def tidied(campaign: Campaign, audience: Audience) -> Audience:
    """In order and without repeats. All the players there are make simply "everyone"."""
    if audience is None or (audience and not left_out(campaign, audience, EVERYONE)):
        return EVERYONE
    return tuple(sorted(set(audience)))


def in_both(first: Audience, second: Audience) -> Audience:
    if first is None or second is None:
        return second if first is None else first
    return tuple(who for who in first if who in second)


def in_either(first: Audience, second: Audience) -> Audience:
    return EVERYONE if first is None or second is None else tuple(sorted({*first, *second}))


def names_in(campaign: Campaign, audience: Audience) -> str:
    """As in "Ann and Ben", so that the GM sees exactly whom something will reach."""
    if audience == GM_ONLY:
        return "the GM"
    return listed([player.name for player in campaign.players_in(audience)]) or "the players"
