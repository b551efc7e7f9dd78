"""The part of a game that judges characters: what they cost, what is wrong, and how hurt they are."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic

from msgspec.structs import replace

from gmrules.character import DAMAGE, Condition, Fighter, Finding, Meter, S, State, Vitals, state_by
from gmrules.dice import Dice
from gmrules.errors import NumberNeeded
from gmrules.exchange import Effect, Result
from gmrules.game.setup import Setup
from gmrules.uses import Use, uses_in
from gmrules.values import IdentityCache

_FAR = 6  # enough of a change in a stat to move any rule that reads it


class SheetRules(ABC, Generic[S]):
    """A game's rules for characters. A subclass must give `blank` and `capacity`; the rest have defaults."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.state = IdentityCache(self._state)  # every dock asks, of every fighter, after each key

    @abstractmethod
    def blank(self, name: str) -> S:
        """Return an average character with this name."""

    @property
    def has_temporary_points(self) -> bool:
        """Whether a character may have points that damage takes first."""
        return False

    def things_listed(self, sheet: S) -> tuple[str, ...]:
        """Return a sheet's possessions as it lists them, each with its numbers."""
        return ()

    @abstractmethod
    def capacity(self, sheet: S) -> int:
        """Return the damage that puts a character down."""

    def check(self, sheet: S) -> list[Finding]:
        """Return a sheet's faults and notes, each with the field that it is about."""
        return []

    def points(self, sheet: S) -> int:
        return sum(sheet.stats.values())

    def budget(self, sheet: S) -> int | None:
        """Return the points that may be spent, or None for no limit."""
        return None

    def derived(self, sheet: S) -> dict[str, int]:
        """Return the values that follow from the stats, by their JSON keys."""
        return {}

    def stats_in_play(self, sheet: S) -> tuple[str, ...]:
        """Return the stats that mean something for this character."""
        return tuple(self.setup.stat_names)

    def advanced(self, sheet: S, stat: str, amount: int) -> S:
        """Return the sheet after a stat has changed in play."""
        return replace(sheet, stats={**sheet.stats, stat: sheet.stats[stat] + amount})

    def speed(self, sheet: S) -> int:
        """Return how many distance bands the character moves in a turn."""
        return 1

    def harm_track(self, sheet: S) -> str:
        """Return the track that puts this character down."""
        return DAMAGE

    def healing(self, fighter: Fighter[S], amount: int) -> int:
        """Return how much damage to remove so that the character's health shows `amount` better."""
        return amount

    def meters(self, fighter: Fighter[S]) -> list[Meter]:
        """Return the tracks that the GM may hurt or heal, if the game has several kinds."""
        return []

    def uses(self, sheet: S) -> list[Use]:
        """Return what a character can do only so often. What their own sheet states wins over the rules."""
        stated = uses_in(f"{sheet.printed}\n{sheet.notes}")
        return list({one.track: one for one in (*self.uses_by_rule(sheet), *stated)}.values())

    def worth(self, sheet: S) -> int:
        """Return the experience points for beating a creature whose block states none."""
        return 0

    def uses_by_rule(self, sheet: S) -> list[Use]:
        return []

    def ended_by(self, effect: Effect) -> str:
        """Return the condition that an effect ends, as healing ends being down; or ""."""
        return ""

    def cleared_by(self, fighter: Fighter[S], effect: Effect) -> tuple[Effect, ...]:
        """Return the effects that go with one, as healing clears a count of death saves."""
        return ()

    def held(self, sheet: S) -> dict[str, int]:
        """Return the possessions that a sheet lists, by their tracks, in a game whose rules read them."""
        return {}

    def holding(self, sheet: S, tracks: Mapping[str, int]) -> S:
        """Return a sheet that lists the possessions among these tracks, in a game whose rules read them."""
        return sheet

    def initiative_roll(self, fighter: Fighter[S]) -> str:
        """Return what a character rolls for initiative, such as "d20+2", or "" if it is no such roll."""
        return ""

    def initiative(self, fighter: Fighter[S], dice: Dice) -> int | None:
        """Roll a character's initiative, or return None if the game has no such roll."""
        return None

    def recovery(self, fighters: Collection[Fighter[S]]) -> tuple[Effect, ...]:
        """Return the effects of a rest on these characters."""
        return ()

    def without_gain(self, sheet: S, result: Result) -> tuple[S, Callable[[S], S] | None]:
        """Return the sheet without what a result added, and any function that adds that to another sheet."""
        return sheet, None

    def has_grounds(self, fighter: Fighter[S], condition: Condition) -> bool:
        """Return False if a condition follows from a total that the character no longer has, else True."""
        return True

    def require(self, fighter: Fighter[S], answer: Callable[[Fighter[S]], object]) -> None:
        """Raise NumberNeeded for each gap in a character's stats whose value would change an `answer`."""
        sheet, needed = fighter.sheet, {}
        for key in sheet.missing:
            values = (max(1, sheet.stats[key] + step) for step in (0, -_FAR, _FAR))
            trials = (
                replace(fighter, sheet=replace(sheet, stats=sheet.stats | {key: one})) for one in values
            )
            usual, *others = map(answer, trials)
            if any(other != usual for other in others):
                needed[key] = self.setup.stat_names[key]
        if needed:
            raise NumberNeeded(fighter.id, sheet.name, needed)

    def vitals(self, fighter: Fighter[S]) -> Vitals:
        return Vitals(fighter.track(self.harm_track(fighter.sheet)), self.capacity(fighter.sheet))

    def is_killed(self, fighter: Fighter[S]) -> bool:
        """Return whether a character's wounds are death, and don't only put them down."""
        return False

    def is_felled(self, fighter: Fighter[S]) -> bool:
        """Return whether a character's wounds put them out of the fight."""
        return self.vitals(fighter).down

    def _state(self, fighter: Fighter[S]) -> State:
        if self.is_killed(fighter):
            return "dead"
        state = state_by(fighter.conditions)
        return "down" if state == "up" and self.is_felled(fighter) else state

    def is_out(self, fighter: Fighter[S]) -> bool:
        """Return whether a character is down, or out of the fight in some other way."""
        return self.state(fighter) != "up"

    def stats_now(self, fighter: Fighter[S]) -> dict[str, int]:
        """Return each stat as it counts now, after wounds and gear."""
        return fighter.sheet.stats

    def morale_tests(self, foes: Sequence[Fighter[S]]) -> set[int]:
        """Return which of the game's reasons for a test of morale apply to a side, by their numbers."""
        return set()

    def faults(self, sheet: S) -> list[str]:
        return [finding.message for finding in self.check(sheet) if finding.fault]
