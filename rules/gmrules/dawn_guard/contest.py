"""Contests: both roll, and the matrix says what happens."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from gmrules.character import DAMAGE, Condition, Fighter
from gmrules.dawn_guard.character import REALITY, STATS, GuardSheet
from gmrules.dice import Dice
from gmrules.dice.checks import Check, check, every_check
from gmrules.exchange import Blow, Declaration, Effect, Result, Side, Step
from gmrules.values import Name, Text, Value

Guard = Fighter[GuardSheet]
# (the attacker succeeds, the defender succeeds) -> outcome
MATRIX = {(True, False): "hit", (True, True): "choice", (False, True): "counter", (False, False): "bloodbath"}


class Approach(Value, frozen=True):
    kind: str = "tarentino"
    stat: str = "body"


class Contest(Declaration, frozen=True, kw_only=True):
    """The last three fields answer a Choice or a Bloodbath.

    With `settled` alone, a Choice is taken as damage and in a Bloodbath each takes the other's dice.
    """

    attack: Approach = Approach()
    defence: Approach = Approach()
    harmless: bool = False
    settled: bool = False
    instead: Name = ""
    dealt: tuple[tuple[int, int], ...] | None = None
    chaos: Text = ""

    def reversed(self) -> "Contest":
        assert self.defender is not None
        return Contest(
            attacker=self.defender,
            defender=self.attacker,
            attack=self.defence,
            defence=self.attack,
            harmless=self.harmless,
        )


def number_for(fighter: Guard, approach: Approach, attacking: bool, house_rule: str) -> tuple[int, str]:
    """The target to roll under, or what a Lynch roll adds, and how it is made up."""
    sheet = fighter.sheet
    value = (
        (f"combat {sheet.combat}", sheet.combat) if attacking else (f"defence {sheet.defence}", sheet.defence)
    )
    stat = (f"{STATS[approach.stat]} {sheet.stats[approach.stat]}", sheet.stats[approach.stat])
    if house_rule == "value-only":
        parts = [value]
    else:
        parts = [stat] if house_rule == "stat-only" or approach.kind == "lynch" else [value, stat]
    parts += [(f"{c.text} {c.modifier}", c.modifier) for c in fighter.conditions if c.modifier]
    number, sums = sum(amount for _, amount in parts), " + ".join(words for words, _ in parts)
    if approach.kind == "lynch":
        return number, f"d6 + {sums}"
    return number, f"needs {number} or less: {sums}"


def _damage(striker: Guard, rolled: Check) -> int:
    return rolled.shown + striker.track(REALITY)


def harm(outcome: str, attacker: Guard, defender: Guard, attack: Check, defence: Check) -> tuple[int, int]:
    """Damage to the attacker and to the defender, if the outcome is taken the usual way."""
    return (
        _damage(defender, defence) if outcome == "bloodbath" else 0,
        0 if outcome == "counter" else _damage(attacker, attack),
    )


def _pair(contest: Contest, fighters: Mapping[int, Guard]) -> tuple[Guard, Guard]:
    assert contest.defender is not None
    return fighters[contest.attacker], fighters[contest.defender]


def resolve(contest: Contest, fighters: Mapping[int, Guard], dice: Dice, house_rule: str) -> Step:
    attacker, defender = _pair(contest, fighters)
    sides, rolls = [], []
    for fighter, approach in ((attacker, contest.attack), (defender, contest.defence)):
        number, working = number_for(fighter, approach, fighter is attacker, house_rule)
        rolled = check(approach.kind, number, dice)
        rolls.append(rolled)
        seen = approach.kind.capitalize(), rolled.faces, rolled.verdict
        sides.append(Side(fighter.id, working, *seen, veiled=fighter.has_secret_modifier))
    natural = MATRIX[rolls[0].succeeded, rolls[1].succeeded]
    outcome = contest.forced or natural
    amounts = (0, 0) if contest.harmless else harm(outcome, attacker, defender, *rolls)
    dealt = tuple(zip((attacker.id, defender.id), amounts, strict=True))
    said = ""
    conditions: tuple[tuple[int, Condition], ...] = ()
    if outcome == "choice" and contest.instead:
        dealt, said, conditions = (
            (),
            f"Instead: {contest.instead}",
            ((defender.id, Condition(contest.instead)),),
        )
    elif outcome == "bloodbath":
        dealt, said = dealt if contest.dealt is None else contest.dealt, contest.chaos
    result = Result(
        "struggle" if contest.harmless else "contest",
        outcome,
        (attacker.id, defender.id),
        tuple(sides),
        effects=tuple(Effect(who, DAMAGE, amount) for who, amount in dealt if amount),
        conditions=conditions,
        said=said,
        twist=any(rolled.verdict == "twist" for rolled in rolls),
        overridden=outcome != natural,
    )
    if outcome == "counter":
        return Step(result, then=contest.reversed())
    waits = outcome == "bloodbath" or (outcome == "choice" and not defender.sheet.takes_damage)
    return Step(result, outcome if waits and not contest.settled else "")


def _every_pair(
    contest: Contest, attacker: Guard, defender: Guard, house_rule: str
) -> Iterator[tuple[str, Check, Check, Fraction]]:
    attacks = every_check(contest.attack.kind, number_for(attacker, contest.attack, True, house_rule)[0])
    defences = every_check(contest.defence.kind, number_for(defender, contest.defence, False, house_rule)[0])
    for attack, attack_chance in attacks:
        for defence, defence_chance in defences:
            yield MATRIX[attack.succeeded, defence.succeeded], attack, defence, attack_chance * defence_chance


def chances(contest: Contest, fighters: Mapping[int, Guard], house_rule: str) -> dict[str, Fraction]:
    totals = dict.fromkeys(MATRIX.values(), Fraction(0))
    for outcome, _, _, chance in _every_pair(contest, *_pair(contest, fighters), house_rule):
        totals[outcome] += chance
    return totals


def blows(contest: Contest, attacker: Guard, defender: Guard, house_rule: str) -> list[Blow]:
    totals: dict[tuple[int, int, bool], Fraction] = defaultdict(Fraction)
    for outcome, attack, defence, chance in _every_pair(contest, attacker, defender, house_rule):
        totals[*harm(outcome, attacker, defender, attack, defence), outcome == "counter"] += chance
    return [Blow(chance, *row) for row, chance in totals.items()]


def breach(speaker: Guard, thing: Guard, house_rule: str) -> Result:
    """Someone has described a strange thing directly."""
    result = Result("breach", actors=(speaker.id, thing.id))
    return result if house_rule == "log-only" else replace(result, effects=(Effect(thing.id, REALITY, 1),))
