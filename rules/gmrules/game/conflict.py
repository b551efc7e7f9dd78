"""The part of a game that resolves exchanges, and gives their odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, TypeVar

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Fighter, S
from gmrules.dice import Dice
from gmrules.dice.sources import enumerate_rule
from gmrules.exchange import Blow, Declaration, Result, Step
from gmrules.game.generator import Generator
from gmrules.generation import Randomness
from gmrules.ids import CharacterId

D = TypeVar("D", bound=Declaration)
# Forecasts by name, each with the chance of every ending.
Outlook = dict[str, Mapping[str, Fraction | float]]
# Takes the places of an attacker and a defender in a list. Pairs with equal answers have the same blows.
Likeness = Callable[[int, int], Hashable]


class ConflictRules(ABC, Generic[S, D]):
    """A game must give `declare`, `resolve` and `blows`. The rest have defaults."""

    def __init__(self, generator: Generator[S]) -> None:
        self.generator, self.sheets, self.setup = generator, generator.sheets, generator.setup

    @abstractmethod
    def declare(self, attacker: Fighter[S], defender: Fighter[S], **options: str | bool) -> D:
        """An exchange that never waits for an answer. `options` are the definition's `fight_options`."""

    @abstractmethod
    def resolve(self, declaration: D, fighters: Mapping[CharacterId, Fighter[S]], dice: Dice) -> Step:
        """The rule itself. It must get all its randomness from `dice`."""

    @abstractmethod
    def blows(self, attacker: Fighter[S], defender: Fighter[S]) -> list[Blow]:
        """Everything that a plain attack can do, for forecasts of whole fights."""

    def reads_modifiers(self) -> bool:
        """Whether a condition such as "dazed -1" changes any roll."""
        return True

    def likeness(self, fighters: Sequence[Fighter[S]]) -> Likeness:
        """Lets a forecast work out `blows` once for all the pairs that are alike. By default none are."""
        return lambda attacker, defender: (attacker, defender)

    def chances(self, declaration: D, fighters: Mapping[CharacterId, Fighter[S]]) -> dict[str, Fraction]:
        """The exact chance of each outcome. The default runs the rule on every face that it could roll."""
        return enumerate_rule(lambda dice: self.resolve(declaration, fighters, dice).result.outcome)

    def reruled(self, result: Result, outcome: str, fighters: Mapping[CharacterId, Fighter[S]]) -> Result:
        """A logged result with another outcome, and the effects and conditions that follow from that."""
        return replace(result, outcome=outcome, conditions=())

    def outlook(self, declaration: D, fighters: Mapping[CharacterId, Fighter[S]]) -> Outlook:
        """Forecasts that look past one exchange."""
        return {}

    def is_duel_quick(self, *fighters: Fighter[S]) -> bool:
        """Return whether `outlook` surely takes less than a frame for these fighters."""
        return False

    def opponent(self, fighter: Fighter[S], wanted: float, randomness: Randomness) -> tuple[S, float]:
        """Someone whom `fighter` beats about `wanted` of the time, and the chance really reached."""
        raise UserError(f"{self.setup.title} can't make an opponent to measure.")
