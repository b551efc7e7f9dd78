"""Comparisons, and what other rollers' users write. Values are worked out apart, or by brute force."""

import tracemalloc
from fractions import Fraction
from itertools import product

import pytest

from gmrules.dice import NotationError, TooCostly, TypedDice, in_words, odds, roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d20+1d4>=15", [13, 3], 1),
        ("1d20+1d4>=15", [11, 3], 0),
        ("5+1d20>=15", [12], 1),
        ("2d6>=7", [5, 4], 1),
        ("5+2d20kh1>=15", [3, 12], 1),
        ("(1d20+1d4>=15)*3", [13, 3], 3),
        ("2d6==7", [3, 4], 1),
        ("5d10>7", [8, 9, 1, 2, 3], 2),
        ("1+5d10>7", [8, 9, 1, 2, 3], 3),
        ("3d10>7+1d10>7", [8, 8, 1, 9], 3),
        ("5+1d20cs>=15", [12], 5),
        ("2d6cs>=7", [5, 4], 0),
        ("2d6!!>5>=8", [6, 1, 3], 1),
        ("2d6r1r2", [1, 5, 2, 1, 3], 8),
        ("4d6min3", [1, 2, 4, 6], 16),
        ("4d6max3", [1, 2, 4, 6], 9),
        ("2d6mi2", [1, 6], 8),
        ("2d6ma5", [1, 6], 6),
        ("min(2d6, 1d10)", [3, 4, 5], 5),
        ("max(d6, d6, 4)", [1, 2], 4),
        ("abs(d6-d6)", [1, 5], 4),
        ("round(d6/4)", [2], 1),
        ("round(d6/4)", [5], 1),
        ("3d(2*6)", [12, 1, 1], 14),
        ("4d6>4f<3", [5, 6, 1, 3], 1),
        ("2d6!p", [6, 2, 6, 3], 15),
        ("1d6x", [6, 2], 8),
        ("1d6x>4", [5, 6, 1], 12),
        ("1d6x+2", [6, 1], 9),
        ("1d10x10", [10], 100),
        ("d6 x 2", [6], 12),
        ("d6xd6", [2, 3], 6),
        ("3d6<>1", [1, 2, 3], 2),
        ("(d6)<>3", [3], 0),
        ("d6//4", [5], 1),
        ("ceil(d6//4)", [5], 1),
        ("d20%6", [20], 2),
        ("d%%10", [47], 7),
        ("2W6", [2, 3], 5),
        ("1d20+5 [fire]", [4], 9),
        ("lynch -1", [6], 5),
    ],
)
def test_readings(text, faces, total):
    dice = TypedDice(faces)
    assert (roll(text, dice).total, dice.left) == (total, 0)
    assert total in odds(text).chances


@pytest.mark.parametrize(
    ("text", "sides", "rule"),
    [
        ("1d20+1d4>=15", (20, 4), lambda a, b: int(a + b >= 15)),
        ("3d6min3", (6, 6, 6), lambda *dice: sum(max(3, one) for one in dice)),
        ("3d6kh2max4", (6, 6, 6), lambda *dice: sum(min(4, one) for one in sorted(dice)[1:])),
        ("3d6>4f<3", (6, 6, 6), lambda *dice: sum(one > 4 for one in dice) - sum(one < 3 for one in dice)),
        ("3d4kh2>3f1", (4, 4, 4), lambda *dice: sum((one > 3) - (one == 1) for one in sorted(dice)[1:])),
        ("min(2d4, d10)", (4, 4, 10), lambda a, b, c: min(a + b, c)),
        ("abs(d6-d8)%3", (6, 8), lambda a, b: abs(a - b) % 3),
        ("round(2d6/4)", (6, 6), lambda a, b: int((a + b) / 4 + 0.5)),
    ],
)
def test_odds_agree_with_brute_force(text, sides, rule):
    totals = [rule(*faces) for faces in product(*(range(1, one + 1) for one in sides))]
    assert odds(text).chances == {total: Fraction(totals.count(total), len(totals)) for total in set(totals)}


def test_means():
    assert odds("4d6r1r2").mean == 18 and min(odds("4d6r1r2").chances) == 12
    # One die in five brings another, on average, and each of those averages 2.5.
    assert float(odds("d6!p").mean) == pytest.approx(3.5 + 2.5 / 5)
    assert float(odds("1d6!pkh99").mean) == pytest.approx(4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("d2r1r2", "never stop"), ("d6%(d2-1)", "by zero"), ("3d(d6)", "fixed"), ("4d6f1", "count those")],
)
def test_refusals(text, cause):
    with pytest.raises(NotationError, match=cause):
        roll(text, TypedDice([]))


def test_hopeless_odds_are_refused_before_they_take_memory():
    tracemalloc.start()
    with pytest.raises(TooCostly):
        odds("d10000!>=2")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000_000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("3d10k1d1", "it gives 0"),
        ("2d6<=7", "it gives 2"),
        ("5d10x10", "write 5d10!10"),
        ("1d10r1", "write 1d10ro1"),
        ("4d10cs>7", "write 4d10cs>=7"),
    ],
)
def test_the_reading_warns_of_other_meanings(text, said):
    assert said in in_words(text)


def test_a_label_in_brackets():
    rolled = roll("2d6[fire]+d4 [cold] # trap", TypedDice([1, 1, 1]))
    assert (rolled.expression, rolled.label) == ("2d6+d4", "fire, cold, trap")
