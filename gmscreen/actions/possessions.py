"""Giving, finding, paying and losing."""

from collections.abc import Iterator, Mapping, Sequence

from gmrules import UserError, belongings
from gmrules.dice import Dice, SeededDice
from gmrules.exchange import Effect
from gmrules.ids import CharacterId
from gmscreen.actions import log
from gmscreen.model import entry_kinds, whereabouts
from gmscreen.model.audiences import USUAL, Addressing, in_either
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Entry

PAYS, LOSES = "pays", "loses"


def _taken_from(campaign: Campaign, giver: CharacterId, goods: Mapping[str, int]) -> dict[str, int]:
    """Return the goods as their holder spells them, or refuse if the holder lacks any."""
    holder, coin, own = campaign.characters[giver], campaign.game.definition.coin, {}
    for typed, count in goods.items():
        own[track := belongings.meant_by(typed, holder.tracks)] = count
        if (has := holder.track(track)) < count:
            owned = belongings.in_words(coin, track, has) if has or track == belongings.MONEY else ""
            everything = ", ".join(belongings.things(holder.tracks)[:12]) or "no possessions"
            wanted = belongings.in_words(coin, track, count)
            raise UserError(f"{holder.name} can't part with {wanted}: they have {owned or everything}.")
    return own


def _shares(campaign: Campaign, goods: Mapping[str, int], takers: Sequence[CharacterId]) -> Iterator[Effect]:
    """Yield what each taker gets: an even share of any coins. The first gets the things."""
    for track, count in goods.items():
        among = takers if belongings.is_coinage(track) else takers[:1]
        for place, who in enumerate(among):
            if share := count // len(among) + (place < count % len(among)):
                yield Effect(who, belongings.held_as(track, campaign.characters[who].tracks), share)


def give(
    campaign: Campaign,
    giver: CharacterId | None,
    taker: CharacterId | Sequence[CharacterId] | None,
    what: str,
    audience: Addressing = USUAL,
    how: str = LOSES,
    dice: Dice | None = None,
) -> Entry:
    """Move possessions and money. With no giver they are found; with no taker, lost or paid, by `how`."""
    takers = [taker] if isinstance(taker, int) else list(taker or ())
    if takers == ([giver] if giver else []):
        raise UserError("Nothing would change hands.")
    with campaign.action(f"Give {what}" if giver and takers else f"Log {what}"):
        whole = belongings.THING + " ".join(what.split())  # "salt and pepper" may be one thing that they have
        is_one_thing = (
            giver
            and belongings.held_as(whole, campaign.characters[giver].tracks)
            in campaign.characters[giver].tracks
        )
        goods = (
            {whole: 1}
            if is_one_thing
            else belongings.read_list(campaign.game.definition.coin, what, dice or SeededDice())
        )
        if not (goods and all(goods.values())):
            raise UserError("Give a sum of 1 or more.")
        goods = _taken_from(campaign, giver, goods) if giver else goods
        lost = [Effect(giver, track, -count) for track, count in goods.items()] if giver else []
        effects = (*lost, *_shares(campaign, goods, takers))
        actors = tuple(dict.fromkeys(effect.who for effect in effects))
        moved = entry_kinds.GoodsMoved(actors, effects, "" if takers else how)
        told = log.address(campaign, moved, audience)
        if audience is USUAL:  # a player always knows what their own character gains or parts with
            for who in actors:
                told = in_either(told, campaign.characters[who].own_audience)
        return log.record(campaign, moved, told)


def party_here(campaign: Campaign, first: CharacterId | None = None) -> list[CharacterId]:
    """Return the player characters who are present, to share a sum, with `first` at their head."""
    party = campaign.characters.party_ids()
    absent = whereabouts.absent(campaign, party)
    if not (here := [who for who in party if who not in absent]):
        raise UserError("There are no player characters here to share it.")
    return sorted(here, key=lambda who: who != first)


def set_held(
    campaign: Campaign, who: CharacterId, held: Mapping[str, int], how: str = entry_kinds.BOOKKEEPING
) -> None:
    """Set a character's possessions and money, logging the change for the GM only, as bookkeeping."""
    with campaign.action("Edit possessions"):
        before = belongings.only_belongings(campaign.characters[who].tracks)
        changes = {track: held.get(track, 0) - before.get(track, 0) for track in {**before, **held}}
        if effects := tuple(Effect(who, track, amount) for track, amount in changes.items() if amount):
            log.record(campaign, entry_kinds.GoodsMoved((who,), effects, how), GM_ONLY)
