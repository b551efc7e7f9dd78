"""Whether a reader has met a character."""

from collections.abc import Callable
from itertools import islice

from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter, Audience, Known

_LOOK_BACK = 200  # entries about a character, for one that the reader was told of


def has_met(
    campaign: Campaign, character: AnyCharacter, known: Known, admits: Callable[[Audience], bool]
) -> bool:
    """Return whether a character is a player's, has been revealed, or took part in something told."""
    if known == "hidden" or character.sheet.pc or known != "met":
        return known != "hidden"
    about = islice(campaign.log.newest_involving(character.id, campaign.settings.session), _LOOK_BACK)
    return any(admits(entry.audience) and not entry.superseded for entry in about)
