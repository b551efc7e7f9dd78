"""Dice at a real table, where each throw has an owner: players call out theirs, and the rest are rolled."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from gmrules.dice.reading import parse
from gmrules.dice.rolling import Face, Roll, roll
from gmrules.dice.sources import Dice, Total, TypedDice
from gmrules.dice.syntax import Pool, pools_in
from gmrules.errors import UserError
from gmrules.ids import CharacterId
from gmrules.text import counted, joined
from gmrules.values import Value

_LEAST_RUN_TOGETHER = 21


class Need(Value, frozen=True):
    """What a throw must show, such as "9 or less", and whose numbers that would give away."""

    words: str = ""
    betrays: tuple[CharacterId, ...] = ()
    is_the_gms: bool = False  # it follows from a number that only the GM knows, such as a difficulty


class Call(NamedTuple):
    """A throw that a rule asks for."""

    who: CharacterId
    what: str  # such as "STR save"
    notation: str
    only_total_matters: bool = True
    need: Callable[[], Need] = Need  # worked out only if the throw is waited for
    adds: int = 0  # what a player adds to it, besides any number in its notation
    is_open: bool = False  # any total that a player calls stands
    keeps_one: bool = False  # only its highest or lowest die counts
    has_added_dice: bool = False  # as a blessing is, which a called total has in it
    is_added: bool = False  # it is one of those


class Throw(Value, frozen=True):
    """A throw that has been made. With `is_total`, its one face is the total that a player called.

    With `is_whole` too, that total has everything in it, bonus and all.
    """

    who: CharacterId
    what: str
    notation: str
    faces: tuple[int, ...]
    typed: bool = False
    is_total: bool = False
    is_whole: bool = False


class Awaited(Exception):
    """Raised where a rule needs a throw that its player has yet to make."""

    def __init__(self, call: Call) -> None:
        self.call = call


class _Recorder(Dice):
    def __init__(self, dice: Dice) -> None:
        self._dice, self.faces = dice, list[int]()

    def face(self, faces: range) -> int:
        self.faces.append(self._dice.face(faces))
        return self.faces[-1]

    def tens_and_units(self) -> int:
        both = self._dice.tens_and_units()
        self.faces += divmod(both, 10)
        return both


def _plain_pool(notation: str) -> Pool | None:
    """Return a roll's dice if they are several of one kind that are simply added or counted."""
    pools = list(pools_in(parse(notation).root))
    return pools[0] if len(pools) == 1 and pools[0].size > 1 and not pools[0].modifiers else None


def _totals_of(pool: Pool) -> range:
    scores = [pool.score(face) for face in pool.die.faces]
    return range(pool.size * min(scores), pool.size * max(scores) + 1)


