"""Carrying an exchange through. One that waits is stored in the encounter, so it survives a restart."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.dice import Dice, SeededDice, TypedDice
from gmrules.exchange import Declaration, Result, Step
from gmrules.ids import CharacterId
from gmscreen.actions import encounters, log, rounds
from gmscreen.model import turn_order
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, AnyCharacter, Audience, Entry, EntryKind, Pending

DICE = "dice"


def waiting_declaration(campaign: Campaign) -> Any:
    pending = campaign.encounter.pending
    return pending and msgspec.convert(pending.declaration, campaign.game.definition.declaration_type)


def fighters(campaign: Campaign, declaration: Declaration) -> dict[CharacterId, AnyCharacter]:
    return {who: campaign.characters[who] for who in declaration.involved}


def _resolve(campaign: Campaign, declaration: Declaration, dice: Dice) -> Step:
    return campaign.game.resolve(declaration, fighters(campaign, declaration), dice)


def _refuse_if_waiting(campaign: Campaign) -> None:
    if campaign.encounter.pending and campaign.encounter.pending.result:
        raise UserError("An exchange is waiting for an answer. Answer it, or call it off, first.")


def play(campaign: Campaign, declaration: Declaration, dice: Dice, audience: Audience = EVERYONE) -> Step:
    """Roll an exchange in the current encounter. If a counter was waiting for dice, this is it."""
    with campaign.action("Roll an exchange"):
        _refuse_if_waiting(campaign)
        step = _resolve(campaign, declaration, dice)
        dice.finish()
        before = campaign.encounter
        encounters.join(campaign, declaration.involved)
        if before.round == 1 and not before.acted and not before.pending:
            encounters.reorder(campaign, declaration.attacker, 0)
        own, other = (campaign.encounter.member(who) for who in (declaration.attacker, declaration.defender))
        if own and other and own.party != other.party and not before.pending:
            encounters.change_member(campaign, own.who, target=other.who)
        origin = declaration.attacker if declaration.is_attack else None
        if before.pending:
            origin = before.pending.origin
        audience = turn_order.audience_here(campaign, audience)
        _carry(
            campaign,
            step,
            Pending(msgspec.to_builtins(declaration), DICE, origin, audience, typed=dice.typed),
        )
    return step


def answer(campaign: Campaign, **answers: Any) -> Step:
    """Settle the waiting exchange with the dice it has rolled. `forced` rules another outcome."""
    with campaign.action("Settle the exchange"):
        pending = campaign.encounter.pending
        if not (pending and pending.result):
            raise UserError("No exchange is waiting for an answer.")
        declaration = replace(waiting_declaration(campaign), **{"forced": pending.result.outcome, **answers})
        step = _resolve(campaign, declaration, TypedDice(pending.faces))
        _carry(campaign, step, replace(pending, declaration=msgspec.to_builtins(declaration)))
    return step


def _carry(campaign: Campaign, step: Step, context: Pending) -> None:
    encounter_id, pending = campaign.encounter.id, None
    if step.needs:
        pending = replace(context, needs=step.needs, result=step.result, faces=step.faces)
    else:
        typed = context.typed and bool(step.faces)
        log.record(campaign, step.result, context.audience, typed=typed, encounter=encounter_id)
        if step.then and not campaign.game.sheets.is_out(campaign.characters[step.then.attacker]):
            pending = Pending(msgspec.to_builtins(step.then), DICE, context.origin, context.audience)
    campaign.encounters.change(encounter_id, pending=pending)
    if not pending:
        rounds.have_acted(campaign, *filter(None, [context.origin]))


def call_off(campaign: Campaign) -> None:
    """Drop what is waiting. Dice that were rolled stay in the log."""
    with campaign.action("Call off the exchange"):
        if pending := campaign.encounter.pending:
            campaign.encounters.change(campaign.encounter.id, pending=None)
            if pending.result:
                dropped = Result(
                    EntryKind.CALLED_OFF, actors=pending.result.actors, sides=pending.result.sides
                )
                log.record(campaign, dropped, pending.audience, encounter=campaign.encounter.id)
            rounds.have_acted(campaign, *filter(None, [pending.origin]))


def play_round(
    campaign: Campaign, declarations: Sequence[Declaration], dice: Dice, audience: Audience = EVERYONE
) -> None:
    """Several fights at once, as one step to undo. The round then ends."""
    if not declarations:
        raise UserError("Nobody is paired off yet.")
    with campaign.action("Resolve the round"):
        _refuse_if_waiting(campaign)
        steps = [_resolve(campaign, declaration, dice) for declaration in declarations]
        dice.finish()
        for step in steps:
            heard = turn_order.audience_here(campaign, audience)
            log.record(
                campaign,
                step.result,
                heard,
                typed=dice.typed and bool(step.faces),
                encounter=campaign.encounter.id,
            )
        up = set(turn_order.standing(campaign))
        encounters.set_pairs(campaign, tuple(pair for pair in campaign.encounter.pairs if set(pair) <= up))
        rounds.next_round(campaign)


def play_alone(
    campaign: Campaign, declaration: Declaration, dice: Dice, audience: Audience = EVERYONE
) -> list[Entry]:
    """One exchange outside the turn order, with nothing left waiting. A roll it earns is made at once."""
    with campaign.action("Roll an exchange"):
        step = _resolve(campaign, declaration, dice)
        here = campaign.encounter.id
        entries = [
            log.record(campaign, step.result, audience, typed=dice.typed and bool(step.faces), encounter=here)
        ]
        if step.then and not step.then.is_attack:
            more = SeededDice() if isinstance(dice, TypedDice) and not dice.left else dice
            entries.append(
                log.record(campaign, _resolve(campaign, step.then, more).result, audience, encounter=here)
            )
        dice.finish()
    return entries


def carry_out(campaign: Campaign, label: str, rule: Callable[[], Step]) -> None:
    """Apply a game's rule that needs no dice and takes nobody's turn."""
    with campaign.action(label):
        step = rule()
        log.record(campaign, step.result)
        for who, bands in step.moves:
            if member := campaign.encounter.member(who):
                encounters.move(campaign, who, member.band + bands)
