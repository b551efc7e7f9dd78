"""Saves and damage: the damage that is typed with a save, and the checks that damage calls for."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.character import DAMAGE, TEMPORARY
from gmrules.dice import Dice, TypedDice, roll
from gmrules.exchange import Declaration
from gmrules.game.conflict import CalledCheck
from gmrules.ids import CharacterId, EntryId
from gmrules.matching import fold
from gmrules.npcs.blocks.attacks import KINDS_OF_HARM
from gmrules.text import sentence
from gmscreen.actions import health, log
from gmscreen.model.audiences import Addressing
from gmscreen.model.campaign import Campaign
from gmscreen.model.entry_kinds import Rested
from gmscreen.model.records import GM_ONLY, Entry

_HITS_LOOKED_AT = 12  # log entries
_JUST_BEFORE = 2  # log entries: the one that gave a condition, and the one before it
# Dice, or a number that stands by itself or has a kind. "Room 12" and "falls, 20 feet" have no damage.
_DAMAGE = re.compile(
    rf"(?i)(?:^|[,:] *| +(?=\d*d\d|\d+ (?:{KINDS_OF_HARM}|damage)))(?P<amount>\d*d\d+(?: ?[-+] ?\d+)?|\d+)"
    rf"(?P<kind> (?:{KINDS_OF_HARM}))?(?: damage)?(?P<half>,? (?:or )?half\b[^,]*)?\.?$"
)
_UNNOTICED = re.compile(
    r"(?i)\b(?:hidden|hiding|secret|concealed|invisible|unseen|disguised|lying|lurking|ambush"
    r"|notice|spot(?:ting)?|search|listen|perception|investigation|insight|scouting)\b"
)
_FATE = re.compile(r"(?i)(?:^|,? )or (?:be |become |fall |is )?(?:knocked )?(?P<what>[^\W\d]+)\.?$")


class Reason(NamedTuple):
    """What the GM says a check is for, in its parts."""

    words: str
    damage: re.Match[str] | None = None
    inflicts: str = ""


def number_in(campaign: Campaign, typed: str) -> re.Match[str] | None:
    """Match the number that a check asks for, where a reason gives it, as in "a pit, DC 15"."""
    asked = campaign.game.conflict.adjustment()
    return asked and re.search(rf"(?i),? ?\(?\b{re.escape(asked.title)}:? ?([-+]?\d{{1,3}})\b\)?", typed)


def read_reason(campaign: Campaign, check: Declaration, typed: str) -> Reason:
    """Split "a jet of gas, 2d6 poison, half, or blinded" into its words and what comes of failing."""
    if number := number_in(campaign, typed):  # which is for the GM alone
        after = re.sub(r"^ [A-Z]\w+(?: save| check)?(?=,|$)", "", typed[number.end() :])  # "DC 15 DEX"
        typed = (typed[: number.start()] + after).strip(", ")
    conflict, words, inflicts = campaign.game.conflict, typed.strip(), ""
    if (fate := _FATE.search(words)) and conflict.can_inflict(fate["what"]):
        words, inflicts = words[: fate.start()], re.sub("^die$", "dead", fate["what"].lower())
    can_deal_it = conflict.with_damage(check, campaign.characters[check.attacker], (0, 0), "")
    damage = _DAMAGE.search(words) if can_deal_it else None
    return Reason(words[: damage.start()] if damage else words, damage, inflicts)


def may_go_unnoticed(reason: Reason, title: str) -> bool:
    """Return whether a check is to notice what its reason names, as with "the hidden pit" or Perception."""
    has_gone_off = reason.damage or reason.inflicts
    return not has_gone_off and bool(reason.words and _UNNOTICED.search(f"{reason.words} {title}"))


def _total(notation: str, dice: Dice) -> int:
    """Return a roll's total. One typed number is the total itself, and several are its faces."""
    if isinstance(dice, TypedDice) and len(dice.unused) == 1:
        return int(dice.unused[0])
    total = roll(notation, dice).total
    dice.finish()
    return total


