"""The experience points that beaten foes are worth, as their blocks state them or else the game does."""

import re
from collections.abc import Sequence

from gmrules.belongings import EXPERIENCE
from gmscreen.actions import possessions
from gmscreen.model.campaign import Campaign
from gmscreen.model.entry_kinds import FightEnded
from gmscreen.model.records import AnyCharacter

_LOOK_BACK = 12  # log entries
_WORTH = re.compile(
    r"(\d[\d,]{0,6}) ?XP\b(?!:? ?\d)"  # but not the 8 of "ML 8 XP 20"
    r"|\b(?:XP(?: value)?|Experience(?: Points)?)\W{0,5}(\d[\d,]{0,6})"
)


def _worth(campaign: Campaign, foe: AnyCharacter) -> int:
    stated = _WORTH.search(foe.sheet.printed or foe.sheet.notes)
    return int((stated[1] or stated[2]).replace(",", "")) if stated else campaign.game.sheets.worth(foe.sheet)


def beaten_foes(campaign: Campaign) -> list[AnyCharacter]:
    """Return the encounter's foes once all are beaten; or if it has none, those of the last fight."""
    if foes := [campaign.characters[one.who] for one in campaign.encounter.members if not one.party]:
        return foes if all(map(campaign.game.conflict.is_beaten, foes)) else []
    ends = [one for one in campaign.log.latest(_LOOK_BACK) if one.kind == FightEnded.key]
    return campaign.characters.several(ends[-1].result.actors) if ends else []


def of_unknown_worth(campaign: Campaign, foes: Sequence[AnyCharacter]) -> list[str]:
    return [one.name for one in foes if not _worth(campaign, one)]


def unclaimed(campaign: Campaign, foes: Sequence[AnyCharacter]) -> int:
    """Return what some beaten foes are worth, until any is given out; else 0."""
    foes = foes if campaign.living_party() else []
    worth, ids = sum(_worth(campaign, one) for one in foes), {one.id for one in foes}
    for entry in campaign.log.newest_first() if worth else ():
        if any(effect.track == EXPERIENCE for effect in entry.result.effects):
            return 0
        if ids & set(entry.result.actors) and entry.kind != FightEnded.key:
            break
    return worth


def share_out(campaign: Campaign, points: int) -> None:
    possessions.give(campaign, None, possessions.party_here(campaign), f"{points} XP")
