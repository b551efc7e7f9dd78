"""A group fight's forecast, by playing the table of each exchange many times."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from gmrules.dice.exact import percent
from gmrules.errors import UserError
from gmrules.exchange import Blow
from gmrules.game import AnyFighter, AnyGame
from gmrules.text import counted

RUNS = 10_000
_MAX_EXCHANGES_IN_A_FIGHT = 20_000
# Long fights get fewer runs, and so a wider margin, rather than a longer wait.
_MAX_EXCHANGES = 5_000_000


class GroupForecast(NamedTuple):
    """How often each side wins; in the rest all fall, or none can. `margin` is half the 95% interval."""

    party: float
    foes: float
    margin: float
    exchanges: float
    runs: int

    def __str__(self) -> str:
        return (
            f"Party wins {percent(self.party)} ± {max(1, round(self.margin * 100))}, "
            f"about {counted(round(self.exchanges), 'exchange')}"
        )


def simulate(
    game: AnyGame, order: Sequence[AnyFighter], in_party: Sequence[bool], seed: int = 0, runs: int = RUNS
) -> GroupForecast:
    """Turns go round `order`. Each picks an enemy at random and stays with them until one falls."""
    start = [0 if game.sheets.is_out(fighter) else game.sheets.vitals(fighter).left for fighter in order]
    sides = [[i for i, left in enumerate(start) if left and in_party[i] == side] for side in (False, True)]
    if not all(sides):
        raise UserError("A forecast needs someone standing on each side.")

    @cache
    def table(attacker: int, defender: int) -> tuple[list[float], list[Blow]]:
        blows = game.conflict.blows(order[attacker], order[defender])
        return [float(edge) for edge in accumulate(blow.chance for blow in blows)], blows

    random = Random(seed)
    wins, exchanges, played = [0, 0], 0, 0
    while played < runs and exchanges < _MAX_EXCHANGES:
        left, standing = list(start), [list(side) for side in sides]
        targets: dict[int, int] = {}
        turn, stop = -1, exchanges + _MAX_EXCHANGES_IN_A_FIGHT
        while standing[0] and standing[1] and exchanges < stop:
            turn = (turn + 1) % len(order)
            if left[turn] <= 0:
                continue
            if turn not in targets or left[targets[turn]] <= 0:
                targets[turn] = random.choice(standing[not in_party[turn]])
            attacker, defender = turn, targets[turn]
            while exchanges < stop:
                exchanges += 1
                edges, blows = table(attacker, defender)
                _, to_attacker, to_defender, countered = blows[bisect(edges, random.random())]
                left[attacker] -= to_attacker
                left[defender] -= to_defender
                if not countered or min(left[attacker], left[defender]) <= 0:
                    break
                attacker, defender = defender, attacker
            for who in (attacker, defender):
                if left[who] <= 0:
                    standing[in_party[who]].remove(who)
        played += 1
        if bool(standing[0]) != bool(standing[1]):
            wins[bool(standing[1])] += 1
    party = wins[True] / played
    margin = 1.96 * sqrt(party * (1 - party) / played)
    return GroupForecast(party, wins[False] / played, margin, exchanges / played, played)
