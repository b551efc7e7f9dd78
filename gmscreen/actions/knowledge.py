"""What each player knows of a character."""

from collections.abc import Sequence

from gmrules.ids import CharacterId
from gmscreen.actions import log
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import USUAL, Addressing
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, AnyCharacter, Audience, Known
from gmscreen.visibility.name_index import alias_of

_NAMED = ("named", "open")


def set_known(campaign: Campaign, who: CharacterId, known: Known, to: Addressing = USUAL) -> None:
    """Set what players (by default, those present) know of a character. Old log entries follow suit."""
    with campaign.action("Change what players know"):
        before = campaign.characters[who]
        audience = campaign.settings.present if to is USUAL else to
        campaign.set_knowledge(who, known, audience)
        alias = alias_of(campaign.game, before)
        if known not in _NAMED:
            return
        if alias and (learners := _knowing(campaign, before, "met", audience)) != GM_ONLY:
            log.record(campaign, entry_kinds.NameRevealed(who, alias, was_hidden=False), learners)
        if (learners := _knowing(campaign, before, "hidden", audience)) != GM_ONLY:
            log.record(campaign, entry_kinds.NameRevealed(who, alias, was_hidden=True), learners)


def set_known_of_all(campaign: Campaign, ids: Sequence[CharacterId], known: Known, to: Addressing) -> None:
    with campaign.action("Change what players know"):
        for who in ids:
            set_known(campaign, who, known, to)


def _knowing(campaign: Campaign, character: AnyCharacter, level: Known, audience: Audience) -> Audience:
    """Return the players in the audience whose knowledge of the character is exactly `level`."""
    if not character.known_by:
        return audience if character.known == level else GM_ONLY
    return tuple(one.id for one in campaign.players_in(audience) if character.known_to(one.id) == level)


def known_to_all(campaign: Campaign, character: AnyCharacter, audience: Audience) -> Known | None:
    """Return the level at which the whole audience knows a character, or None if the players differ."""
    levels = {character.known_to(player.id) for player in campaign.players_in(audience)} or {character.known}
    return levels.pop() if len(levels) == 1 else None
