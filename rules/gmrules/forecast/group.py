"""A group fight's forecast, by playing the table of each exchange many times."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from gmrules.dice.exact import percent
from gmrules.errors import UserError
from gmrules.forecast import chains
from gmrules.game import AnyFighter, AnyGame
from gmrules.text import counted

RUNS = 10_000
# Long fights get fewer runs, and so a wider margin, rather than a longer wait.
_ENOUGH_EXCHANGES = 5_250_000
_MOST_FIGHTERS_AT_ONCE = 4_000_000  # in all the fights of a batch, which bounds its memory
_ENOUGH_TRACKED = 200_000  # where each exchange follows several tracks, one at a time
_TABLES_SHARE = 0.3  # of the progress


class GroupForecast(NamedTuple):
    """How often each side wins; in the rest all fall, or none can. `margin` is half the 95% interval."""

    party: float
    foes: float
    margin: float
    exchanges: float
    runs: int
    unfinished: float = 0.0  # the share that was still going when the simulation stopped

    def __str__(self) -> str:
        chance = percent(self.party)
        if chance[0] not in "<>":  # a bound has no margin
            chance += f" ± {max(1, round(self.margin * 100))}"
        if self.unfinished:
            return f"Party wins {chance}; {percent(self.unfinished)} of the fights had not ended"
        return f"Party wins {chance}, about {counted(round(self.exchanges), 'exchange')}"


def _margin(share: float, runs: int) -> float:
    """Return half the width of a simulated share's 95% interval."""
    return 1.96 * sqrt(share * (1 - share) / runs)


def simulate(
    game: AnyGame,
    order: Sequence[AnyFighter],
    in_party: Sequence[bool],
    seed: int = 0,
    runs: int = RUNS,
    progress: Callable[[float], None] = lambda _: None,
) -> GroupForecast:
    """Forecast a group fight. Turns go round `order`; each sticks to a random enemy until one falls."""
    import numpy as np

    from gmrules.forecast.many_fights import Fights
    from gmrules.forecast.turn_tables import LONGEST_FIGHT, TurnTables, distinct_blows

    health = [0 if game.sheets.is_out(fighter) else game.sheets.vitals(fighter).left for fighter in order]
    sides = [[i for i, left in enumerate(health) if left and in_party[i] == side] for side in (False, True)]
    if not all(sides):
        raise UserError("A forecast needs someone standing on each side.")
    if tracked := game.conflict.tracked(order):
        done = chains.play_out(tracked, in_party, runs, _ENOUGH_TRACKED, abs(seed), progress)
        party, played = done.share(True, False), done.endings.total()
        margin = _margin(party, played)
        return GroupForecast(
            party, done.share(False, True), margin, done.exchanges / played, played, done.share(True, True)
        )
    blows, which = distinct_blows(game, order, sides, lambda share: progress(share * _TABLES_SHARE))
    tables = TurnTables(blows, which, max(health))

    # A guess at a fight's length sizes the first batch. If it falls short, another follows.
    to_lose = 2 * min(sum(health[who] for who in side) for side in sides)
    length = to_lose / max(tables.damage_an_exchange(sides), to_lose / LONGEST_FIGHT)
    random = np.random.default_rng(abs(seed))
    unfinished = 0
    wins, exchanges, played, shown = [0, 0], 0.0, 0, _TABLES_SHARE

    def advance(share: float) -> None:
        nonlocal shown
        done = (played + share * batch) / (played + wanted)
        shown = max(shown, _TABLES_SHARE + (1 - _TABLES_SHARE) * min(done, 0.99))
        progress(shown)

    while played < runs and exchanges < _ENOUGH_EXCHANGES:
        wanted = min(runs - played, ceil(1.05 * (_ENOUGH_EXCHANGES - exchanges) / length))
        batch = min(wanted, _MOST_FIGHTERS_AT_ONCE // len(order))
        fights = Fights(tables, health, sides, batch, random)
        fights.play(advance)
        wins = [wins[side] + fights.wins(side) for side in (0, 1)]
        exchanges += float(fights.exchanges.clip(max=LONGEST_FIGHT).sum(dtype=float))
        unfinished += int((fights.exchanges > LONGEST_FIGHT).sum())
        played += batch
        length = exchanges / played
    progress(1.0)
    party = wins[True] / played
    margin = _margin(party, played)
    return GroupForecast(party, wins[False] / played, margin, exchanges / played, played, unfinished / played)
