"""Rolling an expression."""

from typing import NamedTuple

from gmrules.dice.checks import KINDS, check
from gmrules.dice.reading import parse
from gmrules.dice.sources import Dice
from gmrules.dice.syntax import (
    DIVISIONS,
    OPERATIONS,
    Bracket,
    Clamp,
    Die,
    Explode,
    Keep,
    Node,
    Pool,
    Reroll,
    StatRoll,
)
from gmrules.errors import UserError

MAX_THROWS = 100_000


class Face(NamedTuple):
    die: str
    value: int
    kept: bool = True


class Roll(NamedTuple):
    """The result of a roll. `totals` and `verdicts` have one item for each repeat; `total` is the sum."""

    expression: str
    label: str
    totals: tuple[int, ...]
    faces: tuple[Face, ...]
    verdicts: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.totals)


class _Roller:
    def __init__(self, dice: Dice, pool_total: int | None) -> None:
        self.dice, self.pool_total = dice, pool_total
        self.faces: list[Face] = []
        self.verdicts: list[str] = []
        self.throws = 0

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Bracket):
            return self.total(node.inner)
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, StatRoll):
            rolled = check(node.kind, node.stat, self.dice)
            self.faces += [Face(f"d{KINDS[node.kind][1]}", face) for face in rolled.faces]
            self.verdicts.append(rolled.verdict)
            return rolled.total
        left, right = self.total(node.left), self.total(node.right)
        if node.sign in DIVISIONS and right == 0:
            raise UserError("That roll came to a division by zero.")
        return OPERATIONS[node.sign](left, right)

    def _throw(self, die: Die) -> Face:
        self.throws += 1
        if self.throws > MAX_THROWS:
            raise UserError(f"That roll was still going after {MAX_THROWS:,} dice, so it was stopped.")
        return Face(die.name, die.roll(self.dice))

    def _pool(self, pool: Pool) -> int:
        if self.pool_total is not None:
            self.faces.append(Face(f"{pool.size}{pool.die.name}", self.pool_total))
            return self.pool_total
        faces = [self._throw(pool.die) for _ in range(pool.size)]
        for modifier in pool.modifiers:
            if isinstance(modifier, Keep):
                live = sorted((i for i, face in enumerate(faces) if face.kept), key=lambda i: faces[i].value)
                staying = set(live[modifier.span(len(live))])
                faces = [face._replace(kept=i in staying) for i, face in enumerate(faces)]
            else:
                faces = [new for face in faces for new in self._modified(face, modifier, pool.die)]
        self.faces += faces
        return sum(pool.score(face.value) for face in faces if face.kept)

    def _modified(self, face: Face, modifier: Explode | Reroll | Clamp, die: Die) -> list[Face]:
        """Return the dice that one die turns into under a modifier."""
        if not face.kept:
            return [face]
        if isinstance(modifier, Clamp):
            value = modifier.applied(face.value)
            return [face] if value == face.value else [face._replace(kept=False), face._replace(value=value)]
        run = [face]
        if isinstance(modifier, Reroll):
            while modifier.applies_to(run[-1].value) and not (modifier.once and len(run) > 1):
                run.append(self._throw(die))
            return [*(old._replace(kept=False) for old in run[:-1]), run[-1]]
        while modifier.test.met_by(run[-1].value):
            run.append(self._throw(die))
        run[1:] = [extra._replace(value=extra.value - modifier.penalty) for extra in run[1:]]
        return [face._replace(value=sum(one.value for one in run))] if modifier.compound else run


def roll(text: str, dice: Dice, pool_total: int | None = None) -> Roll:
    """Roll an expression with the given dice. A `pool_total` stands in for its one set of dice."""
    expression = parse(text)
    roller = _Roller(dice, pool_total)
    totals = tuple(roller.total(expression.root) for _ in range(expression.repeats))
    return Roll(expression.text, expression.label, totals, tuple(roller.faces), tuple(roller.verdicts))
