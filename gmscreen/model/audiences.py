"""Audiences: comparing, combining and naming the sets of players who may read something."""

from enum import Enum, auto
from typing import Final

from gmrules.text import listed
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience, Player


class Usual(Enum):
    """Stands for an audience that the caller leaves to the kind of entry."""

    AUDIENCE = auto()


USUAL: Final = Usual.AUDIENCE
Addressing = Audience | Usual


def reaches_all(campaign: Campaign, audience: Audience, group: Audience) -> bool:
    """Return whether everyone in `group` is in `audience`."""
    if audience is None:
        return True
    return bool(audience) and not left_out(campaign, audience, group)


def left_out(campaign: Campaign, audience: Audience, group: Audience) -> list[Player]:
    """Return the players in `group` who are not in `audience`."""
    if audience is None:
        return []
    return [player for player in campaign.players_in(group) if set(player.ids).isdisjoint(audience)]


def in_both(first: Audience, second: Audience) -> Audience:
    if first is None or second is None:
        return second if first is None else first
    return tuple(who for who in first if who in second)


def in_either(first: Audience, second: Audience) -> Audience:
    return EVERYONE if first is None or second is None else tuple(sorted({*first, *second}))


def names_in(campaign: Campaign, audience: Audience) -> str:
    """Return an audience's names, as in "Ann and Ben", so that the GM sees whom something will reach."""
    if audience == GM_ONLY:
        return "the GM"
    return listed([player.name for player in campaign.players_in(audience)]) or "the players"


def audience_words(campaign: Campaign, audience: Audience) -> str:
    if audience is None:
        return "Everyone"
    names = [player.name for player in campaign.players_in(audience)]
    return f"For {', '.join(names)}" if names else "GM only"
