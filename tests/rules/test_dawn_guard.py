from collections import Counter
from fractions import Fraction
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from gmrules.character import Fighter
from gmrules.dawn_guard import DawnGuard, syllables
from gmrules.dawn_guard.contest import Approach, Contest
from gmrules.dice import SeededDice, TypedDice
from gmrules.dice.sources import enumerate_rule
from gmrules.forecast.group import simulate
from gmrules.generation import Randomness
from gmscreen.model.game_setup import build_game

GAME = DawnGuard()


def pair(first=None, second=None):
    return {
        1: Fighter(1, GAME.character("A", **(first or {}))),
        2: Fighter(2, GAME.character("B", **(second or {}))),
    }


def play(faces, fighters=None, **declared):
    return GAME.resolve(Contest(attacker=1, defender=2, **declared), fighters or pair(), TypedDice(faces))


def harm(step):
    return {effect.who: effect.amount for effect in step.result.effects}


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("gun", 1), ("shotgun", 2), ("katana", 3),
        ("night vision goggles", 5), ("GPS", 3), ("AK-47", 6), ("ak47", 6),
        ("machete", 3), ("radio", 3), ("GUN", 1),
        ("UV lamp", 3), ("WD-40", 6), ("M16", 3), ("walkie-talkie", 4),
        ("café", 2), ("glorpunate", 3), ("117", 6), ("ball & chain", 3), ("", 0),
    ],
)  # fmt: skip
def test_syllables(name, count):
    assert syllables(name) == count


def test_derived_values():
    sheet = GAME.character("A", body=8, mind=1, soul=2, equipment="shotgun")
    assert (sheet.points, sheet.health, sheet.speed, sheet.combat, sheet.defence) == (13, 50, 2, 4, 2)
    assert GAME.character("A", body=7).speed == 1
    assert GAME.character("A", kind="minion").health == 10
    assert GAME.character("A", equipment="katana=1").points == 13


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"equipment": "shotgun"}, "1 point overspent"),
        ({"body": 13, "mind": 0, "soul": 0, "pc": "yes"}, "above the human limit"),
        ({"body": 0, "soul": 0}, "Body + Soul is 0"),
        ({"mind": -1}, "below 0"),
        ({"pc": "yes", "health": 99}, "Only an NPC"),
    ],
)
def test_each_rule_alone_is_caught(fields, fault):
    [found] = GAME.faults(GAME.character("A", **fields))
    assert fault in found


@pytest.mark.parametrize(
    "fields", [{}, {"mind": 0}, {"body": 20, "budget": 30}, {"body": 20, "kind": "creature"}]
)
def test_legal_characters(fields):
    assert GAME.faults(GAME.character("A", **fields)) == []


@pytest.mark.parametrize(
    ("faces", "outcome", "dealt", "needs"),
    [
        ([4, 4, 3, 4], "hit", {2: 8}, ""),
        ([4, 4, 3, 3], "choice", {2: 8}, "choice"),
        ([4, 5, 3, 3], "counter", {}, ""),
        ([4, 5, 3, 4], "bloodbath", {1: 7, 2: 9}, "bloodbath"),
    ],
)
def test_every_cell_of_the_matrix(faces, outcome, dealt, needs):
    step = play(faces)
    assert (step.result.outcome, harm(step), step.needs) == (outcome, dealt, needs)
    assert (step.then and (step.then.attacker, step.then.defender)) == (
        (2, 1) if outcome == "counter" else None
    )


@pytest.mark.parametrize("house_rule", ["value-plus-stat", "stat-only", "value-only"])
@pytest.mark.parametrize("kinds", list(product(("loach", "tarentino", "lynch"), repeat=2)))
def test_chances_match_the_rule_text(house_rule, kinds):
    def succeeds(kind, value, stat):
        number = (
            value
            if house_rule == "value-only"
            else stat
            if house_rule == "stat-only" or kind == "lynch"
            else value + stat
        )
        if kind == "lynch":
            return F(sum(face + number >= 7 for face in range(1, 7)), 6)
        faces = range(1, 5 if kind == "loach" else 7)
        return F(sum(a + b <= number for a in faces for b in faces), len(faces) ** 2)

    a, d = succeeds(kinds[0], 4, 3), succeeds(kinds[1], 2, 5)
    expected = {"hit": a * (1 - d), "choice": a * d, "counter": (1 - a) * d, "bloodbath": (1 - a) * (1 - d)}
    game, fighters = DawnGuard(house_rules={"contest": house_rule}), pair({"body": 3}, {"body": 5})
    declared = Contest(attacker=1, defender=2, attack=Approach(kinds[0]), defence=Approach(kinds[1]))
    assert game.chances(declared, fighters) == expected
    played = enumerate_rule(lambda dice: game.resolve(declared, fighters, dice).result.outcome)
    assert played == {outcome: chance for outcome, chance in expected.items() if chance}


