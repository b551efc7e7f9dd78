"""Damage, healing, conditions, rest and advancement, by the GM's word."""

from collections import defaultdict
from collections.abc import Sequence

from gmrules import UserError
from gmrules.character import DAMAGE, TEMPORARY, Condition
from gmrules.dice import Dice, SeededDice, roll
from gmrules.exchange import STAT, Effect
from gmrules.ids import CharacterId
from gmrules.text import capitalised
from gmrules.values import MAX_AMOUNT
from gmscreen.actions import log, rounds
from gmscreen.model import entry_kinds, turn_order
from gmscreen.model.audiences import USUAL, Addressing, in_both
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Audience


def _record(
    campaign: Campaign,
    kind: entry_kinds.Adjusted | entry_kinds.ConditionGiven | entry_kinds.Recovered,
    audience: Addressing,
    lifted: Sequence[log.Held] = (),
) -> None:
    encounter = campaign.encounter
    is_in_it = encounter.member(kind.who) is not None or not encounter.shown
    rounds.pass_over_the_fallen(campaign)
    log.record(campaign, kind, audience, encounter=encounter.id if is_in_it else None, lifted=lifted)
    rounds.have_acted(campaign)


def _effect_on(
    campaign: Campaign, who: CharacterId, amount: int, track: str, is_exact: bool
) -> Effect | None:
    """Return as much of a change as a track has room for. Healing the unhurt may end a condition."""
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise UserError(f"Give an amount from 1 to {MAX_AMOUNT:,}.")
    character, sheets = campaign.characters[who], campaign.game.sheets
    meter = next((one for one in sheets.meters(character) if track and one.track == track), None)
    stored = track or sheets.harm_track(character.sheet)
    held, ended = character.track(stored), sheets.ended_by(Effect(who, stored, amount))
    if amount < 0 and not held and any(one.text == ended for one in character.conditions):
        remove_condition(campaign, who, ended)
        return None
    if amount < 0:
        if not held:
            lacking = f"has no {meter.title if meter else track} to lose or heal" if track else "is unhurt"
            raise UserError(f"{character.name} {lacking}.")
        amount = -min(held, -amount if track or is_exact else sheets.healing(character, -amount))
    elif meter and not (amount := min(amount, max(0, meter.most - held))):
        raise UserError(f"{character.name} is already at {meter}.")
    return Effect(who, stored, amount)


def _record_effects(campaign: Campaign, effects: Sequence[Effect], dice: str, reason: str) -> None:
    """Log some changes as one entry for each set of readers."""
    alike: dict[tuple[Audience, bool], list[Effect]] = defaultdict(list)
    for effect in effects:
        character, sheets = campaign.characters[effect.who], campaign.game.sheets
        in_view = {sheets.harm_track(character.sheet), TEMPORARY}
        in_view |= {meter.track for meter in sheets.meters(character)}
        kind = entry_kinds.Adjusted(effect.who, (effect,))
        audience = log.address(campaign, kind, USUAL) if effect.track in in_view else GM_ONLY
        alike[audience, campaign.encounter.member(effect.who) is None].append(effect)
    for (audience, _), own in alike.items():
        _record(campaign, entry_kinds.Adjusted(own[0].who, tuple(own), dice, reason), audience)


def adjust(
    campaign: Campaign,
    who: CharacterId,
    amount: int,
    track: str = "",
    dice: str = "",
    reason: str = "",
    is_exact: bool = False,
) -> None:
    """Add to a track, or take from it. With no `track`, a positive amount hurts and a negative one heals."""
    track, meters = "" if track == DAMAGE else track, campaign.game.sheets.meters(campaign.characters[who])
    name = next((one.title for one in meters if one.track == track), track)
    with campaign.action(f"Change {name}" if track else "Damage" if amount > 0 else "Heal"):
        if effect := _effect_on(campaign, who, amount, track, is_exact):
            _record_effects(campaign, [effect], dice, reason)


