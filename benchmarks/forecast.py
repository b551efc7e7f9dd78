"""The forecast of a whole fight, beside a plain loop that plays one fight at a time."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import hypot, sqrt
from pathlib import Path
from random import Random
from time import perf_counter

from benchmarks.measuring import Row, faster, medians
from gmrules import load_rulebook
from gmrules.character import Fighter
from gmrules.exchange import Blow
from gmrules.forecast.group import RUNS, GroupForecast, simulate
from gmrules.game import AnyFighter, AnyGame
from gmrules.games import GAMES
from gmrules.generation import Randomness, Request
from gmrules.ids import CharacterId
from gmscreen.model.game_setup import build_game

_RULEBOOKS = Path(__file__).parents[1] / "resources" / "rulebooks"
_MAX_EXCHANGES_IN_A_FIGHT = 20_000
_MAX_EXCHANGES = 5_000_000


def _one_at_a_time(game: AnyGame, order: Sequence[AnyFighter], in_party: Sequence[bool]) -> GroupForecast:
    start = [0 if game.sheets.is_out(fighter) else game.sheets.vitals(fighter).left for fighter in order]
    sides = [[i for i, left in enumerate(start) if left and in_party[i] == side] for side in (False, True)]

    @cache
    def table(attacker: int, defender: int) -> tuple[list[float], list[Blow]]:
        blows = game.conflict.blows(order[attacker], order[defender])
        return [float(edge) for edge in accumulate(blow.chance for blow in blows)], blows

    random = Random(0)
    wins, exchanges, played = [0, 0], 0, 0
    while played < RUNS and exchanges < _MAX_EXCHANGES:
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


def _row(game: AnyGame, size: int) -> Row:
    randomness = Randomness(1)
    order = [Fighter(CharacterId(n + 1), game.generator.generate(Request(), randomness)) for n in range(size)]
    in_party = [n % 2 == 0 for n in range(size)]
    ours = simulate(game, order, in_party)  # and so both sides find numpy and the dice's odds loaded
    began = perf_counter()
    theirs = _one_at_a_time(game, order, in_party)
    their_time = perf_counter() - began
    # Twice the 95% margin of the difference, so that chance alone doesn't fail one of so many rows.
    assert abs(ours.party - theirs.party) <= 2 * hypot(ours.margin, theirs.margin) + 1 / theirs.runs
    assert abs(ours.exchanges / theirs.exchanges - 1) < 0.02
    assert ours.runs >= theirs.runs
    [our_time] = medians(5, lambda: simulate(game, order, in_party))
    return faster(f"Forecast of {size} in {game.title}, beside plain Python", our_time, their_time, 10)


def measure(folder: Path) -> Iterator[Row]:
    rulebooks = (_RULEBOOKS / f"{name}.toml" for name in ("cold-orbit", "last-orders", "salt-and-iron"))
    for game in (*map(build_game, GAMES), *map(load_rulebook, rulebooks)):
        for size in (20, 200):
            yield _row(game, size)
