"""Correcting or reversing a log entry's side effects: conditions, gains, moves, reveals and handouts."""

from msgspec.structs import replace

from gmrules.character import UNTIL_FIGHT_ENDS, Condition
from gmrules.ids import CharacterId
from gmscreen.actions import log
from gmscreen.model import entry_kinds
from gmscreen.model.campaign import Campaign
from gmscreen.model.entry_kind import Correction
from gmscreen.model.entry_kinds import kind_of
from gmscreen.model.records import AnyCharacter, Entry


def correct(campaign: Campaign, correction: Correction) -> None:
    """Leave the campaign as if the new entry had happened instead of the old. Both are logged already."""
    _correct_conditions(campaign, correction)
    kind_of(correction.old).correct(campaign, correction)


def lift_the_groundless(campaign: Campaign, before: AnyCharacter, correction: Entry) -> None:
    """Lift a character's conditions that depended on a running total that the correction has changed."""
    sheets, now = campaign.game.sheets, campaign.characters[before.id]
    for condition in now.conditions:
        had_grounds = sheets.has_grounds(before, condition)
        if had_grounds and not sheets.has_grounds(now, condition) and condition.entry != correction.id:
            log.lift_condition(campaign, now.id, condition.text)


def _correct_conditions(campaign: Campaign, correction: Correction) -> None:
    old, new, swaps, is_struck = correction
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

    for who, condition in old.lifted:
        if is_struck or who in swaps:
            _restore(campaign, old, who, condition)
    lifted = [held for held in old.lifted if not is_struck and held[0] not in swaps]
    if swaps and (ended := kind_of(new).condition_ended()):
        lifted += log.lift_condition(campaign, *ended)
    lifted += log.give_conditions(campaign, giving, new.id)
    log.store(campaign, replace(campaign.log[new.id], lifted=tuple(lifted)))


def _restore(campaign: Campaign, lifter: Entry, who: CharacterId, condition: Condition) -> None:
    """Give back a lifted condition, unless it has expired, is held again, or its source is void."""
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
    """Return whether a condition held at the entry `since` would still be in force."""
    if not condition.until:
        return True
    units = campaign.game.definition.clock
    endings = campaign.log.of_kinds_after(
        since.position, entry_kinds.FightEnded.key, entry_kinds.ClockAdvanced.key
    )
    ended: set[str] = set()
    for entry in endings:
        if isinstance(kind := kind_of(entry), entry_kinds.ClockAdvanced) and kind.unit in units:
            ended.update(units[: units.index(kind.unit) + 1])
        elif entry.kind == entry_kinds.FightEnded.key and since.encounter in (None, entry.encounter):
            ended.update((UNTIL_FIGHT_ENDS, units[0]))
    if since.round != (campaign.encounters.get(since.encounter) or campaign.encounter).round:
        ended.add(units[0])
    return condition.until not in ended