def _spread(
    campaign: Campaign, who: CharacterId, track: str, amount: int, reason: str
) -> list[tuple[str, int]]:
    """Return the amount for each track. Damage that the usual track can't hold goes on, as a blow's does."""
    wording, character = campaign.game.wording, campaign.characters[who]
    if amount < 0 and track in ("", DAMAGE) and character.shape:  # it is the shape that is healed
        if not (room := max(0, character.shape.points - character.track(TEMPORARY))):
            raise UserError(f"{character.name} is unhurt in this shape.")
        return [(TEMPORARY, min(-amount, room))]
    is_damage = amount > 0 and track in ("", DAMAGE)
    if is_damage and (moved := campaign.game.conflict.damage_taken(character, amount, reason)) is not None:
        if not moved:
            raise UserError(f"{character.name} takes none of it. Leave out “{reason}” to deal it anyway.")
        return moved
    if not (wording.deeper_wound and track == wording.usual_wound and amount > 0):
        return [(track, amount)]
    [meter] = (one for one in campaign.game.sheets.meters(character) if one.track == track)
    held = min(amount, max(0, meter.most - character.track(track)))
    return [one for one in ((track, held), (wording.deeper_wound, amount - held)) if one[1]]


def _heroes_down(campaign: Campaign, ids: Sequence[CharacterId]) -> list[CharacterId]:
    people = campaign.characters.several(ids)
    return [one.id for one in people if one.sheet.pc and campaign.game.sheets.state(one) == "down"]


def adjust_all(
    campaign: Campaign,
    ids: Sequence[CharacterId],
    typed: str,
    sign: int,
    track: str = "",
    dice: Dice | None = None,
    reason: str = "",
) -> None:
    """Hurt several characters, or with a `sign` of -1 heal them, by one number or one roll, as one step."""
    rolled = roll(typed, dice or SeededDice())
    faces = " ".join(str(face.value) for face in rolled.faces)
    if faces and rolled.total < 1:
        raise UserError(f"{rolled.expression} came to {rolled.total}, so nothing changes.")
    if dice:
        dice.finish()
    with campaign.action("Damage" if sign > 0 else "Heal"):
        refusals, effects = [], list[Effect | None]()
        for who in ids:
            try:
                for own, amount in _spread(campaign, who, track, sign * rolled.total, reason):
                    effects.append(_effect_on(campaign, who, amount, "" if own == DAMAGE else own, False))
            except UserError as error:  # one who is unhurt must not keep the rest from being healed
                refusals.append(error)
        if len(refusals) == len(ids) and not effects:
            raise refusals[0] if refusals else UserError("Nobody is selected.")
        working, fallen = faces and f"{rolled.expression}: {faces}", _heroes_down(campaign, ids)
        _record_effects(campaign, list(filter(None, effects)), working, capitalised(reason))
        risen = [who for who in fallen if who in turn_order.standing(campaign)]
        if (
            risen
            and (revived := campaign.game.definition.revived)
            and turn_order.has_foes(campaign.encounter)
        ):
            condition_all(campaign, risen, Condition(revived))


def give_temporary_points(campaign: Campaign, ids: Sequence[CharacterId], typed: str) -> None:
    """Give points that damage takes first. They don't add up: each character keeps the higher number."""
    amount = min(roll(typed, SeededDice()).total, MAX_AMOUNT)
    gains = [Effect(who, TEMPORARY, amount - campaign.characters[who].track(TEMPORARY)) for who in ids]
    if not (gains := [one for one in gains if one.amount > 0]):
        raise UserError(f"Temporary points don't add up, and {amount} is no more than they have.")
    with campaign.action("Give temporary points"):
        _record_effects(campaign, gains, "" if typed.isdecimal() else f"{typed}: {amount}", "")


def _give(campaign: Campaign, ids: Sequence[CharacterId], condition: Condition, instead_of: str = "") -> None:
    if not condition.text.strip():
        raise UserError("Name the condition first.")
    condition = rounds.as_usual(campaign, condition)
    modifier = f"{condition.modifier:+} to their rolls" if condition.modifier else ""
    held = tuple((who, rounds.outlasting_a_turn(campaign, who, condition)) for who in ids)
    kind = entry_kinds.ConditionGiven(tuple(ids), condition.text, held, modifier)
    lifted = [old for who in ids for old in log.lift_condition(campaign, who, instead_of)]
    _record(campaign, kind, GM_ONLY if condition.secret else USUAL, lifted)