def test_answers_twists_and_rulings():
    named = play([1, 1, 1, 1], settled=True, instead="disarmed")
    assert harm(named) == {} and named.result.conditions[0][1].text == "disarmed"
    deed = play([1, 1, 1, 1], settled=True, instead="drops his torch -1").result
    assert (deed.said, deed.conditions[0][1].until) == ("Instead: drops his torch", "fight")
    assert harm(play([6, 6, 6, 6], settled=True, dealt=((1, 2), (7, 3)))) == {1: 2, 7: 3}
    assert harm(play([1, 1, 6, 6], harmless=True)) == {}
    lynch = play([3, 6, 6], attack=Approach("lynch"))
    assert (lynch.result.outcome, lynch.result.prompt, harm(lynch)) == ("hit", "twist", {2: 3})
    ruled = play([6, 6, 1, 1], forced="hit")
    assert ruled.result.overridden and harm(ruled) == {2: 12}
    fighters = pair()
    fighters[1] = replace(fighters[1], tracks={"reality": 2})
    fighters[2] = replace(fighters[2], sheet=replace(fighters[2].sheet, takes_damage=True))
    step = play([1, 2, 1, 1], fighters)
    assert (step.needs, harm(step)) == ("", {2: 5})


def test_two_average_people():
    assert GAME.conflict.duel(*pair().values())[:3] == pytest.approx((0.502524, 0.371399, 0.126077), abs=1e-6)


def test_duel_agrees_with_a_plain_recursion_from_current_health():
    fighters = pair({"body": 6}, {"body": 3})
    fighters[1] = replace(fighters[1], tracks={"damage": 33, "reality": 1})
    totals = Counter(a + b for a in range(1, 7) for b in range(1, 7))
    body, reality = (6, 3), (1, 0)

    @cache
    def first_wins(left, turn):
        if min(left) <= 0:
            return float(left[0] > 0)
        direct, countered = [0.0, 0.0], [0.0, 0.0]
        for who, (a, a_ways), (d, d_ways) in product((0, 1), totals.items(), totals.items()):
            hits, parries, after = a <= 4 + body[who], d <= 2 + body[1 - who], list(left)
            if parries and not hits:
                countered[who] += a_ways * d_ways / 1296
                continue
            after[1 - who] -= a + reality[who]
            after[who] -= 0 if hits else d + reality[1 - who]
            direct[who] += a_ways * d_ways / 1296 * first_wins(tuple(after), 1 - turn)
        return (direct[turn] + countered[turn] * direct[1 - turn]) / (1 - countered[0] * countered[1])

    assert GAME.conflict.duel(*fighters.values()).first == pytest.approx(first_wins((17, 35), 0), abs=1e-12)


def test_forecasts_agree_with_playing_the_real_rule():
    start, dice, wins, runs = pair({"body": 3, "soul": 1}, {"body": 2, "soul": 2}), SeededDice(3), 0, 3_000
    for _ in range(runs):
        left, turn = {1: 20, 2: 20}, 1
        while min(left.values()) > 0:
            declared = Contest(attacker=turn, defender=3 - turn)
            while declared:
                step = GAME.resolve(declared, start, dice)
                for who, amount in harm(step).items():
                    left[who] -= amount
                declared = step.then
            turn = 3 - turn
        wins += left[1] > 0
    solved = GAME.conflict.duel(*start.values()).first
    assert wins / runs == pytest.approx(solved, abs=0.03)
    group = simulate(GAME, list(start.values()), [True, False], seed=5)
    assert abs(group.party - solved) < 2 * group.margin < 0.021
    assert group == simulate(GAME, list(start.values()), [True, False], seed=5)


def test_a_duel_that_nobody_can_be_hurt_in():
    fighters = pair(*[{"body": 0, "combat": 0, "defence": 12}] * 2)
    assert GAME.conflict.duel(*fighters.values()).neither == 1


@pytest.mark.parametrize("wanted", [0.2, 0.6, 0.9])
def test_an_opponent_reports_the_chance_really_reached(wanted):
    game, hero = build_game("dawn-guard"), pair({"body": 5})[1]
    sheet, reached = game.conflict.opponent(hero, wanted, Randomness(2))
    played = simulate(game, [hero, Fighter(2, sheet)], [True, False], seed=1, runs=4_000)
    assert played.party == pytest.approx(reached, abs=0.03)
    assert abs(reached - wanted) < 0.03 and not game.faults(sheet)


def test_the_top_roll_can_be_made_to_fail():
    fighters = pair({"body": 8}, {"body": 10})
    attack = Contest(attacker=1, defender=2)
    assert GAME.chances(attack, fighters)["choice"] == 1
    game = DawnGuard(house_rules={"top-roll": "fails"})
    # Each side fails on a double six alone.
    assert game.chances(attack, fighters) == {
        "hit": Fraction(35, 1296),
        "choice": Fraction(1225, 1296),
        "counter": Fraction(35, 1296),
        "bloodbath": Fraction(1, 1296),
    }
    assert game.resolve(attack, fighters, TypedDice([6, 6, 6, 5])).result.outcome == "counter"
    loach = Contest(attacker=1, defender=2, attack=Approach("loach"), defence=Approach("lynch"))
    assert game.resolve(loach, fighters, TypedDice([4, 4, 6])).result.outcome == "counter"


def test_compounds_keep_their_silent_e():
    counts = {
        "flamethrower": 3, "smokebomb": 2, "bonesaw": 2, "lifejacket": 3, "icepick": 2,
        "battleaxe": 3, "general": 3, "telescope": 3, "ropeladder": 3,
    }  # fmt: skip
    assert {name: syllables(name) for name in counts} == counts
