"""What each player knows of a character."""

from gmrules.exchange import Result
from gmrules.ids import CharacterId
from gmscreen.actions import log
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, AnyCharacter, Audience, EntryKind, Known
from gmscreen.visibility.audiences import USUAL, Addressing
from gmscreen.visibility.name_index import alias_of

_NAMED = ("named", "open")


def set_known(campaign: Campaign, who: CharacterId, known: Known, to: Addressing = USUAL) -> None:
    """By default, for those present. It holds for old entries too, whose text is made when read."""
    with campaign.action("Change what players know"):
        before = campaign.characters[who]
        audience = campaign.settings.present if to is USUAL else to
        change(campaign, who, known, audience)
        alias = alias_of(campaign.game, before)
        learners = _learners(campaign, before, audience)
        if alias and known in _NAMED and learners != GM_ONLY:
            log.record(campaign, Result(EntryKind.REVEAL, actors=(who,), said=alias), learners)


def change(campaign: Campaign, who: CharacterId, known: Known, audience: Audience) -> None:
    """Without telling anyone. Call it inside an action."""
    character = campaign.characters[who]
    if audience is None:
        campaign.characters.change(who, known=known, known_by={})
        return
    levels = character.known_by | {player.id: known for player in campaign.players_in(audience)}
    differing = {player: level for player, level in sorted(levels.items()) if level != character.known}
    campaign.characters.change(who, known_by=differing)


def _learners(campaign: Campaign, character: AnyCharacter, audience: Audience) -> Audience:
    """Those of the audience who knew it only by its alias."""
    if not character.known_by:
        return audience if character.known == "met" else GM_ONLY
    return tuple(one.id for one in campaign.players_in(audience) if character.known_to(one.id) == "met")


def known_to_all(campaign: Campaign, character: AnyCharacter, audience: Audience) -> Known | None:
    """What the audience knows of it, or None if they differ."""
    levels = {character.known_to(player.id) for player in campaign.players_in(audience)} or {character.known}
    return levels.pop() if len(levels) == 1 else None
