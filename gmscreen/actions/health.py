"""Damage, healing, conditions, rest and advancement, by the GM's word."""

from gmrules import UserError
from gmrules.character import DAMAGE, Condition
from gmrules.exchange import STAT, Effect, Result
from gmrules.ids import CharacterId
from gmrules.values import MAX_AMOUNT
from gmscreen.actions import log, rounds
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, EntryKind


def _record(campaign: Campaign, who: CharacterId, result: Result, secret: bool = False) -> None:
    """Players hear of an NPC's troubles only if it is there before them."""
    encounter = campaign.encounter
    present = encounter.member(who) is not None
    public = campaign.characters[who].sheet.pc or (present and encounter.shown)
    log.record(
        campaign,
        result,
        EVERYONE if public and not secret else GM_ONLY,
        encounter=encounter.id if present else None,
    )
    rounds.have_acted(campaign)


def adjust(campaign: Campaign, who: CharacterId, amount: int, track: str = "") -> None:
    """Add to a track, or take from it. With no `track`, a positive amount hurts and a negative one heals."""
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise UserError(f"Give an amount from 1 to {MAX_AMOUNT:,}.")
    with campaign.action(f"Change {track}" if track else "Damage" if amount > 0 else "Heal"):
        character = campaign.characters[who]
        harm = campaign.game.sheets.harm_track(character.sheet)
        if amount < 0:
            if not (held := character.track(track or harm)):
                raise UserError(
                    f"{character.name} has {f'no {track}' if track else 'nothing'} to lose or heal."
                )
            amount = -min(held, -amount if track else campaign.game.sheets.healing(character, -amount))
        effect = Effect(who, track or harm, amount)
        _record(
            campaign,
            who,
            Result(EntryKind.ADJUST, actors=(who,), effects=(effect,)),
            track not in ("", DAMAGE),
        )


def add_condition(campaign: Campaign, who: CharacterId, condition: Condition, instead_of: str = "") -> None:
    if not condition.text.strip():
        raise UserError("Name the condition first.")
    with campaign.action(f"Add “{condition.text}”"):
        _drop(campaign, who, instead_of)
        result = Result(
            EntryKind.CONDITION,
            actors=(who,),
            conditions=((who, condition),),
            said=condition.text,
            working=f"{condition.modifier:+} to their rolls" * bool(condition.modifier),
        )
        _record(campaign, who, result, condition.secret)


def _drop(campaign: Campaign, who: CharacterId, text: str) -> list[Condition]:
    held = campaign.characters[who].conditions
    campaign.characters.change(
        who, conditions=tuple(condition for condition in held if condition.text != text)
    )
    return [condition for condition in held if condition.text == text]


def remove_condition(campaign: Campaign, who: CharacterId, text: str) -> None:
    with campaign.action(f"Remove “{text}”"):
        for condition in _drop(campaign, who, text):
            _record(campaign, who, Result(EntryKind.RECOVERED, actors=(who,), said=text), condition.secret)


def rest(campaign: Campaign) -> None:
    """Everyone rests. What NPCs get back is logged apart, for the GM."""
    with campaign.action("Rest"):
        tired = [character for character in campaign.roster() if character.tracks]
        recovery = campaign.game.sheets.recovery
        log.record(campaign, Result(EntryKind.REST, effects=recovery([c for c in tired if c.sheet.pc])))
        if others := recovery([c for c in tired if not c.sheet.pc]):
            log.record(campaign, Result(EntryKind.REST, effects=others), GM_ONLY)


def advance(campaign: Campaign, who: CharacterId, stat: str, amount: int = 1) -> None:
    """Raise a stat in play. Unlike editing it, this is logged, and leaves the starting budget alone."""
    with campaign.action(f"Advance {campaign.game.stat_names[stat]}"):
        result = Result(EntryKind.ADVANCE, actors=(who,), effects=(Effect(who, STAT + stat, amount),))
        log.record(campaign, result, EVERYONE if campaign.characters[who].sheet.pc else GM_ONLY)
