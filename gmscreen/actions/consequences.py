"""What an entry did beside its running totals, and moving that to its correction or taking it back."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmrules.character import UNTIL_FIGHT_ENDS, Condition
from gmscreen.actions import knowledge, log
from gmscreen.actions.log import Held
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import CharacterId, HandoutId
from gmscreen.model.records import AnyCharacter, Entry, EntryKind, most
from gmscreen.visibility.audiences import in_either, left_out

Swaps = Mapping[CharacterId, CharacterId]


def correct(campaign: Campaign, old: Entry, new: Entry, swaps: Swaps) -> None:
    """Leave things as if `new` had happened instead of `old`. Both are in the log already."""
    _correct_conditions(campaign, old, new, swaps)
    stands = new.kind != EntryKind.STRIKE
    if not stands or swaps:
        _move_gains(campaign, old, new if stands else None)
        _shift(campaign, old, -old.result.shift)
        _shift(campaign, new, new.result.shift)
    if not stands or swaps or new.audience != old.audience:
        _correct_knowledge(campaign, old, new)
        _correct_handout(campaign, old, new)


def lift_the_groundless(campaign: Campaign, before: AnyCharacter, correction: Entry) -> None:
    """A later entry's condition may have rested on a total that the correction has now moved."""
    sheets, now = campaign.game.sheets, campaign.characters[before.id]
    for condition in now.conditions:
        had_grounds = sheets.has_grounds(before, condition)
        if had_grounds and not sheets.has_grounds(now, condition) and condition.entry != correction.id:
            log.lift_condition(campaign, now.id, condition.text)


def _correct_conditions(campaign: Campaign, old: Entry, new: Entry, swaps: Swaps) -> None:
    # One that has since run out, or been lifted, stays gone.
    gone: set[tuple[CharacterId, str]] = set()
    for who, condition in old.result.conditions:
        held = campaign.characters[who].conditions
        if any(one.entry == old.id for one in held):
            campaign.characters.change(who, conditions=tuple(one for one in held if one.entry != old.id))
        else:
            gone.add((swaps.get(who, who), condition.text))
    was_given = {(swaps.get(who, who), condition.text) for who, condition in old.result.conditions}
    giving = [
        (who, condition)
        for who, condition in new.result.conditions
        if (who, condition.text) not in gone
        and ((who, condition.text) in was_given or _lasts(campaign, old, condition))
    ]

    for who, condition in _lifted_by(campaign, old):
        if new.kind == EntryKind.STRIKE or who in swaps:
            _restore(campaign, old, who, condition)
    lifted = [
        held for held in _lifted_by(campaign, old) if new.kind != EntryKind.STRIKE and held[0] not in swaps
    ]
    if new.kind == EntryKind.RECOVERED and swaps:
        lifted += log.lift_condition(campaign, new.result.actors[0], new.result.said)
    lifted += log.give_conditions(campaign, giving, new.id)
    log.store(campaign, replace(campaign.log[new.id], lifted=tuple(lifted)))


def _lifted_by(campaign: Campaign, entry: Entry) -> Sequence[Held]:
    if entry.lifted or entry.kind != EntryKind.RECOVERED:
        return entry.lifted
    # Format 1 didn't keep what a recovery ended, but the entry that gave it has it.
    who = entry.result.actors[0]
    for earlier in campaign.log.newest_involving(who, entry.session):
        for holder, condition in earlier.result.conditions:
            if earlier.position < entry.position and (holder, condition.text) == (who, entry.result.said):
                return [(who, replace(condition, entry=earlier.id))]
    return []


def _restore(campaign: Campaign, lifter: Entry, who: CharacterId, condition: Condition) -> None:
    """Unless its time has run out anyway, they have it again already, or what gave it no longer stands."""
    if any(one.text == condition.text for one in campaign.characters[who].conditions):
        return
    source = campaign.log.get(condition.entry)
    if source:
        source = campaign.log.current_version(source)
        if (who, condition.text) not in [(holder, one.text) for holder, one in source.result.conditions]:
            return
    if _lasts(campaign, lifter, condition):
        log.give_conditions(campaign, [(who, condition)], source.id if source else None)


def _lasts(campaign: Campaign, since: Entry, condition: Condition) -> bool:
    """Whether a condition held at that entry would still hold."""
    if not condition.until:
        return True
    units = campaign.game.definition.clock
    endings = campaign.log.of_kinds_after(since.position, EntryKind.FIGHT_END, EntryKind.CLOCK)
    ended: set[str] = set()
    for entry in endings:
        if entry.kind == EntryKind.CLOCK and entry.result.subject in units:
            ended.update(units[: units.index(entry.result.subject) + 1])
        elif entry.kind == EntryKind.FIGHT_END and since.encounter in (None, entry.encounter):
            ended.update((UNTIL_FIGHT_ENDS, units[0]))
    if since.round != (campaign.encounters.get(since.encounter) or campaign.encounter).round:
        ended.add(units[0])
    return condition.until not in ended


def _move_gains(campaign: Campaign, old: Entry, new: Entry | None) -> None:
    """What was bought or won, such as a spell, goes with the entry."""
    if not old.result.actors:
        return
    sheets, who = campaign.game.sheets, old.result.actors[0]
    if new and new.result.actors[0] == who:
        return
    sheet, gain = sheets.without_gain(campaign.characters[who].sheet, old.result)
    campaign.characters.change(who, sheet=sheet)
    if new and gain:
        heir = campaign.characters[new.result.actors[0]]
        campaign.characters.change(heir.id, sheet=gain(heir.sheet))


def _shift(campaign: Campaign, entry: Entry, bands: int) -> None:
    encounter = campaign.encounters.get(entry.encounter)
    if not (bands and encounter):
        return
    farthest = len(campaign.game.definition.bands) - 1
    members = tuple(
        replace(member, band=min(max(member.band + bands, 0), farthest))
        if member.who in entry.result.actors
        else member
        for member in encounter.members
    )
    campaign.encounters.change(encounter.id, members=members)


def _correct_knowledge(campaign: Campaign, old: Entry, new: Entry) -> None:
    if old.kind != EntryKind.REVEAL:
        return
    character = campaign.characters[old.result.actors[0]]
    level = most("named", *(character.known_to(player.id) for player in campaign.players_in(old.audience)))
    knowledge.change(campaign, character.id, knowledge.known_before(old), old.audience)
    if new.kind == EntryKind.REVEAL:
        knowledge.change(campaign, character.id, level, new.audience)


def _correct_handout(campaign: Campaign, old: Entry, new: Entry) -> None:
    if old.kind != EntryKind.HANDOUT:
        return
    if handout := campaign.handouts.get(HandoutId(int(old.result.subject))):
        others = tuple(player.id for player in left_out(campaign, old.audience, handout.audience))
        campaign.handouts.change(handout.id, audience=in_either(others, new.audience))