def condition_all(campaign: Campaign, ids: Sequence[CharacterId], condition: Condition) -> None:
    """Give a condition in one entry for the party, and one for each NPC, who may be hidden."""
    with campaign.action(f"Add “{condition.text}”"):
        party = [
            who
            for who in ids
            if campaign.characters[who].sheet.pc and campaign.characters[who].least_known != "hidden"
        ]
        for own in filter(None, (party, *([who] for who in ids if who not in party))):
            _give(campaign, own, condition)


def add_condition(campaign: Campaign, who: CharacterId, condition: Condition, instead_of: str = "") -> None:
    with campaign.action(f"Add “{condition.text}”"):
        _give(campaign, [who], condition, instead_of)


def remove_condition(campaign: Campaign, who: CharacterId, text: str) -> None:
    """Remove a condition, telling only the players present who knew of it."""
    with campaign.action(f"Remove “{text}”"):
        for _, condition in log.lift_condition(campaign, who, text):
            kind = entry_kinds.Recovered(who, text)
            watching = GM_ONLY if condition.secret else log.address(campaign, kind, USUAL)
            _record(
                campaign, kind, in_both(watching, log.who_knows_of(campaign, condition)), [(who, condition)]
            )
            if condition.drained:
                _move_maximum(campaign, who, condition.drained, GM_ONLY)
            if condition.shape and (points := campaign.characters[who].track(TEMPORARY)):
                log.record(campaign, entry_kinds.Adjusted(who, (Effect(who, TEMPORARY, -points),)), GM_ONLY)


def advance(campaign: Campaign, who: CharacterId, stat: str, amount: int = 1) -> None:
    """Raise a stat in play. Unlike editing it, this is logged, and leaves the starting budget alone."""
    with campaign.action(f"Advance {campaign.game.stat_names[stat]}"):
        kind = entry_kinds.Advanced(who, (Effect(who, STAT + stat, amount),))
        log.record(campaign, kind)


def _move_maximum(campaign: Campaign, who: CharacterId, change: int, audience: Addressing) -> None:
    """Change a character's most hit points. What is left stays, unless that is over the new most."""
    offset = Effect(who, DAMAGE, max(change, -campaign.characters[who].track(DAMAGE)))
    settling = entry_kinds.Adjusted(who, (offset,), reason="To keep what is left the same")
    # In this order, nobody is down in between.
    if offset.amount < 0:
        log.record(campaign, settling, GM_ONLY)
    log.record(campaign, entry_kinds.Advanced(who, (Effect(who, f"{STAT}hp", change),)), audience)
    if offset.amount > 0:
        log.record(campaign, settling, GM_ONLY)


def change_maximum(campaign: Campaign, ids: Sequence[CharacterId], amount: int) -> None:
    """Lower the most hit points until a full rest, or give some back, or raise them for good."""
    with campaign.action("Change the most HP"):
        for one in campaign.characters.several(ids):
            held = next((own for own in one.conditions if own.drained), Condition(""))
            change = max(amount, 1 - one.sheet.stats["hp"])
            if (owed := held.drained - change) > 0:
                _move_maximum(campaign, one.id, change, GM_ONLY)
                drained = Condition(f"drained by {owed} HP", secret=not one.sheet.pc, drained=owed)
                add_condition(campaign, one.id, drained, instead_of=held.text)
                continue
            remove_condition(campaign, one.id, held.text)
            if owed:
                _move_maximum(campaign, one.id, -owed, USUAL)


def drain(campaign: Campaign, ids: Sequence[CharacterId], stat: str, amount: int) -> None:
    """Lower a stat that is no track, as far as 0. An `amount` below 0 gives some back."""
    with campaign.action(f"Change {campaign.game.stat_names[stat]}"):
        for who in ids:
            if lost := min(amount, campaign.characters[who].sheet.stats[stat]):
                advance(campaign, who, stat, -lost)
