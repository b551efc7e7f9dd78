"""The same fight, played many times side by side: each fighter takes their turn in all of them at once."""

from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from gmrules.forecast.turn_tables import LONGEST_FIGHT, Indices, TurnTables

_ROUNDS_BETWEEN_CHECKS = 16


class Fights:
    """Many runs of a fight, in arrays with a row per fighter and column per run. A place is a flat index."""

    def __init__(
        self,
        tables: TurnTables,
        health: Sequence[int],
        sides: Sequence[Sequence[int]],
        runs: int,
        random: np.random.Generator,
    ) -> None:
        self._tables, self._runs, self._random = tables, runs, random
        self._side_of = {who: side for side in (0, 1) for who in sides[side]}
        # One more row holds nobody, who is everyone's first target and is already down.
        self._left = np.array([*health, 0], np.int32).repeat(runs).reshape(-1, runs)
        self._flat_left = self._left.ravel()
        self._target = np.full((len(health), runs), len(health) * runs, np.int32)
        self._table = np.zeros((len(health), runs), np.int32)
        # Each side's list of those standing, how long it is, and where in it each of them is.
        small = np.min_scalar_type(len(health))
        self._lists = [np.array(side, small).repeat(runs) for side in sides]
        self.standing = [np.full(runs, len(side)) for side in sides]
        slots = {who: slot for side in sides for slot, who in enumerate(side)}
        self._slot = np.array([slots.get(who, 0) for who in range(len(health))], small).repeat(runs)
        self.exchanges = np.zeros(runs, np.float32)

    def play(self, progress: Callable[[float], None]) -> None:
        turns, at_first = sorted(self._side_of), int(self._left.sum())
        for number in count(1):
            turns = [who for who in turns if self._take_turn(who)]
            if not turns:
                return
            if number % _ROUNDS_BETWEEN_CHECKS == 0:
                self._call_off_the_endless()
            # A sample is enough for a progress bar.
            sample = self._left[:, :64]
            progress(max(0.0, 1 - float(sample.clip(0).sum()) * self._runs / sample.shape[1] / at_first))

    def wins(self, side: int) -> int:
        won = (self.standing[side] > 0) & (self.standing[1 - side] == 0)
        return int((won & (self.exchanges <= LONGEST_FIGHT)).sum())

    def _take_turn(self, who: int) -> bool:
        """Play a fighter's turn in every fight. Return False if they are standing in none that goes on."""
        tables, left, side = self._tables, self._left[who], self._side_of[who]
        fights = (left > 0).nonzero()[0]
        if not len(fights):
            return False
        places = self._target[who].take(fights).astype(np.intp)
        enemy = self._flat_left.take(places)
        if len(free := (enemy <= 0).nonzero()[0]):
            places[free] = chosen = self._pick_targets(who, fights.take(free))
            enemy[free] = self._flat_left.take(chosen)
        own, table = left.take(fights), self._table[who].take(fights)
        while True:
            rows = tables.draw(table, self._random)
            own -= tables.to_own.take(rows)
            enemy -= tables.to_enemy.take(rows)
            left[fights], self._flat_left[places] = own, enemy
            np.add.at(self.exchanges, fights, tables.exchanges.take(rows))
            if len(fallen := (enemy <= 0).nonzero()[0]):
                self._remove(1 - side, places.take(fallen), fights.take(fallen))
            if len(fallen := fights.compress(own <= 0)):
                self._remove(side, fallen + who * self._runs, fallen)
            if not tables.has_hurtful_counters:
                return True
            table = tables.then.take(rows)
            if not len(on := ((table >= 0) & (own > 0) & (enemy > 0)).nonzero()[0]):
                return True
            fights, places, table, own, enemy = fights[on], places[on], table[on], own[on], enemy[on]

    def _pick_targets(self, who: int, fights: Indices) -> Indices:
        other = 1 - self._side_of[who]
        slots = (self._random.random(len(fights)) * self.standing[other].take(fights)).astype(np.intp)
        enemies = self._lists[other].take(slots * self._runs + fights).astype(np.intp)
        places: Indices = enemies * self._runs + fights
        self._target[who][fights] = places.astype(np.int32)
        self._table[who][fights] = self._tables.of_pair[who].take(enemies).astype(np.int32)
        return places

    def _remove(self, side: int, places: Indices, fights: Indices) -> None:
        """Remove fallen fighters from a side's lists, moving the last of each list into the empty slot."""
        self.standing[side][fights] = remaining = self.standing[side].take(fights) - 1
        last, slots = self._lists[side].take(remaining * self._runs + fights), self._slot.take(places)
        self._lists[side][slots.astype(np.intp) * self._runs + fights] = last
        self._slot[last.astype(np.intp) * self._runs + fights] = slots
        if len(over := fights.compress(remaining == 0)):
            self._left[:, over] = 0

    def _call_off_the_endless(self) -> None:
        """End the fights that have gone on too long, and those in which nobody can hurt their target."""
        fights = np.flatnonzero((self._left > 0).any(axis=0))
        has_target = self._flat_left[self._target[:, fights]] > 0
        stalled = has_target & self._tables.are_harmless(self._table[:, fights].astype(np.intp))
        stuck = fights[(stalled | (self._left[:-1, fights] <= 0)).all(axis=0)]
        self.exchanges[stuck] = LONGEST_FIGHT + 1
        self._left[:, self.exchanges > LONGEST_FIGHT] = 0
