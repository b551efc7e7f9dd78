"""Dawn Guard's three rolls. They live here because the notation reads them: `lynch 5`."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from gmrules.dice.sources import Dice, enumerate_rule
from gmrules.errors import UserError, quoted

KINDS = {"loach": (2, 4), "tarentino": (2, 6), "lynch": (1, 6)}
VERDICTS = {
    "success": "Success",
    "twist": "Success, and something else happens",
    "failure": "Failure",
    "disaster": "It goes very wrong",
}


class Check(NamedTuple):
    kind: str
    number: int
    faces: tuple[int, ...]
    top_fails: bool = False  # the highest roll under a target fails, however high the target

    @property
    def shown(self) -> int:
        return sum(self.faces)

    @property
    def total(self) -> int:
        return self.shown + self.number if self.kind == "lynch" else self.shown

    @property
    def verdict(self) -> str:
        if self.kind != "lynch":
            is_top = self.shown == prod(KINDS[self.kind])
            return "failure" if self.shown > self.number or (self.top_fails and is_top) else "success"
        if self.total >= 10:
            return "success"
        return "twist" if self.total >= 7 else "disaster"

    @property
    def succeeded(self) -> bool:
        return self.verdict in ("success", "twist")


def kind_named(name: str) -> str:
    kind = name.strip().lower().replace("tarantino", "tarentino")
    if kind not in KINDS:
        raise UserError(f"There is no roll called {quoted(name)}: choose Loach, Tarentino or Lynch.")
    return kind


def check(kind: str, number: int, dice: Dice, top_fails: bool = False) -> Check:
    """Roll against a target (Loach, Tarentino), or add a stat to a d6 (Lynch)."""
    count, sides = KINDS[kind]
    return Check(kind, number, tuple(dice.roll(sides) for _ in range(count)), top_fails)


@cache
def every_check(kind: str, number: int, top_fails: bool = False) -> tuple[tuple[Check, Fraction], ...]:
    """Return one check for each total that the dice can show, with that total's chance."""
    by_total: dict[int, tuple[Check, Fraction]] = {}
    for rolled, chance in enumerate_rule(lambda dice: check(kind, number, dice, top_fails)).items():
        first, so_far = by_total.get(rolled.shown, (rolled, Fraction(0)))
        by_total[rolled.shown] = (first, so_far + chance)
    return tuple(by_total.values())


def verdict_chances(kind: str, number: int) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for rolled, chance in every_check(kind, number):
        chances[rolled.verdict] += chance
    return {verdict: chances[verdict] for verdict in VERDICTS if verdict in chances}


@cache
def success_chance(kind: str, number: int, top_fails: bool = False) -> Fraction:
    checks = every_check(kind, number, top_fails)
    return sum((chance for rolled, chance in checks if rolled.succeeded), Fraction(0))