class TableDice(Dice):
    """Gives the `numbers` that were called out to the dice of `players`, and takes the rest from `source`.

    When the numbers run out, a die of anyone in `waited_for` raises `Awaited`.
    """

    def __init__(
        self,
        source: Dice,
        numbers: Sequence[int] = (),
        players: Collection[CharacterId] = (),
        waited_for: Collection[CharacterId] = (),
    ) -> None:
        self.source, self.numbers, self.players = source, list(numbers), set(players)
        self.waited_for = set(waited_for)
        self.rolls_the_next = False  # though it is waited for
        self.may_leave_numbers = False  # as when a player calls out damage with an attack that misses
        self.has_one_number_each = False  # so none is for an added die, which is rolled
        self._total_has_added_dice = False
        self.throws: list[Throw] = []  # of the exchange in hand
        self.all_throws: list[Throw] = []
        self._earlier: list[Throw] = []
        self._shared: Call | None = None

    def begin(self, earlier: Sequence[Throw], shared: Call) -> None:
        """Start an exchange, in which `earlier` were thrown already. A die with no call is `shared`."""
        self.throws, self._earlier, self._shared = [], list(earlier), shared

    def unless_spent(self) -> Dice:
        return self.source.unless_spent()

    def face(self, faces: range) -> int:
        assert self._shared
        return self.throw(self._shared._replace(notation=f"d{len(faces)}")).total

    def throw(self, call: Call) -> Roll:
        made = self._earlier.pop(0) if self._earlier else None
        if not made or (made.who, made.what, made.notation) != call[:3]:  # a sheet was edited meanwhile
            self._earlier, made = [], self._new_throw(call)
            self.all_throws += [made] if made.faces else []
        self.throws.append(made)
        if made.is_whole:
            return Roll(call.notation, "", made.faces, (Face(call.notation, made.faces[0]),))
        return roll(call.notation, TypedDice(made.faces), made.faces[0] if made.is_total else None)

    def _new_throw(self, call: Call) -> Throw:
        pools = list(pools_in(parse(call.notation).root))
        if not any(pool.size for pool in pools):
            return Throw(*call[:3], ())
        if call.is_added and self._total_has_added_dice:
            return Throw(*call[:3], (0,), typed=True, is_total=True, is_whole=True)
        self._total_has_added_dice = False
        is_theirs = not (call.is_added and self.has_one_number_each)
        if is_theirs and call.who in self.players and self.numbers:
            self.waited_for.add(call.who)  # whoever has thrown one of their dice throws the next too
            return self._called_out(call)
        if all(len(pool.die.faces) == 1 for pool in pools if pool.size):  # flat damage, which nobody throws
            return Throw(*call[:3], tuple(pool.die.faces[0] for pool in pools for _ in range(pool.size)))
        if is_theirs and call.who in self.waited_for and not self.rolls_the_next:
            raise Awaited(call)
        self.rolls_the_next &= call.who not in self.waited_for
        roll(call.notation, dice := _Recorder(self.source))
        return Throw(*call[:3], tuple(dice.faces), self.source.typed)

    def _from_a_total(self, call: Call) -> Throw:
        """Return the throw that gives the next number once its bonus is added. Of two dice, both show it."""
        if call.is_open and call.only_total_matters:
            return Throw(*call[:3], (int(self.numbers.pop(0)),), typed=True, is_total=True, is_whole=True)
        pools, total = list(pools_in(parse(call.notation).root)), self.numbers.pop(0)
        pool, is_summed = pools[0], call.only_total_matters and pools[0].size > 1
        lowest = [pool.die.faces[0]] * pool.size
        if pools[1:] or pool.modifiers:
            raise UserError(f"Type the faces of {call.notation} ({call.what}), and not a total.")
        bonus = call.adds + roll(call.notation, TypedDice(lowest)).total - sum(lowest)
        if call.has_added_dice and total - bonus not in pool.die.faces[1:-1]:  # it may hide a natural 1 or 20
            raise UserError(
                f"{total} doesn't say what {call.notation} ({call.what}) showed. "
                "Type its face, and then the die that is added to it."
            )
        self._total_has_added_dice = call.has_added_dice
        if (shown := total - bonus) not in (_totals_of(pool) if is_summed else pool.die.faces):
            raise UserError(
                f"{call.notation} ({call.what}) can't come to {total}, with {bonus:+} added. "
                "Leave out any further dice, which are asked for or added on their own."
            )
        return Throw(*call[:3], (shown,) * (1 if is_summed else pool.size), typed=True, is_total=is_summed)

    def _called_out(self, call: Call) -> Throw:
        if call.is_open and self.numbers[0] == 0:  # they were in the last total
            self.numbers[0] = Total(0)
        if isinstance(self.numbers[0], Total):
            return self._from_a_total(call)
        pool, first = _plain_pool(call.notation), self.numbers[0]
        if pool and call.keeps_one and self.numbers == [first] and first in pool.die.faces:
            return Throw(*call[:3], (self.numbers.pop(),) * pool.size, typed=True)
        pools = list(pools_in(parse(call.notation).root))
        if call.is_open and pools[1:] and self.numbers == [first]:  # the sum of several sorts of dice
            least = [one.die.faces[0] for one in pools for _ in range(one.size)]
            if sum(least) <= first <= sum(_totals_of(one)[-1] for one in pools):
                self.numbers[0] = Total(first + roll(call.notation, TypedDice(least)).total - sum(least))
                return self._from_a_total(call)
        totals = _totals_of(pool) if pool and call.only_total_matters else range(0)
        if pool and first in totals and (len(self.numbers) < pool.size or first not in pool.die.faces):
            return Throw(*call[:3], (self.numbers.pop(0),), typed=True, is_total=True)
        is_run_together = pool and first > 9 >= max(pool.die.faces) and len(str(first)) % pool.size == 0
        if totals and totals[-1] < first < _LEAST_RUN_TOGETHER:
            is_run_together = False  # it is as likely a total with a bonus added
        numbers = [*map(int, str(first)), *self.numbers[1:]] if is_run_together else self.numbers
        dice = _Recorder(typed := TypedDice(numbers, may_split=False))
        try:
            roll(call.notation, dice)
        except UserError:
            shown = " ".join(map(str, self.numbers[: pool.size if pool else 1]))
            faces = f"Type its {pool.size} faces" if pool else ""
            total = f", or their total from {totals[0]} to {totals[-1]}." if totals else "." * bool(pool)
            refusal = f"{call.notation} ({call.what}) can't show {shown}."
            whole = f"For a total with its bonus, type ={first}." if call.adds or "+" in call.notation else ""
            raise UserError(joined(" ", refusal, faces + total, whole)) from None
        self.numbers = typed.unused
        return Throw(*call[:3], tuple(dice.faces), typed=True)

    def finish(self) -> None:
        self.source.finish()
        if self.numbers and any(one.typed for one in self.all_throws) and not self.may_leave_numbers:
            left, last = " ".join(map(str, self.numbers)), [one for one in self.all_throws if one.typed][-1]
            if last.is_total:
                raise UserError(
                    f"No die of {last.notation} can show {last.faces[0]}. Type its faces, or only "
                    f"their total."
                )
            raise UserError(f"Too many dice: {counted(len(self.numbers), 'number')} left over, {left}.")


def thrown(call: Call, dice: Dice) -> Roll:
    """Make a throw that has an owner. Any dice but a table's simply roll it."""
    return dice.throw(call) if isinstance(dice, TableDice) else roll(call.notation, dice)


def as_called(notation: str, dice: Dice) -> Roll:
    """Make a roll. One typed number for several dice of a kind is their total, if it can be."""
    pool = _plain_pool(notation) if parse(notation).repeats == 1 else None
    typed = dice.unused if isinstance(dice, TypedDice) else []
    is_a_total = pool and len(typed) == 1 and typed[0] in _totals_of(pool) and not isinstance(typed[0], Total)
    return roll(notation, TypedDice(typed), typed[0]) if is_a_total else roll(notation, dice)
