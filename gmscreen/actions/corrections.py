"""Putting an older entry right. Nothing is rerolled or replayed: only the running totals move."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from gmrules import UserError
from gmrules.exchange import STAT, Effect, Result
from gmrules.ids import CharacterId, EntryId
from gmscreen.actions import log
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Entry, EntryKind


def live(campaign: Campaign, entry_id: EntryId) -> Entry:
    entry = campaign.log[entry_id]
    if entry.superseded or entry.kind == EntryKind.STRIKE:
        raise UserError("That entry has already been corrected or struck out.")
    return entry


def _recast(result: Result, swaps: Mapping[CharacterId, CharacterId]) -> Result:
    """Put other characters in the same parts. The old sums were somebody else's, so they go."""
    actors = tuple(swaps.get(who, who) for who in result.actors)
    if len(set(actors)) < len(actors):
        raise UserError("One character can't take two parts in the same entry.")
    return replace(
        result,
        actors=actors,
        sides=tuple(
            replace(s, who=swaps[s.who], working="") if s.who in swaps and s.who is not None else s
            for s in result.sides
        ),
        effects=tuple(replace(effect, who=swaps.get(effect.who, effect.who)) for effect in result.effects),
        conditions=tuple((swaps.get(who, who), condition) for who, condition in result.conditions),
        subject=result.subject if actors[:1] == result.actors[:1] else "",
    )


def amend(
    campaign: Campaign,
    entry_id: EntryId,
    swaps: Mapping[CharacterId, CharacterId] | None = None,
    effects: Iterable[Effect] | None = None,
    outcome: str | None = None,
    **changes: Any,
) -> Entry:
    """`swaps` maps each wrong character to the right one. `changes` may hold `audience` and `text`."""
    swaps = {old: new for old, new in (swaps or {}).items() if old != new}
    with campaign.action("Amend a log entry"):
        old = live(campaign, entry_id)
        if swaps and old.rolled:
            raise UserError("That roll used its own character's stat. Strike it out and roll again.")
        result = _recast(old.result, swaps)
        if effects is not None:
            result = replace(result, effects=tuple(effect for effect in effects if effect.amount))
        if outcome is not None and outcome != result.outcome:
            result = replace(result, outcome=outcome, overridden=True, conditions=())
        new = replace(old, result=result, **changes)
        return old if new == old else _supersede(campaign, old, new, swaps)


def strike(campaign: Campaign, entry_id: EntryId) -> None:
    with campaign.action("Strike out a log entry"):
        old = live(campaign, entry_id)
        if old.kind == EntryKind.SESSION:
            raise UserError("A session heading can't be struck out, but its title can be changed.")
        _supersede(
            campaign, old, Entry(0, old.position, old.session, "", Result(EntryKind.STRIKE), GM_ONLY), {}
        )


def retell(campaign: Campaign, entry_id: EntryId, text: str) -> None:
    """Change an entry's narration. If it may have gone out in a report, that makes it a correction."""
    with campaign.action("Edit narration"):
        entry = live(campaign, entry_id)
        if any(report.last_entry >= entry.id for report in campaign.reports):
            amend(campaign, entry_id, text=text)
        else:
            log.store(campaign, log.with_mentions(campaign, replace(entry, text=text)))


def set_plain(campaign: Campaign, entry_id: EntryId, who: CharacterId, plain: bool) -> None:
    """Say that a word in this entry is only a word, and not the disguised character of that name."""
    with campaign.action("Remove a mention" if plain else "Restore a mention"):
        entry = campaign.log[entry_id]
        log.store(
            campaign,
            replace(entry, plain=(*(other for other in entry.plain if other != who), *[who] * plain)),
        )


def _supersede(campaign: Campaign, old: Entry, new: Entry, swaps: Mapping[CharacterId, CharacterId]) -> Entry:
    log.store(campaign, replace(old, superseded=True))
    for effect in old.result.effects:
        if effect.track.startswith(STAT):
            log.apply_effect(campaign, replace(effect, amount=-effect.amount))
    capacities = {
        effect.who: capacity for effect, (_, capacity) in zip(old.result.effects, old.after, strict=True)
    }
    after = tuple(
        log.apply_effect(campaign, effect)
        if effect.track.startswith(STAT)
        else (
            0,
            capacities.get(effect.who, campaign.game.sheets.capacity(campaign.characters[effect.who].sheet)),
        )
        for effect in new.result.effects
    )
    new = replace(new, id=campaign.log.next_id(), at=log.now(), supersedes=old.id, after=after)
    log.store(campaign, log.with_mentions(campaign, new))
    for who in dict.fromkeys(who for who, _ in old.result.conditions):
        held = campaign.characters[who].conditions
        campaign.characters.change(who, conditions=tuple(c for c in held if c.entry != old.id))
        if new.result.conditions:  # those that have already run out stay gone
            log.give_conditions(
                campaign, [(swaps.get(who, who), c) for c in held if c.entry == old.id], new.id
            )
    for who in {effect.who for entry in (old, new) for effect in entry.result.effects}:
        _add_up_again(campaign, who)
    return campaign.log[new.id]


def _add_up_again(campaign: Campaign, who: CharacterId) -> None:
    totals: dict[str, int] = {}
    for entry in campaign.log.involving(who):
        after = list(entry.after)
        for index, effect in enumerate(() if entry.superseded else entry.result.effects):
            if effect.who == who and not effect.track.startswith(STAT):
                totals[effect.track] = max(0, totals.get(effect.track, 0) + effect.amount)
                after[index] = (totals[effect.track], after[index][1])
        if tuple(after) != entry.after:
            log.store(campaign, replace(entry, after=tuple(after)))
    campaign.characters.change(who, tracks={track: total for track, total in totals.items() if total})
