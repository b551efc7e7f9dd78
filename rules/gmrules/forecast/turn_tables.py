"""What one fighter's turn can do to each enemy, as arrays that many fights draw from at once."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from gmrules.exchange import Blow
from gmrules.game import AnyFighter, AnyGame

Indices = NDArray[np.intp]
LONGEST_FIGHT = 20_000  # in exchanges
_GUIDE_SIZE = 1 << 19  # small enough to stay in the processor's cache
_UNSURE = -1


def distinct_blows(
    game: AnyGame,
    order: Sequence[AnyFighter],
    sides: Sequence[Sequence[int]],
    progress: Callable[[float], None],
) -> tuple[list[list[Blow]], Indices]:
    """Return each different table of blows, and the index of the table for each attacker and enemy."""
    likeness = game.conflict.likeness(order)
    tables: list[list[Blow]] = []
    numbers: dict[Hashable, int] = {}
    which = np.zeros((len(order), len(order)), np.intp)
    attackers = [(who, enemies) for own, enemies in (sides, sides[::-1]) for who in own]
    for done, (who, enemies) in enumerate(attackers, 1):
        keys = [likeness(who, enemy) for enemy in enemies]
        for enemy, key in zip(enemies, keys, strict=True):
            if key not in numbers:
                numbers[key] = len(tables)
                tables.append(game.conflict.blows(order[who], order[enemy]))
        which[who, enemies] = [numbers[key] for key in keys]
        progress(done / len(attackers))
    return tables, which


class TurnTables:
    """Tables of what a turn can do: the attacker's blows, then the enemy's, after any harmless counters.

    Each row has `to_own`, `to_enemy`, the mean `exchanges` that lead to it, and for a counter that hurts,
    the table that comes `then`. A table is named by where it starts in the guide.
    """

    def __init__(self, blows: Sequence[Sequence[Blow]], which: Indices, most_health: int) -> None:
        codes, pair_table = np.unique(
            np.stack([which * len(blows) + which.T, which.T * len(blows) + which]), return_inverse=True
        )
        first, second = np.divmod(codes, len(blows))
        count = len(codes)
        flat = [blow for table in blows for blow in table]
        sizes = np.array([len(table) for table in blows])
        starts = sizes.cumsum() - sizes
        chance = np.array([blow.chance.numerator / blow.chance.denominator for blow in flat])
        harm = np.array([(blow.to_attacker, blow.to_defender) for blow in flat]).clip(0, most_health)
        countered = np.array([blow.countered for blow in flat])
        passes = countered & ~harm.any(axis=1)
        passing = np.add.reduceat(chance * passes, starts)
        self.has_hurtful_counters = bool((countered & ~passes).any())

        # After a counter that hurts, the enemy strikes first. That takes a mirrored copy of each table.
        copies = 1 + self.has_hurtful_counters
        halves = np.tile(np.stack([first, second], axis=1).ravel(), copies)
        lengths = sizes[halves]
        half = np.arange(len(halves)).repeat(lengths)
        blow = np.arange(len(half)) + (starts[halves] - (lengths.cumsum() - lengths))[half]
        table, is_reply = np.divmod(half, 2)
        mirrored, pair = np.divmod(table, count)
        by_enemy = is_reply ^ mirrored

        # Harmless counters go back and forth as a geometric series.
        again = (passing[first] * passing[second])[pair]
        endless = again > 1 - 1e-12
        ends = np.where(endless, 1, 1 - again)
        weight = chance[blow] * (~passes[blow] | endless) * np.where(is_reply, passing[first][pair], 1)
        weight /= np.bincount(table, weight)[table]
        self.exchanges = np.where(endless, LONGEST_FIGHT + 1, 1 + is_reply + 2 * again / ends).astype(
            np.float32
        )
        self.to_own = harm[blow, by_enemy].astype(np.int32)
        self.to_enemy = harm[blow, 1 - by_enemy].astype(np.int32)
        dealt = np.bincount(table, weight * (self.to_own + self.to_enemy))

        self._cells = 1 << min(12, max(6, (_GUIDE_SIZE // (count * copies)).bit_length() - 1))
        self._make_guide(weight, table)
        self._harmless = dealt == 0
        self.of_pair = pair_table.reshape(2, *which.shape)[0] * self._cells
        self._rates = dealt, np.bincount(table, weight * self.exchanges)
        reverse = np.searchsorted(codes, second * len(blows) + first)
        following = np.where(is_reply, table, reverse[pair] + (1 - mirrored) * count)
        self.then = np.where(countered[blow] & ~passes[blow], following * self._cells, -1)

    def _make_guide(self, weight: NDArray[np.float64], table: Indices) -> None:
        """Build the guide: each table cut into equal cells, with the row of every cell that has only one."""
        self._edges = np.minimum(weight.cumsum(), table + 1) * self._cells
        last_rows = np.flatnonzero(np.diff(table, append=-1))
        self._edges[last_rows] = (table[last_rows] + 1) * self._cells
        widths = np.diff(np.ceil(self._edges), prepend=0).astype(np.intp)
        self._guide = np.arange(len(weight), dtype=np.int32).repeat(widths)
        self._guide[self._edges[self._edges % 1 > 0].astype(np.intp)] = _UNSURE

    def draw(self, tables: Indices, random: np.random.Generator) -> Indices:
        """Draw a random row from each table, weighted by the rows' chances."""
        bits = random.bit_generator.random_raw(len(tables) // 4 + 1).view(np.uint16)[: len(tables)]
        cells = tables + (bits & (self._cells - 1))
        rows: Indices = self._guide.take(cells).astype(np.intp)
        if len(unsure := (rows == _UNSURE).nonzero()[0]):
            rows[unsure] = self._edges.searchsorted(cells[unsure] + random.random(len(unsure)))
        return rows

    def are_harmless(self, tables: Indices) -> NDArray[np.bool_]:
        harmless: NDArray[np.bool_] = self._harmless[tables // self._cells]
        return harmless

    def damage_an_exchange(self, sides: Sequence[Sequence[int]]) -> float:
        """Return the mean damage of one exchange, to both fighters together."""
        tables = self.of_pair[np.ix_(*sides)] // self._cells
        dealt, exchanges = (rate[tables].sum() for rate in self._rates)
        return float(dealt / exchanges)