def with_their_reason(
    campaign: Campaign,
    checks: Sequence[Declaration],
    typed: str,
    audience: Addressing,
    dice: Dice,
    title: str = "",
) -> Sequence[Declaration]:
    """Log a reason for some checks, and return them with what comes of failing. Damage is rolled once."""
    reason = read_reason(campaign, checks[0], typed) if checks else Reason(typed.strip())
    words, damage, inflicts = reason
    if words:
        log.note(campaign, sentence(words), GM_ONLY if may_go_unnoticed(reason, title) else audience)
    checks = [campaign.game.conflict.inflicting(one, inflicts) for one in checks] if inflicts else checks
    if not damage:
        return checks
    amount = max(0, _total(damage["amount"], dice))
    amounts, with_damage = (amount, amount // 2 * bool(damage["half"])), campaign.game.conflict.with_damage
    return [
        with_damage(one, campaign.characters[one.attacker], amounts, damage["kind"] or "") or one
        for one in checks
    ]


def to_shake_off(campaign: Campaign, who: CharacterId) -> tuple[str, Declaration] | None:
    """Return a condition that a character got just after failing a check, and that check, to repeat."""
    for held in (one for one in campaign.characters[who].conditions if one.entry and not one.secret):
        entries = campaign.log.newest_involving(who, campaign.settings.session)
        for entry in islice((one for one in entries if one.id <= (held.entry or 0)), _JUST_BEFORE):
            if check := campaign.game.conflict.check_again(entry.result, held.text):
                return held.text, check
    return None


def end_idle_concentration(campaign: Campaign, check: Declaration) -> None:
    """End the concentration on a spell for one target, if a check has left nobody with its condition."""
    conflict = campaign.game.conflict
    if not (condition := conflict.at_stake_in(check)):
        return
    members = [campaign.characters[member.who] for member in campaign.encounter.members]
    if any(held.text == condition for one in members for held in one.conditions):
        return
    for one in members:
        spells = [fold(power.name) for power in conflict.powers_of(one) if power.has_one_target]
        for held in one.conditions:
            if conflict.kept_up_by(held.text) == condition and fold(held.text).endswith(tuple(spells)):
                health.remove_condition(campaign, one.id, held.text)


class Hit(NamedTuple):
    """Damage that calls for a check, as it does from someone who is concentrating."""

    entry: EntryId
    who: CharacterId
    amount: int
    check: Declaration
    check_in_words: str


def _damage_to(entry: Entry, who: CharacterId) -> int:
    own = [one for one in entry.result.effects if one.who == who]
    taken = sum(one.amount for one in own if one.track == DAMAGE and one.amount > 0)
    return taken - sum(one.amount for one in own if one.track == TEMPORARY and one.amount < 0)


def unanswered_hits(
    campaign: Campaign, entries: int, let_go: Collection[tuple[EntryId, CharacterId]]
) -> Iterator[Hit]:
    """Yield the hits among the last so many entries whose checks the fight's members have yet to make."""
    conflict, members = (
        campaign.game.conflict,
        () if campaign.encounter.pending else campaign.encounter.members,
    )
    for one in (campaign.characters[member.who] for member in members):
        if not conflict.check_when_hurt(one, 1) or campaign.game.sheets.is_out(one):
            continue
        waiting: list[Hit] = []
        for entry in (entry for entry in campaign.log.latest(entries) if not entry.superseded):
            given = (own for who, own in entry.result.conditions if who == one.id)
            amount = (
                0 if entry.kind == Rested.key or (entry.id, one.id) in let_go else _damage_to(entry, one.id)
            )
            if conflict.check_when_hurt(replace(one, conditions=tuple(given)), 1):
                waiting = []  # those were before it began
            elif waiting and conflict.is_result_of(entry.result, waiting[0].check):
                del waiting[0]
            elif amount and (called := conflict.check_when_hurt(one, amount)):
                waiting.append(Hit(entry.id, one.id, amount, *called))
        yield from waiting


def checks_called_for(campaign: Campaign) -> list[CalledCheck]:
    """Return the saves that the latest hits call for, less those that have been made or no longer matter."""
    conflict, characters, waiting = campaign.game.conflict, campaign.characters, list[CalledCheck]()
    for entry in campaign.log.latest(_HITS_LOOKED_AT):
        ended = {(who, f"or {one.text}") for who, one in entry.lifted}  # so they had it when they were hit
        waiting = [one for one in waiting if (one.who, one.failure) not in ended]
        if entry.superseded or not entry.result.phrase or entry.encounter != campaign.encounter.id:
            continue
        actor, *targets = entry.result.actors
        if not (targets or conflict.is_called_for_by_harm(entry.result)):
            made = next((place for place, one in enumerate(waiting) if one.who == actor), len(waiting))
            del waiting[made : made + 1]
        elif targets:  # once their own side is attacking again, the GM has let it go
            waiting = [one for one in waiting if characters[one.who].sheet.pc != characters[actor].sheet.pc]
            waiting += filter(None, [conflict.check_called_for(entry.result, characters[actor].sheet)])
    return [one for one in waiting if _still_matters(campaign, one)]


def _still_matters(campaign: Campaign, called: CalledCheck) -> bool:
    victim = campaign.characters[called.who]
    has_it_already = any(called.failure == f"or {one.text}" for one in victim.conditions)
    return not (has_it_already or campaign.is_gone(called.who))


def check_named_in(reason: str, titles: Sequence[str]) -> str:
    """Return the check that a reason names at its start, or as in "a DC 12 DEX save"; or ""."""
    for title in titles:
        move, _, name = map(re.escape, title.rpartition(": "))
        if re.search(rf"(?i)^{name} DC \d|DC \d+ {name}\b|^{name},|\b{name} {move}\b", reason) and move:
            return title
    return ""
