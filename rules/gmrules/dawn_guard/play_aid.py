"""A Dawn Guard character's own chances, for paper."""

from gmrules.character import PlayAid, PlayTable
from gmrules.dawn_guard.character import STATS, Guard
from gmrules.dawn_guard.contest import Approach, HouseRules, stat_for_roll, target_for
from gmrules.dice.checks import KINDS, every_check, success_chance
from gmrules.dice.exact import percent

_HEADER = ("Roll", "Loach, 2d4", "Tarentino, 2d6", "Lynch, d6")
_HOW_TO_ROLL = (
    "Loach is for what you could do yourself, Tarentino for what an action film allows, and Lynch for what "
    "nobody could. Lynch succeeds on 7 or more, but below 10 something else happens too.\n"
    "In a contest both sides roll. Only the attacker succeeds: a Hit, for the damage that the dice show. "
    "Both do: the defender's Choice. Only the defender does: a Counter. Neither does: a Bloodbath."
)


def _cell(kind: str, number: int, top_fails: bool, brief: bool) -> str:
    succeeds = percent(success_chance(kind, number, top_fails))
    if kind != "lynch":
        return f"≤{number}: {succeeds}" if brief else f"{number} or less: {succeeds}"
    checks = every_check(kind, number, top_fails)
    cleanly = percent(sum(chance for rolled, chance in checks if rolled.verdict == "success"))
    return f"{number:+}: {succeeds}" if brief else f"{number:+}: {succeeds} ({cleanly} clean)"


def play_aid(fighter: Guard, house_rules: HouseRules, brief: bool) -> PlayAid:
    def plain(stat: str) -> tuple[str, ...]:
        return STATS[stat], *(_cell(kind, stat_for_roll(fighter, stat), False, brief) for kind in KINDS)

    def contested(stat: str, attacking: bool) -> tuple[str, ...]:
        cells = (
            _cell(
                kind,
                target_for(fighter, Approach(kind, stat), house_rules, attacking=attacking).number,
                house_rules["top-roll"] == "fails",
                brief,
            )
            for kind in KINDS
        )
        return f"{STATS[stat]} {'attack' if attacking else 'defence'}", *cells

    fought_with = ["body"] if brief else STATS
    contests = [contested(stat, attacking) for stat in fought_with for attacking in (True, False)]
    if brief:
        return PlayAid((PlayTable("Chances", (("Roll", "Loach", "Tarentino", "Lynch"), *contests)),))
    return PlayAid((PlayTable("Chances", (_HEADER, *map(plain, STATS), *contests), _HOW_TO_ROLL),))
