"""Giving, finding, paying and losing."""

from collections.abc import Mapping

from gmrules import UserError, belongings
from gmrules.exchange import Effect
from gmrules.ids import CharacterId
from gmscreen.actions import log
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import USUAL, Addressing, in_either
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Entry

PAYS, LOSES = "pays", "loses"


def give(
    campaign: Campaign,
    giver: CharacterId | None,
    taker: CharacterId | None,
    what: str,
    audience: Addressing = USUAL,
    how: str = LOSES,
) -> Entry:
    """Move a possession or money. With no giver it is found; with no taker, lost or paid, as `how` says."""
    coin = campaign.game.definition.coin
    track, count = belongings.read(coin, what)
    if giver == taker or not count:
        raise UserError("Nothing would change hands." if giver == taker else "Give a sum of 1 or more.")
    with campaign.action(f"Give {what}" if giver and taker else f"Log {what}"):
        effects = []
        if giver:
            holder = campaign.characters[giver]
            track = belongings.meant_by(track, holder.tracks)
            if (has := holder.track(track)) < count:
                owned = belongings.in_words(coin, track, has) if has or track == belongings.MONEY else ""
                everything = ", ".join(belongings.things(holder.tracks)[:12]) or "no possessions"
                raise UserError(
                    f"{holder.name} can't part with {what.strip()}: they have {owned or everything}."
                )
            effects.append(Effect(giver, track, -count))
        if taker:
            effects.append(Effect(taker, belongings.held_as(track, campaign.characters[taker].tracks), count))
        actors = tuple(effect.who for effect in effects)
        moved = entry_kinds.GoodsMoved(actors, tuple(effects), "" if taker else how)
        told = log.address(campaign, moved, audience)
        if audience is USUAL:  # a player always knows what their own character gains or parts with
            for who in actors:
                told = in_either(told, campaign.characters[who].own_audience)
        return log.record(campaign, moved, told)


def set_held(campaign: Campaign, who: CharacterId, held: Mapping[str, int]) -> None:
    """Set a character's possessions and money, logging the change for the GM only, as bookkeeping."""
    with campaign.action("Edit possessions"):
        before = belongings.only_belongings(campaign.characters[who].tracks)
        changes = {track: held.get(track, 0) - before.get(track, 0) for track in {**before, **held}}
        if effects := tuple(Effect(who, track, amount) for track, amount in changes.items() if amount):
            log.record(campaign, entry_kinds.GoodsMoved((who,), effects, entry_kinds.BOOKKEEPING), GM_ONLY)
