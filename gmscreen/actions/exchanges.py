"""Carrying an exchange through. One that waits is stored in the encounter, so it survives a restart."""

from collections.abc import Callable, Sequence
from itertools import islice

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.dice import Dice, SeededDice, TypedDice
from gmrules.exchange import Declaration, Step
from gmrules.ids import CharacterId
from gmscreen.actions import encounters, log, rounds
from gmscreen.model import entry_kinds, turn_order
from gmscreen.model.audiences import USUAL, Addressing, reaches_all
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter, Audience, Entry, Pending

DICE = "dice"
_OFFER_LASTS = 12  # log entries
_LONGEST_CHAIN = 100


def waiting_declaration(campaign: Campaign) -> Declaration | None:
    pending = campaign.encounter.pending
    if pending is None:
        return None
    declared: Declaration = msgspec.convert(pending.declaration, campaign.game.definition.declaration_type)
    return declared


def fighters(campaign: Campaign, declaration: Declaration) -> dict[CharacterId, AnyCharacter]:
    return {who: campaign.characters[who] for who in declaration.involved}


def _resolve(campaign: Campaign, declaration: Declaration, dice: Dice) -> Step:
    return campaign.game.resolve(declaration, fighters(campaign, declaration), dice)


def _refuse_if_waiting(campaign: Campaign) -> None:
    if campaign.encounter.pending and campaign.encounter.pending.result:
        raise UserError("An exchange is waiting for an answer. Answer it, or call it off, first.")


def play(campaign: Campaign, declaration: Declaration, dice: Dice, audience: Addressing = USUAL) -> Step:
    """Roll an exchange in the current encounter. It takes the place of any counter waiting for dice."""
    with campaign.action("Roll an exchange"):
        _refuse_if_waiting(campaign)
        step = _resolve(campaign, declaration, dice)
        dice.finish()
        if waiting := campaign.encounter.pending:
            origin, told = waiting.origin, waiting.audience if audience is USUAL else audience
        else:
            is_private = audience is USUAL and campaign.settings.private is not None
            told = log.address(campaign, entry_kinds.Played(step.result), audience)
            origin = None if is_private else _take_turn(campaign, declaration, told)
        context = Pending(
            msgspec.to_builtins(declaration), DICE, origin=origin, audience=told, typed=dice.typed
        )
        _carry(campaign, step, context)
    return step


def _take_turn(campaign: Campaign, declaration: Declaration, audience: Audience) -> CharacterId | None:
    """Add an exchange's fighters to the turn order, and return the character whose turn it uses, if any."""
    before = campaign.encounter
    # Newcomers would show in the player window, and so give away an exchange that not all were told of.
    if not before.shown or reaches_all(campaign, audience, campaign.settings.present):
        encounters.join(campaign, declaration.involved)
        if campaign.game.definition.instigator_first and before.round == 1 and not before.acted:
            encounters.reorder(campaign, declaration.attacker, 0)
    own = campaign.encounter.member(declaration.attacker)
    other = campaign.encounter.member(declaration.defender)
    if own and other and own.party != other.party:
        encounters.change_member(campaign, own.who, target=other.who)
    return own.who if own and declaration.is_attack else None


def answer(campaign: Campaign, **answers: object) -> Step:
    """Settle the waiting exchange with the dice it has rolled. `forced` rules another outcome."""
    with campaign.action("Settle the exchange"):
        pending, asked = campaign.encounter.pending, waiting_declaration(campaign)
        if not (pending and pending.result and asked):
            raise UserError("No exchange is waiting for an answer.")

        declaration = replace(asked, **{"forced": pending.result.outcome, **answers})
        step = _resolve(campaign, declaration, TypedDice(pending.faces))
        _carry(campaign, step, replace(pending, declaration=msgspec.to_builtins(declaration)))
    return step


def _record(campaign: Campaign, step: Step, audience: Addressing, typed: bool) -> Entry:
    return log.record(
        campaign,
        entry_kinds.Played(step.result),
        audience,
        typed=typed and bool(step.faces),
        encounter=campaign.encounter.id,
    )


