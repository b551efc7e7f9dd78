"""Fights in which a fighter is more than one number: solved as a chain of states, or else played out."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import cycle
from math import sqrt
from random import Random
from typing import Any, NamedTuple, Protocol

from gmrules.dice import TooCostly
from gmrules.forecast.duel import Duel

MOST_STATES = 20_000
_MOST_WORK = 200_000_000  # steps times the chain's size
_STEP_COST = 2_000  # what one step costs whatever the size
_NEGLIGIBLE = 1e-13
_LONGEST_FIGHT = 2_000
State = Hashable  # a fighter's tracks, or None once they are down
COUNTER = "counter"


class Standing(NamedTuple):
    """What one exchange leaves: both fighters' states, and None, COUNTER or the attacker's next move."""

    own: State
    other: State
    then: Hashable = None


class TrackedFight(Protocol):
    """Some fighters, by their places, and what an exchange does to them as they are `now`."""

    starts: Sequence[State]
    is_one_sided: bool  # an attack changes only its target, whatever state the attacker is in

    def results(self, attacker: int, target: int, now: Standing) -> Iterable[tuple[Standing, float]]: ...
    def play(self, attacker: int, target: int, now: Standing, random: Random) -> Standing: ...


def _endings_by_step(
    start: State, step: Callable[[Any], Iterable[tuple[State, float]]], ends: Sequence[State]
) -> Any:
    """Return an array with a row for each step of a chain: the chance that it reaches each of `ends` then."""
    import numpy as np

    states = [*ends, start]
    places = {state: place for place, state in enumerate(states)}
    links: list[tuple[int, int, float]] = []
    for source, state in enumerate(states):
        for after, chance in step(state) if source >= len(ends) else ():
            if after not in places:
                places[after] = len(states)
                states.append(after)
            links.append((source, places[after], chance))
        if len(states) > MOST_STATES:
            raise TooCostly
    sources, targets, chances = map(np.array, zip(*links, strict=True))
    can_end, known = np.arange(len(states)) < len(ends), 0
    while known < (known := int(can_end.sum())):
        can_end[sources[can_end[targets]]] = True
    chances = chances * can_end[targets]
    now, rows = (np.arange(len(states)) == len(ends)).astype(float), []
    for _ in range(_MOST_WORK // (len(links) + _STEP_COST)):
        now = np.bincount(targets, now[sources] * chances, len(states))
        rows.append(now[: len(ends)].copy())
        if now.sum() < _NEGLIGIBLE:
            return np.array(rows)
    raise TooCostly


def _race(fight: TrackedFight) -> tuple[float, float, float]:
    """Solve a one-sided duel: each side's number of attacks to win is independent of the other's."""
    import numpy as np

    def attacks_to_win(who: int) -> Any:
        def step(state: State) -> Iterable[tuple[State, float]]:
            results = fight.results(who, 1 - who, Standing(fight.starts[who], state))
            return ((now.other, chance) for now, chance in results)

        return _endings_by_step(fight.starts[1 - who], step, [None])[:, 0]

    tables = attacks_to_win(0), attacks_to_win(1)
    first, second = (np.pad(table, (0, max(map(len, tables)) - len(table))) for table in tables)
    return first @ (1 - second.cumsum() + second), second @ (1 - first.cumsum()), 0.0


def _together(fight: TrackedFight) -> tuple[float, float, float]:
    """Solve a duel over every pair of states, with whose turn it is and who is striking."""

    def step(state: tuple[int, int, Standing]) -> Iterable[tuple[State, float]]:
        whose, striker, before = state
        for (own, other, then), chance in fight.results(striker, 1 - striker, before):
            if own is None or other is None:
                yield "both" if own == other else ("first", "second")[striker ^ (own is None)], chance
            elif then == COUNTER:
                yield (whose, 1 - striker, Standing(other, own)), chance
            elif then:
                yield (whose, striker, Standing(own, other, then)), chance
            else:
                yield (
                    (
                        1 - whose,
                        1 - whose,
                        Standing(other, own) if whose == striker else Standing(own, other),
                    ),
                    chance,
                )

    first, second, both = _endings_by_step((0, 0, Standing(*fight.starts)), step, Duel._fields[:3]).sum(
        axis=0
    )
    return first, second, both


def solve_duel(fight: TrackedFight) -> Duel:
    """Return the exact odds of a duel that the first fighter starts, or raise TooCostly."""
    first, second = (start is not None for start in fight.starts)
    if not (first and second):
        return Duel(float(first), float(second), float(first == second))
    ends = (_race if fight.is_one_sided else _together)(fight)
    wins, loses, both = (min(1.0, max(0.0, float(chance))) for chance in ends)
    return Duel(wins, loses, both, max(0.0, round(1 - wins - loses - both, 9)))


class PlayedOut(NamedTuple):
    """How many fights were played and how they ended: by whether each side still had someone standing."""

    endings: Counter[tuple[bool, bool]]
    exchanges: int

    def share(self, party: bool, foes: bool) -> float:
        return self.endings[party, foes] / self.endings.total()

    @property
    def margin(self) -> float:
        return 0.98 / sqrt(self.endings.total())


def _play_one(fight: TrackedFight, in_party: Sequence[bool], random: Random) -> tuple[tuple[bool, bool], int]:
    states, exchanges = list(fight.starts), 0
    standing = [
        [who for who, state in enumerate(states) if state is not None and in_party[who] == side]
        for side in (False, True)
    ]
    targets: dict[int, int] = {}
    for who in cycle(range(len(states))):
        if not all(standing) or exchanges >= _LONGEST_FIGHT:
            break
        if states[who] is None:
            continue
        if who not in targets or states[targets[who]] is None:
            targets[who] = random.choice(standing[not in_party[who]])
        striker, target, then = who, targets[who], None
        while exchanges < _LONGEST_FIGHT:
            before = Standing(states[striker], states[target], then)
            states[striker], states[target], after = fight.play(striker, target, before, random)
            exchanges += 1
            fallen = [one for one in (striker, target) if states[one] is None]
            for one in fallen:
                standing[in_party[one]].remove(one)
            if fallen or not after:
                break
            striker, target, then = (target, striker, None) if after == COUNTER else (striker, target, after)
    return (bool(standing[True]), bool(standing[False])), exchanges


def play_out(
    fight: TrackedFight,
    in_party: Sequence[bool],
    runs: int,
    most_exchanges: int,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> PlayedOut:
    """Play a fight `runs` times, or fewer if it is long. Each sticks to a random enemy until one falls."""
    endings, exchanges, random = Counter[tuple[bool, bool]](), 0, Random(seed)
    while (done := max(endings.total() / runs, exchanges / most_exchanges)) < 1:
        progress(done)
        ending, length = _play_one(fight, in_party, random)
        endings[ending] += 1
        exchanges += length
    progress(1.0)
    return PlayedOut(endings, exchanges)
