"""What an expression means, as a tree."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gmrules.dice.sources import FUDGE, Dice
from gmrules.errors import UserError

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_LENGTH = 500
MAX_BRACKETS = 20

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/up": lambda left, right: -(-left // right),
    "/near": lambda left, right: (2 * left + right) // (2 * right),  # a half goes up
    "%": operator.mod,
    "min": min,
    "max": max,
    "abs": lambda left, _: abs(left),
    "<>": lambda left, right: int(left != right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    "=": lambda left, right: int(left == right),
}
COMPARISONS = ("=", "<>", ">", ">=", "<", "<=")
DIVISIONS = ("/", "/up", "/near", "%")
_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class NotationError(UserError):
    """An expression that can't be read. `position` is the index of the place in its text."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


class Die(NamedTuple):
    name: str  # "d6", "dF", "d66"

    @property
    def faces(self) -> Sequence[int]:
        if self.name == "dF":
            return FUDGE
        if self.name == "d66":
            return _D66
        return range(1, int(self.name[1:]) + 1)

    def roll(self, dice: Dice) -> int:
        faces = self.faces
        return dice.face(faces) if isinstance(faces, range) else dice.tens_and_units()


class Test(NamedTuple):
    sign: str
    number: int

    def met_by(self, value: int) -> bool:
        return bool(OPERATIONS[self.sign](value, self.number))


class Keep(NamedTuple):
    drop: bool
    highest: bool
    number: int

    def span(self, size: int) -> slice:
        """Return the slice of `size` dice, sorted from low to high, that is kept."""
        number = min(self.number, size)
        if self.drop:
            return slice(0, size - number) if self.highest else slice(number, size)
        return slice(size - number, size) if self.highest else slice(0, number)


class Explode(NamedTuple):
    test: Test
    compound: bool  # the extra dice add to the same die
    penalty: int = 0  # taken from each extra die, which makes it penetrating


class Reroll(NamedTuple):
    tests: tuple[Test, ...]
    once: bool

    def applies_to(self, value: int) -> bool:
        return any(test.met_by(value) for test in self.tests)


class Clamp(NamedTuple):
    """A modifier that raises a die to a minimum, or lowers it to a maximum."""

    sign: str  # "min" or "max"
    number: int

    def applied(self, value: int) -> int:
        return max(value, self.number) if self.sign == "min" else min(value, self.number)


Modifier = Keep | Explode | Reroll | Clamp


class Pool(NamedTuple):
    """Some dice of one kind. They are added up or, with `counting`, those that pass are counted."""

    size: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()
    counting: Test | None = None
    failing: Test | None = None  # each die that meets this takes one from the count
    bare: bool = False  # the count was written with no `cs`, so it may have meant the total

    def score(self, value: int) -> int:
        if self.counting is None:
            return value
        failures = 1 if self.failing and self.failing.met_by(value) else 0
        return int(self.counting.met_by(value)) - failures


class Operation(NamedTuple):
    sign: str
    left: "Node"
    right: "Node"
    at: int = 0


class Bracket(NamedTuple):
    inner: "Node"


class StatRoll(NamedTuple):
    kind: str
    stat: int


Node = int | Pool | Operation | Bracket | StatRoll


class Expression(NamedTuple):
    text: str
    root: Node
    repeats: int = 1
    label: str = ""


def pools_in(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Bracket):
        yield from pools_in(node.inner)
    elif isinstance(node, Operation):
        yield from pools_in(node.left)
        yield from pools_in(node.right)
