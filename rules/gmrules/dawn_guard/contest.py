"""Contests: both roll, and the matrix says what happens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmrules.character import DAMAGE, UNTIL_FIGHT_ENDS, Condition, tells_of_a_deed
from gmrules.dawn_guard.character import REALITY, STATS, Guard
from gmrules.dice import Dice
from gmrules.dice.checks import KINDS, Check, every_check, success_chance
from gmrules.dice.table import Call, Need, thrown
from gmrules.exchange import Blow, Declaration, Effect, Result, Side, Step
from gmrules.ids import CharacterId
from gmrules.values import Name, Text, Value

Outcome = Literal["hit", "choice", "counter", "bloodbath"]
HouseRules = Mapping[str, str]
# By whether the attacker succeeds, and whether the defender does.
MATRIX: dict[tuple[bool, bool], Outcome] = {
    (True, False): "hit",
    (True, True): "choice",
    (False, True): "counter",
    (False, False): "bloodbath",
}
TWIST = "twist"
# The kinds of result that Dawn Guard logs. A struggle is a contest that is not about damage.
CONTEST, STRUGGLE, BREACH, CHECK = "contest", "struggle", "breach", "check"


class Approach(Value, frozen=True):
    """The kind of roll that one side makes, and on which stat."""

    kind: str = "tarentino"
    stat: str = "body"


class Contest(Declaration, frozen=True, kw_only=True):
    """A contest, and later the answer to a Choice or a Bloodbath. With no defender, a roll on a stat."""

    attack: Approach = Approach()
    defence: Approach = Approach()
    harmless: bool = False
    # With this alone, a Choice is taken as damage, and in a Bloodbath each takes the other's dice.
    settled: bool = False
    instead: Name = ""  # what happens in a Choice, in place of the damage
    dealt: tuple[tuple[CharacterId, int], ...] | None = None  # a Bloodbath's damage, as the GM deals it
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


class Target(NamedTuple):
    """The number to roll under, or that a Lynch roll adds, and how it is made up."""

    number: int
    working: str


def target_for(fighter: Guard, approach: Approach, house_rules: HouseRules, *, attacking: bool) -> Target:
    sheet = fighter.sheet
    value = ("combat", sheet.combat) if attacking else ("defence", sheet.defence)
    stat = (STATS[approach.stat], sheet.stats[approach.stat])
    if house_rules["contest"] == "value-only":
        parts = [value]
    elif house_rules["contest"] == "stat-only" or approach.kind == "lynch":
        parts = [stat]
    else:
        parts = [value, stat]
    parts += [(condition.text, condition.modifier) for condition in fighter.conditions if condition.modifier]
    number = sum(amount for _, amount in parts)
    sums = " ".join(f"{'−' if amount < 0 else '+'} {name} {abs(amount)}" for name, amount in parts)
    if approach.kind == "lynch":
        return Target(number, f"d6 {sums}")
    return Target(number, f"needs {number} or less: {sums.removeprefix('+ ')}")


def _top_fails(house_rules: HouseRules) -> bool:
    return house_rules["top-roll"] == "fails"


def cannot_fail(approach: Approach, target: Target, house_rules: HouseRules) -> bool:
    """Return whether one side's roll always succeeds, as it may under the `top-roll` house rule."""
    checks = every_check(approach.kind, target.number, _top_fails(house_rules))
    return approach.kind != "lynch" and all(rolled.succeeded for rolled, _ in checks)


def stat_for_roll(fighter: Guard, stat: str) -> int:
    """Return the number for a plain Loach, Tarentino or Lynch roll: the stat plus any conditions."""
    return fighter.sheet.stats[stat] + sum(condition.modifier for condition in fighter.conditions)


def _damage(striker: Guard, rolled: Check) -> int:
    return rolled.shown + striker.track(REALITY)


def harm(outcome: str, attacker: Guard, defender: Guard, attack: Check, defence: Check) -> tuple[int, int]:
    """Return the damage to the attacker and to the defender, if the outcome is taken the usual way."""
    to_attacker = _damage(defender, defence) if outcome == "bloodbath" else 0
    to_defender = 0 if outcome == "counter" else _damage(attacker, attack)
    return to_attacker, to_defender


def pair_of(contest: Contest, fighters: Mapping[CharacterId, Guard]) -> tuple[Guard, Guard]:
    assert contest.defender is not None
    return fighters[contest.attacker], fighters[contest.defender]


def _roll(
    fighter: Guard, approach: Approach, target: Target, dice: Dice, house_rules: HouseRules, what: str
) -> tuple[Check, Side]:
    count, sides = KINDS[approach.kind]
    needed = (
        f"{max(1, 7 - target.number)} or more" if approach.kind == "lynch" else f"{target.number} or less"
    )
    call = Call(
        fighter.id, what, f"{count if count > 1 else ''}d{sides}", True, lambda: Need(needed, (fighter.id,))
    )
    faces = tuple(face.value for face in thrown(call, dice).faces)
    rolled = Check(approach.kind, target.number, faces, _top_fails(house_rules))
    return rolled, Side(
        fighter.id,
        working=target.working,
        roll=approach.kind.capitalize(),
        faces=rolled.faces,
        verdict=rolled.verdict,
        veiled=fighter.has_secret_modifier,
    )


def _wounds(dealt: Iterable[tuple[CharacterId, int]]) -> tuple[Effect, ...]:
    return tuple(Effect(who, DAMAGE, amount) for who, amount in dealt if amount)