def _end_turn(campaign: Campaign, origin: CharacterId | None) -> None:
    if origin is None:
        rounds.have_acted(campaign)
    else:
        rounds.have_acted(campaign, origin)


def _can_follow(campaign: Campaign, then: Declaration) -> bool:
    return not any(campaign.game.sheets.is_out(one) for one in fighters(campaign, then).values())


def on_offer(campaign: Campaign, who: CharacterId | None = None) -> tuple[Declaration, Audience] | None:
    """Return the move that a character's last one offered, and who saw that. By default, the last to roll."""
    log, session = campaign.log, campaign.settings.session
    entries = log.newest_involving(who, session) if who else reversed(log.latest(_OFFER_LASTS))
    for entry in islice(entries, _OFFER_LASTS):
        if entry.result.phrase and not entry.superseded and who in (None, entry.result.actors[0]):
            offer = campaign.game.conflict.offered(entry.result)
            return (offer, entry.audience) if offer else None
    return None


def _carry(campaign: Campaign, step: Step, context: Pending) -> None:
    """Log a step, or store it as pending if it needs an answer. Store any follow-up roll as pending too."""
    pending = None
    if step.needs:
        pending = replace(context, needs=step.needs, result=step.result, faces=step.faces)
    else:
        _record(campaign, step, context.audience, context.typed)
        if step.then and _can_follow(campaign, step.then):
            pending = Pending(msgspec.to_builtins(step.then), DICE, context.origin, context.audience)
    campaign.encounters.change(campaign.encounter.id, pending=pending)
    if not pending:
        _end_turn(campaign, context.origin)


def call_off(campaign: Campaign) -> None:
    """Cancel the pending exchange. Any dice already rolled are logged."""
    with campaign.action("Call off the exchange"):
        if pending := campaign.encounter.pending:
            campaign.encounters.change(campaign.encounter.id, pending=None)
            if pending.result:
                dropped = entry_kinds.CalledOff(pending.result.actors, pending.result.sides)
                log.record(campaign, dropped, pending.audience, encounter=campaign.encounter.id)
            _end_turn(campaign, pending.origin)


def play_round(
    campaign: Campaign, declarations: Sequence[Declaration], dice: Dice, audience: Addressing = USUAL
) -> None:
    """Resolve several exchanges at once and end the round, as one step to undo."""
    if not declarations:
        raise UserError("Nobody is paired off yet.")
    with campaign.action("Resolve the round"):
        _refuse_if_waiting(campaign)
        steps = [_resolve(campaign, declaration, dice) for declaration in declarations]
        dice.finish()
        for step in steps:
            _record(campaign, step, audience, dice.typed)
        up = set(turn_order.standing(campaign))
        encounters.set_pairs(campaign, tuple(pair for pair in campaign.encounter.pairs if set(pair) <= up))
        rounds.next_round(campaign)


def play_alone(
    campaign: Campaign, declaration: Declaration, dice: Dice, audience: Addressing = USUAL
) -> list[Entry]:
    """Resolve one exchange outside the turn order, and any follow-up roll that isn't an attack."""
    with campaign.action("Roll an exchange"):
        step = _resolve(campaign, declaration, dice)
        entries = [_record(campaign, step, audience, dice.typed)]
        while step.then and not step.then.is_attack and _can_follow(campaign, step.then):
            if len(entries) > _LONGEST_CHAIN:
                raise UserError(
                    f"That was still going after {_LONGEST_CHAIN} moves in a row, so it was stopped."
                )
            more = SeededDice() if isinstance(dice, TypedDice) and not dice.left else dice
            step = _resolve(campaign, step.then, more)
            entries.append(_record(campaign, step, audience, more.typed))
        dice.finish()
    return entries


def carry_out(campaign: Campaign, label: str, rule: Callable[[], Step]) -> None:
    """Apply a game's rule that needs no dice and takes nobody's turn."""
    with campaign.action(label):
        step = rule()
        log.record(campaign, entry_kinds.Played(step.result))
        for who, bands in step.moves:
            if member := campaign.encounter.member(who):
                encounters.move(campaign, who, member.band + bands)
