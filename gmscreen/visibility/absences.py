"""Warning the GM that something happens to a character whose player won't hear of it."""

from collections.abc import Iterable

from gmrules.ids import CharacterId
from gmrules.text import listed
from gmscreen.model import whereabouts
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Entry


def left_untold(campaign: Campaign, entries: Iterable[Entry]) -> list[CharacterId]:
    """Return the absent characters in these entries whose players weren't told, ignoring GM-only entries."""
    return [
        who
        for entry in entries
        if entry.audience != GM_ONLY
        for who in whereabouts.outside(campaign, entry.audience, whereabouts.absent(campaign, entry.involved))
    ]


def absence_warning(campaign: Campaign, absent: Iterable[CharacterId]) -> str:
    """Return a warning that these characters' players are not told, or "" if there are none."""
    names = [campaign.characters[who].name for who in dict.fromkeys(absent)]
    if not names:
        return ""
    if names[1:]:
        return f"{listed(names)} are absent, so their players are not told of this."
    return f"{names[0]} is absent, so their player is not told of this."