def _answered(result: Result, contest: Contest) -> Result:
    """Return the result as the GM's answer to a Choice or a Bloodbath changes it."""
    if result.outcome == "choice" and contest.instead:
        lasting = Condition.read(
            contest.instead, UNTIL_FIGHT_ENDS if tells_of_a_deed(contest.instead) else ""
        )
        return replace(
            result,
            effects=(),
            said="No harm shows" if lasting.secret else f"Instead: {lasting.text}",
            working=f"instead: {contest.instead}" if lasting.secret else "",
            conditions=((result.actors[1], lasting),) if lasting.text else (),
        )
    if result.outcome == "bloodbath":
        effects = result.effects if contest.dealt is None else _wounds(contest.dealt)
        return replace(result, effects=effects, said=contest.chaos)
    return result


def _check(contest: Contest, fighter: Guard, dice: Dice) -> Step:
    """Resolve a roll on one stat, against nobody. The house rules are for contests alone."""
    stat = STATS[contest.attack.stat]
    house_rules = {"contest": "stat-only", "top-roll": ""}
    target = target_for(fighter, contest.attack, house_rules, attacking=True)
    rolled, side = _roll(fighter, contest.attack, target, dice, house_rules, stat)
    return Step(Result(CHECK, rolled.verdict, (fighter.id,), (side,), subject=stat))


def resolve(
    contest: Contest, fighters: Mapping[CharacterId, Guard], dice: Dice, house_rules: HouseRules
) -> Step:
    if contest.defender is None:
        return _check(contest, fighters[contest.attacker], dice)
    attacker, defender = pair_of(contest, fighters)
    to_attack = target_for(attacker, contest.attack, house_rules, attacking=True)
    to_defend = target_for(defender, contest.defence, house_rules, attacking=False)
    attack, attacking_side = _roll(attacker, contest.attack, to_attack, dice, house_rules, "attack")
    defence, defending_side = _roll(defender, contest.defence, to_defend, dice, house_rules, "defence")
    natural = MATRIX[attack.succeeded, defence.succeeded]
    outcome = contest.forced or natural
    amounts = (0, 0) if contest.harmless else harm(outcome, attacker, defender, attack, defence)
    usual = Result(
        kind=STRUGGLE if contest.harmless else CONTEST,
        outcome=outcome,
        actors=(attacker.id, defender.id),
        sides=(attacking_side, defending_side),
        effects=_wounds(zip((attacker.id, defender.id), amounts, strict=True)),
        prompt=TWIST if TWIST in (attack.verdict, defence.verdict) else "",
        overridden=outcome != natural,
    )
    result = _answered(usual, contest)
    if outcome == "counter":
        return Step(result, then=contest.reversed())
    asks = outcome == "bloodbath" or (outcome == "choice" and not defender.sheet.takes_damage)
    if asks and not contest.settled:
        return Step(result, needs=outcome)
    return Step(result)


def reruled(result: Result, outcome: str, fighters: Mapping[CharacterId, Guard]) -> Result:
    """Return a contest's result with another outcome, taken the usual way with the dice that it had."""
    if result.kind == CHECK:
        return replace(result, outcome=outcome)
    attacker, defender = (fighters[who] for who in result.actors)
    attack, defence = (Check(side.roll.lower(), 0, side.faces) for side in result.sides)
    amounts = (0, 0) if result.kind == STRUGGLE else harm(outcome, attacker, defender, attack, defence)
    effects = _wounds(zip(result.actors, amounts, strict=True))
    said = "" if result.conditions else result.said
    return replace(result, outcome=outcome, effects=effects, conditions=(), said=said, working="")


def _every_pair(
    contest: Contest, attacker: Guard, defender: Guard, house_rules: HouseRules
) -> Iterator[tuple[Outcome, Check, Check, Fraction]]:
    attack_target = target_for(attacker, contest.attack, house_rules, attacking=True)
    defence_target = target_for(defender, contest.defence, house_rules, attacking=False)
    for attack, attack_chance in every_check(
        contest.attack.kind, attack_target.number, _top_fails(house_rules)
    ):
        for defence, defence_chance in every_check(
            contest.defence.kind, defence_target.number, _top_fails(house_rules)
        ):
            yield MATRIX[attack.succeeded, defence.succeeded], attack, defence, attack_chance * defence_chance


def chances(
    contest: Contest, fighters: Mapping[CharacterId, Guard], house_rules: HouseRules
) -> dict[str, Fraction]:
    def side(fighter: Guard, approach: Approach, attacking: bool) -> dict[bool, Fraction]:
        target = target_for(fighter, approach, house_rules, attacking=attacking)
        success = success_chance(approach.kind, target.number, _top_fails(house_rules))
        return {True: success, False: 1 - success}

    attacker, defender = pair_of(contest, fighters)
    attack, defence = side(attacker, contest.attack, True), side(defender, contest.defence, False)
    return {outcome: attack[hits] * defence[blocks] for (hits, blocks), outcome in MATRIX.items()}


def blows(contest: Contest, attacker: Guard, defender: Guard, house_rules: HouseRules) -> list[Blow]:
    totals: dict[tuple[int, int, bool], Fraction] = defaultdict(Fraction)
    for outcome, attack, defence, chance in _every_pair(contest, attacker, defender, house_rules):
        to_attacker, to_defender = harm(outcome, attacker, defender, attack, defence)
        totals[to_attacker, to_defender, outcome == "counter"] += chance
    return [Blow(chance, *row) for row, chance in totals.items()]


def breach(speaker: Guard, thing: Guard, house_rules: HouseRules) -> Step:
    """Resolve a breach: a strange thing, described directly, grows more real and comes a band nearer."""
    result = Result(BREACH, actors=(speaker.id, thing.id))
    if house_rules["breach"] == "log-only":
        return Step(result)
    return Step(replace(result, effects=(Effect(thing.id, REALITY, 1),)), moves=((thing.id, -1),))
