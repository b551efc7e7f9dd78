"""The forecast of a whole fight, beside fights that are played by the rule itself."""

import subprocess
import sys
from fractions import Fraction
from itertools import permutations
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from gmrules import load_rulebook
from gmrules.character import DAMAGE, Condition, Fighter
from gmrules.dawn_guard.character import REALITY
from gmrules.dice import SeededDice
from gmrules.dice.sources import enumerate_rule
from gmrules.forecast.group import simulate
from gmrules.generation import Randomness, Request
from gmscreen.model.game_setup import build_game

RULEBOOKS = Path(__file__).parents[2] / "resources" / "rulebooks"
BOOK = """
format = 1
id = "x"
title = "X"
stats.arm = { range = [0, 9] }
stats.hide = { range = [0, 9] }
tracks.blood = { max = "4 + hide", down = true }
[[moves]]
name = "Hit"
against = true
ask.with = { stats = ["arm", "hide"] }
dice.roll = "d6"
dice.wound = "d(roll)"
outcomes = [%s]
"""
RIPOSTES = """
{ id = "parried", when = "roll == 1", then = "counter" },
{ id = "stung", when = "roll == 2", lose.a.blood = "b.arm", then = "counter" },
{ id = "grazed", when = "roll == 3", lose.b.blood = 1, then = "counter" },
{ id = "both", when = "roll + a.with < 7", lose.a.blood = 1, lose.b.blood = 2 },
{ id = "hit", lose.b.blood = "wound" },
"""


def game_called(name):
    if name == "ripostes":
        return load_rulebook(BOOK % RIPOSTES)
    path = RULEBOOKS / f"{name}.toml"
    return load_rulebook(path) if path.exists() else build_game(name)


def generated(game, count):
    randomness = Randomness(3)
    return [Fighter(n, game.generator.generate(Request(), randomness)) for n in range(count)]


def armed(game, *stats):
    return [Fighter(n, game.character("X", arm=arm, hide=hide)) for n, (arm, hide) in enumerate(stats)]


def played_by_the_rule(game, order, in_party, random, dice):
    """The sides that are left standing, and the number of exchanges."""
    fighters = {one.id: one for one in order}
    left = {one.id: game.sheets.vitals(one).left for one in order}
    targets, exchanges = {}, 0
    while True:
        for who in fighters:
            sides = {in_party[one] for one in left if left[one] > 0}
            if len(sides) < 2:
                return sides, exchanges
            if left[who] <= 0:
                continue
            if who not in targets or left[targets[who]] <= 0:
                targets[who] = random.choice(
                    [n for n in left if left[n] > 0 and in_party[n] != in_party[who]]
                )
            pair = [who, targets[who]]
            while pair and min(left[one] for one in pair) > 0:
                step = game.resolve(game.declare(*map(fighters.get, pair)), fighters, dice)
                exchanges += 1
                for effect in step.result.effects:
                    left[effect.who] -= effect.amount * (effect.track == DAMAGE)
                left |= {one: 0 for one, condition in step.result.conditions if condition.out}
                pair = pair[::-1] if step.then else []


@pytest.mark.parametrize("name", ["dawn-guard", "glorantha", "last-orders", "ripostes"])
def test_a_small_group_fares_as_it_does_by_the_rule(name):
    game, in_party, runs = game_called(name), [True, False, False, True, False], 1_000
    order = armed(game, (5, 6), (1, 0), (2, 3), (3, 1), (1, 1)) if name == "ripostes" else generated(game, 5)
    random, dice = Random(1), SeededDice(1)
    endings, lengths = zip(
        *(played_by_the_rule(game, order, in_party, random, dice) for _ in range(runs)), strict=True
    )
    found = simulate(game, order, in_party)
    for share, side in ((found.party, True), (found.foes, False)):
        assert share == pytest.approx(endings.count({side}) / runs, abs=2 / sqrt(runs))
    assert found.exchanges == pytest.approx(mean(lengths), abs=4 * stdev(lengths) / sqrt(runs))
    assert found.runs == 10_000


@pytest.mark.parametrize("name", ["dawn-guard", "salt-and-iron", "last-orders", "ripostes"])
def test_one_against_one_agrees_with_the_solved_duel(name):
    game = game_called(name)
    pair = armed(game, (1, 5), (4, 1)) if name == "ripostes" else generated(game, 2)
    solved = game.outlook(game.declare(*pair), dict(enumerate(pair)))
    assert "duel_simulated" not in solved
    found = simulate(game, pair, [True, False], runs=100_000)
    assert (found.party, found.foes) == pytest.approx(
        (solved["duel"]["first"], solved["duel"]["second"]), abs=0.006
    )


@pytest.mark.parametrize("name", ["dawn-guard", "glorantha", "salt-and-iron", "ripostes"])
def test_pairs_that_count_as_alike_have_the_same_blows(name):
    game = game_called(name)
    order = armed(game, (1, 1), (3, 1), (1, 3)) if name == "ripostes" else generated(game, 10)
    if name == "glorantha":
        order += [Fighter(0, replace(one.sheet, spirit=True)) for one in order[:2]]
    order += [replace(one, conditions=(Condition("dazed", modifier=-1),)) for one in order[:5]]
    order += [replace(one, tracks={REALITY: 1}) for one in order[:2]]
    order = [replace(one, id=n) for n, one in enumerate(order)]
    likeness, seen = game.conflict.likeness(order), {}
    for a, b in permutations(range(len(order)), 2):
        blows = sorted(game.conflict.blows(order[a], order[b]))
        assert seen.setdefault(likeness(a, b), blows) == blows
    assert len(seen) < len(order) * (len(order) - 1)


@pytest.mark.parametrize("name", ["salt-and-iron", "ripostes"])
def test_a_rulebooks_blows_are_those_of_every_face(name):
    game = game_called(name)
    pair = generated(game, 2)

    def blow(dice):
        step = game.resolve(game.declare(*pair), dict(enumerate(pair)), dice)
        harm = {effect.who: effect.amount for effect in step.result.effects}
        return harm.get(0, 0), harm.get(1, 0), step.then is not None

    assert {blow[1:]: blow.chance for blow in game.conflict.blows(*pair)} == enumerate_rule(blow)


@pytest.mark.parametrize("outcome", ['{ id = "miss" }', '{ id = "parry", then = "counter" }'])
def test_a_fight_that_cannot_end_is_won_by_nobody(outcome):
    game = load_rulebook(BOOK % outcome)
    found = simulate(game, armed(game, (1, 1), (1, 1), (1, 1)), [True, False, False])
    assert (found.party, found.foes, found.exchanges) == (0, 0, 20_000)
    assert found.runs >= 250


def test_a_rare_blow_keeps_its_chance():
    book = BOOK % '{ id = "slip", when = "roll <= 3", lose.a.blood = 99 }, { id = "hit", lose.b.blood = 99 }'
    game = load_rulebook(book.replace('"d6"', '"d1000"').replace("roll <= 3", "roll == 1 and wound == 1"))
    found = simulate(game, armed(game, (1, 1), (1, 1)), [True, False], runs=2_000_000)
    assert found.foes == pytest.approx(Fraction(1, 1_000), rel=0.08)


def test_it_is_seeded_and_its_progress_only_rises():
    game, shares = game_called("dawn-guard"), []
    fight = game, generated(game, 6), [True, False] * 3
    assert simulate(*fight, progress=shares.append) == simulate(*fight) != simulate(*fight, seed=1)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1 and len(set(shares)) > 10


def test_numpy_loads_only_when_a_forecast_is_made():
    check = "import sys, gmrules.forecast.group; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
