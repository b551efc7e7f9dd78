"""Dice that are read as digits: d66, d44, d666, Obsidian's "1d6;1d6", and grids with a die on each side."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gmrules.matching import fold
from gmscreen.transfer.tables.keys import Key, follows, read_key

_NAME = re.compile("d([2-9]{2,4})")
_PARTED_DIGITS = re.compile(r"[1-9](?: ?[-–,./:;] ?[1-9]){1,3}")
_GRID_SIDES = (3, 4, 6, 8, 10)


class DigitDice(NamedTuple):
    """A die for each digit of the roll, from the highest place to the units."""

    sides: tuple[int, ...]

    @property
    def _base(self) -> int:
        return 10 if max(self.sides[1:]) < 10 else 100

    @property
    def die(self) -> str:
        """Our notation for these dice, in which "d44" would be one die of 44 sides."""
        if self.sides == (6, 6):
            return "d66"
        higher = [f"d{sides}*{self._base**place}" for place, sides in enumerate(self.sides[-2::-1], 1)]
        return "+".join([*reversed(higher), f"d{self.sides[-1]}"])

    def can_roll(self, number: int) -> bool:
        digits = str(number)
        return len(digits) == len(self.sides) and all(
            "1" <= digit <= str(sides) for digit, sides in zip(digits, self.sides, strict=True)
        )

    def key(self, cell: str) -> str:
        """Convert a key such as "1-3;1-2" to ordinary ranges, leaving an unreadable one as it is."""
        halves = [read_key(half) for half in cell.split(";")]
        if len(halves) != 2 or not (halves[0] and halves[1]):
            return cell
        tens = [n for low, high in halves[0].spans for n in range(max(low, 1), min(high, self.sides[0]) + 1)]
        starts = (ten * self._base for ten in tens)
        return (
            ", ".join(f"{start + low}-{start + high}" for start in starts for low, high in halves[1].spans)
            or cell
        )


def in_heading(heading: str) -> DigitDice | None:
    found = re.fullmatch(r"(?:dice: ?)?1?d([1-9]\d?) ?; ?1?d([1-9]\d?)", fold(heading[:100]))
    return DigitDice((int(found[1]), int(found[2]))) if found else None


def _sides_shared_out(cells: Sequence[str]) -> int:
    """Return the sides of the die that these keys share out in order, or 0 if they don't."""
    top = 0
    for key in map(read_key, cells):
        if not key or key.spans[0][0] != top + 1:
            return 0
        top = key.spans[-1][1]
    return top if top in _GRID_SIDES and cells[1:] else 0


def of_grid(down: Sequence[str], across: Sequence[str]) -> DigitDice | None:
    """Return the dice of a grid whose rows and columns are both headed by a die's faces."""
    sides = _sides_shared_out(down), _sides_shared_out(across)
    return DigitDice(sides) if all(sides) else None


def without_partings(die: str, keys: list[str]) -> list[str]:
    """Return keys such as "1-1" or "2,6" as 11 and 26, if the die is digit dice and all are written so."""
    if _NAME.fullmatch(die) and all(map(_PARTED_DIGITS.fullmatch, keys)):
        return [re.sub(r"\D", "", key) for key in keys]
    return keys


def _implied_by(keys: Sequence[Key], bounds: Sequence[int]) -> DigitDice | None:
    """Return the digit dice that keys imply, by starting at 11 or by leaping from 16 to 21."""
    width = len(str(bounds[0]))
    if not (2 <= width <= 4 and all(map(DigitDice((9,) * width).can_roll, bounds))):
        return None
    sides = tuple(int(max(digits)) for digits in zip(*map(str, bounds), strict=True))
    if min(bounds) == int("1" * width):
        return DigitDice(sides) if min(sides) > 1 else None
    steps = ((before.spans[-1][1], after.spans[0][0]) for before, after in pairwise(keys))
    leaps = any(coming > last + 1 and follows(last, coming) for last, coming in steps)
    return DigitDice((max(sides),) * width) if leaps else None


def die_for(named: str, keys: Sequence[Key], notes: list[str]) -> str:
    """Return the notation for digit dice if the keys show that they are meant, or else the named die."""
    bounds = [bound for key in keys for span in key.spans for bound in span]
    if not bounds:
        return named
    if found := _NAME.fullmatch(named):
        dice = DigitDice(tuple(map(int, found[1])))
        # On a real d36, the keys under 11 and those like 17 or 20 can't be digits.
        return dice.die if 10 * sum(map(dice.can_roll, bounds)) >= 9 * len(bounds) else named
    implied = _implied_by(keys, bounds)
    # "2d6" over keys from 11 to 66 says only what to pick up.
    if not implied or (named and not re.fullmatch(r"[2-4]?d[468]", named)):
        return named
    if named and all(map(DigitDice(same := (int(named[-1]),) * len(implied.sides)).can_roll, bounds)):
        implied = DigitDice(same)
    if named or (min(bounds), max(bounds)) != (11, 66):
        name = "".join(map(str, implied.sides))
        notes.append(f"The rows run {min(bounds)}–{max(bounds)}, so a die is rolled for each digit: d{name}.")
    return implied.die
