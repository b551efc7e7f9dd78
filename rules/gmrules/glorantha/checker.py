"""What is wrong with a Gloranthan character, field by field."""

from collections.abc import Iterator

from gmrules.character import Finding, points_finding
from gmrules.content import id_for
from gmrules.glorantha import constants, magic, skills
from gmrules.glorantha.character import GloranthanSheet
from gmrules.glorantha.content import BALANCED_BY

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


def check(sheet: GloranthanSheet) -> list[Finding]:
    if sheet.spirit:
        power = sheet.stats["pow"]
        return [Finding("pow", f"Pow {power} is below 1")] if power < 1 else []
    budget = points_finding(sheet.points, constants.BUDGET) if sheet.pc else []
    return budget + [
        found for part in (_stats, _traits, _skills, _offices, _magic, _life) for found in part(sheet)
    ]


def _stats(sheet: GloranthanSheet) -> Iterator[Finding]:
    for key, name in constants.STATS.items():
        if sheet.stats[key] < 1:
            yield Finding(key, f"{name} {sheet.stats[key]} is below 1")
    if not sheet.race:
        yield Finding("race", "With no race, there are no ranges to check", fault=False)
        return
    race = sheet.race.short_name
    whose = f"{'an' if race[0] in 'AEIOUaeiou' else 'a'} {race}'s range"
    deviation = ""
    for key, (low, high) in sheet.race.ranges.items():
        value = sheet.at_creation(key)
        gap = max(value - high, low - value)
        if gap <= 0 or value < 1:
            continue
        stat = f"{constants.STATS[key]} {value}"
        words = f"{stat} is {_NUMBERS.get(gap, gap)} {'above' if value > high else 'below'} {whose}"
        if gap > 1:
            yield Finding(key, words)
        elif deviation:
            yield Finding(key, f"{words}, and {deviation} is already the one stat allowed outside it")
        else:
            deviation = stat
            yield Finding(key, f"{words}: the one deviation allowed", fault=False)


def _traits(sheet: GloranthanSheet) -> Iterator[Finding]:
    if len(sheet.traits) > constants.MAX_TRAITS:
        yield Finding(
            "traits",
            f"{len(sheet.traits)} optional virtues and flaws, where {constants.MAX_TRAITS} is the most",
        )
    for trait in sheet.all_traits:
        if not 1 <= trait.cost <= 3:
            yield Finding("traits", f"{trait.name} is priced {trait.cost}, not 1 to 3")
    for taken in sheet.traits:
        trait = taken.trait
        if trait.kind == "feature" and not sheet.chaotic:
            yield Finding("traits", f"{trait.name} is a chaos feature, and only the chaotic may have one")
        if trait.kind == "gift" and not (sheet.cult and sheet.cult.gifts):
            yield Finding("traits", f"{trait.name} is a gift, which needs a cult that has gifts")
        if (needed := BALANCED_BY.get(trait.kind)) and not (taken.balance and taken.balance.kind == needed):
            yield Finding(
                "traits", f"The GM has yet to pick the {needed.replace('-', ' ')} that balances {trait.name}"
            )


def _skills(sheet: GloranthanSheet) -> Iterator[Finding]:
    for tier in constants.TIER_SLOTS:
        held, allowed = sum(skill.tier == tier for skill in sheet.skills), skills.slots(sheet, tier)
        if held > allowed:
            yield Finding("skills", f"{held} {tier} skills, where {allowed} is the most")
        elif held < allowed:
            yield Finding(
                "skills", f"{allowed - held} of {allowed} {tier} skills still to choose", fault=False
            )
    names = [skill.name.casefold() for skill in sheet.skills]
    for name in {skill.name for i, skill in enumerate(sheet.skills) if names[i] in names[:i]}:
        yield Finding("skills", f"{name} is listed twice")


def _best_pow(sheet: GloranthanSheet) -> int:
    """Return the higher of Pow at creation and before sacrifices, so that losing Pow undoes no office."""
    sacrificed = sum(spell.points for spell in sheet.spells if spell.acquired == "sacrifice")
    return max(sheet.at_creation("pow"), sheet.stats["pow"] + sacrificed)


def _offices(sheet: GloranthanSheet) -> Iterator[Finding]:
    if sheet.priest and (lacks := skills.priest_lacks(sheet, _best_pow(sheet))):
        yield Finding("priest", f"A runepriest needs {', '.join(lacks)}")
    elif sheet.priest and not magic.can_reuse(sheet):
        yield Finding(
            "priest", f"Below Pow {constants.PRIEST_POW}, a priest's magic is not reusable", fault=False
        )
    if sheet.lord and (lacks := skills.lord_lacks(sheet, _best_pow(sheet))):
        yield Finding("lord", f"A runelord needs {', '.join(lacks)}")
    if sheet.rank > constants.HIGHEST_LAY_RANK and not (sheet.priest or sheet.lord):
        yield Finding("rank", f"Only a runepriest or runelord may pass Rank {constants.HIGHEST_LAY_RANK}")


def _magic(sheet: GloranthanSheet) -> Iterator[Finding]:
    spent, allowed = magic.shillings_spent(sheet), magic.shillings_allowed(sheet)
    if spent > allowed:
        yield Finding(
            "spells", f"Starting battle magic costs {spent:,}sh, and the credits cover {allowed:,}sh"
        )
    if (spent := magic.rune_credits_spent(sheet)) > sheet.rune_credits:
        yield Finding(
            "spells", f"Starting rune magic costs {spent} credits, and there are {sheet.rune_credits}"
        )
    if not sheet.spells:
        return
    reusable = {id_for(name) for name in sheet.cult.reusable} if sheet.cult else set()
    own = reusable | {id_for(name) for name in sheet.cult.one_use} if sheet.cult else set()
    for spell in (spell for spell in sheet.spells if spell.points):
        if spell.reusable and not (sheet.priest and _best_pow(sheet) >= constants.PRIEST_POW):
            yield Finding(
                "spells",
                f"{spell.name} is reusable only for a priest with Pow {constants.PRIEST_POW} or more",
            )
        elif spell.traded or spell.acquired == "award":
            continue
        elif id_for(spell.name) not in own:
            yield Finding(
                "spells", f"{spell.name} is not a spell of this character's cult, so it must be traded"
            )
        elif spell.reusable and id_for(spell.name) not in reusable:
            yield Finding("spells", f"The cult has {spell.name} as one-use only")


def _life(sheet: GloranthanSheet) -> Iterator[Finding]:
    if not sheet.pc:
        return
    if 0 < sheet.age < sheet.minimum_age:
        rank = sheet.at_creation("rank")
        yield Finding("age", f"Age {sheet.age} is under the {sheet.minimum_age} that Rank {rank} needs")
    if not sheet.history.strip():
        yield Finding("history", f"A life history should run to age {sheet.minimum_age}", fault=False)
