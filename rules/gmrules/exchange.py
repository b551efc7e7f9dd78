"""An exchange is a step: a declaration and dice go in; a result, or what is still needed, comes out."""

from fractions import Fraction
from typing import NamedTuple

from gmrules.character import Condition
from gmrules.values import Value

# A track never falls below 0, so an effect of this size always empties it.
EVERYTHING = 1_000_000_000
# An effect on a track with this prefix changes the stat itself, for good.
STAT = "stat:"


class Declaration(Value, frozen=True, kw_only=True):
    """Who does what to whom. `forced` is an outcome that the GM rules, whatever the dice say."""

    attacker: int
    defender: int | None = None
    forced: str = ""

    @property
    def is_attack(self) -> bool:
        """False for a roll that only tidies up after an attack, and so takes nobody's turn."""
        return True

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.attacker,) if self.defender is None else (self.attacker, self.defender)


class Side(Value, frozen=True):
    """One side's part. Everyone sees all but `working`. If `veiled`, even its own player doesn't get that."""

    who: int | None
    working: str = ""
    roll: str = ""
    faces: tuple[int, ...] = ()
    verdict: str = ""
    veiled: bool = False


class Effect(Value, frozen=True):
    who: int
    track: str
    amount: int


class Result(Value, frozen=True):
    """`subject` is the first actor's own business, such as which spell; `said` is the GM's public words."""

    kind: str
    outcome: str = ""
    actors: tuple[int, ...] = ()
    sides: tuple[Side, ...] = ()
    faces: tuple[int, ...] = ()
    working: str = ""
    effects: tuple[Effect, ...] = ()
    conditions: tuple[tuple[int, Condition], ...] = ()
    subject: str = ""
    said: str = ""
    twist: bool = False
    overridden: bool = False


class Step(NamedTuple):
    """With `needs`, the result is only how things stand: declare again with the answer and the same dice.

    `then` is an exchange that follows at once, such as a counter.
    """

    result: Result
    needs: str = ""
    then: Declaration | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return (*(face for side in self.result.sides for face in side.faces), *self.result.faces)


class Blow(NamedTuple):
    """One row of the enumerated table of an exchange, for solvers and simulations."""

    chance: Fraction
    to_attacker: int
    to_defender: int
    countered: bool = False
