from collections import Counter
from contextlib import suppress
from fractions import Fraction as F
from itertools import product

import icepool as ip
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmrules import UserError
from gmrules.dice import NotationError, SeededDice, TooCostly, TypedDice, in_words, odds, parse, roll
from gmrules.dice.exact import percent
from gmrules.dice.notation import read_tree
from gmrules.dice.sources import enumerate_rule


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D6", [3, 4], 7), ("d%", [0], 100), ("4dF", [1, -1, 0, 1], 1),
        ("d66", [3, 5], 35), ("d66", [35], 35), ("0d6", [], 0),
        ("4d20 / 4", [17, 4, 18, 16], 13),
        ("ceil(4d20 / 4)", [17, 4, 18, 16], 14), ("1d6 + -1", [1], 0), ("d6/2*2", [5], 4),
        ("1d10x10", [7], 70), ("d6 × 2", [4], 8), ("2d6\u00a0−\u20091", [3, 4], 6), ("(d6-6)/2", [1], -3),
        ("4d6d1", [1, 5, 3, 4], 12), ("4d6k3", [1, 5, 3, 4], 12),
        ("2d20kl", [15, 3], 3), ("3d6dh1", [6, 2, 3], 5),
        ("2d6!!k1", [6, 2, 4], 10), ("2d6!k1", [6, 2, 4], 6), ("d6!>4", [5, 6, 4], 15), ("d6!>=5", [4], 4),
        ("d6r1", [1, 1, 4], 4), ("d6rr1", [1, 2], 2), ("d6ro1", [1, 1], 1), ("d6r<3", [2, 1, 3], 3),
        ("2d6kh1r1", [1, 1, 5], 5), ("2d6r1kh1", [1, 1, 5, 6], 6),
        ("5d10>7", [7, 8, 9, 1, 10], 3), ("5d10cs>=8", [7, 8, 9, 1, 10], 3),
        ("(2d6)>=7", [3, 4], 1), ("(2d6)>7", [3, 4], 0),
        ("3#d6", [1, 2, 3], 6), ("2d6 # 3 goblins", [1, 2], 3), ("lynch 5", [3], 8),
    ],
)  # fmt: skip
def test_readings(text, faces, total):
    dice = TypedDice(faces)
    assert roll(text, dice).total == total
    assert dice.left == 0


@pytest.mark.parametrize(
    ("text", "faces", "verdict"),
    [
        ("loach 4", [2, 2], "success"), ("loach 4", [2, 3], "failure"), ("Tarantino 6", [1, 5], "success"),
        ("tarentino 6", [2, 5], "failure"), ("lynch 5", [5], "success"), ("lynch 5", [4], "twist"),
        ("lynch 5", [2], "twist"), ("lynch 5", [1], "disaster"),
    ],
)  # fmt: skip
def test_verdicts(text, faces, verdict):
    assert roll(text, TypedDice(faces)).verdicts == (verdict,)


@pytest.mark.parametrize(
    ("text", "cause", "position"),
    [
        ("d1!", "never stop", 2), ("d6r<7", "never stop", 2),
        ("2d6+", "ends too soon", 4), ("(2d6", "closing bracket", 4),
        ("2d6 ? 1", "character 5", 4), ("2d", "sides", 1),
        ("d0", "sides", 0), ("d10001", "10,000", 0), ("1001d6", "1,000", 0),
        ("2#501d6", "1,000", 2), ("-2d6", "negative", 0),
        ("(1-2)d6", "negative", 5), ("6/(d6-3)", "by zero", 1), ("1/0", "by zero", 1),
        ("1/4dF", "by zero", 1), ("(" * 21 + "1" + ")" * 21, "20 levels", 20),
        ("1+" * 250 + "1", "500", 500), ("", "Type a roll", 0),
    ],
)  # fmt: skip
def test_errors_name_the_cause_and_the_place(text, cause, position):
    with pytest.raises(NotationError, match=cause) as caught:
        parse(text)
    assert caught.value.position == position


def test_a_divisor_that_straddles_zero_but_never_hits_it_is_fine():
    assert odds("6/(d2*2-3)").chances == {-6: F(1, 2), 6: F(1, 2)}


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("3", "Too few"), ("3 4 5", "Too many"), ("3 7", "can't show 7"), ("3 x", "not a die")],
)
def test_real_dice_must_fit(faces, cause):
    with pytest.raises(UserError, match=cause):
        dice = TypedDice.read(faces)
        roll("2d6", dice)
        dice.finish()


def test_known_means():
    assert odds("2d20kh1 + 5").mean == F(753, 40)
    assert odds("4d6d1").mean == F(15869, 1296)
    assert odds("100d100").mean == 5050
    assert list(odds("1d10x10").chances) == list(range(10, 101, 10))
    assert (odds("2d6").at_least(10), odds("2d6").at_most(4)) == (F(1, 6), F(1, 6))


@pytest.mark.parametrize(
    ("text", "sides", "score"),
    [
        ("3d6", [6] * 3, sum),
        ("4d4kh2", [4] * 4, lambda f: sum(sorted(f)[2:])),
        ("4d4dl1dh1", [4] * 4, lambda f: sum(sorted(f)[1:3])),
        ("4d4kl3>=2", [4] * 4, lambda f: sum(x >= 2 for x in sorted(f)[:3])),
        ("d6*d4-d3", [6, 4, 3], lambda f: f[0] * f[1] - f[2]),
        ("ceil(2d6/d3)", [6, 6, 3], lambda f: -(-(f[0] + f[1]) // f[2])),
        ("2d4kh1ro1", [4] * 3, lambda f: max(f[:2]) if max(f[:2]) > 1 else f[2]),
    ],
)
def test_odds_agree_with_brute_force(text, sides, score):
    counts = Counter(map(score, product(*(range(1, n + 1) for n in sides))))
    assert odds(text).chances == {total: F(count, counts.total()) for total, count in counts.items()}


@pytest.mark.parametrize("text", ["3d4ro1kh2", "2d3ro<3>1", "3d3kh2ro1kl1", "d66", "2dF+1"])
def test_odds_agree_with_rolling_every_face(text):
    assert odds(text).chances == enumerate_rule(lambda dice: roll(text, dice).total)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("20d12", lambda: 20 @ ip.d12),
        ("3d6r1", lambda: 3 @ ip.d6.reroll([1], depth="inf")),
        ("8d10>=8", lambda: 8 @ (ip.d10 >= 8)),
        ("2d6!", lambda: 2 @ ip.d6.explode(depth=14)),
        ("3d6!!kh2", lambda: ip.d6.explode(depth=14).highest(3, 2)),
        ("3d6!kh2", lambda: ip.d6.explode_to_pool(3, depth=14).highest(2).sum()),
        (
            "3d10!>=9>=8",
            lambda: ip.d10.explode_to_pool(3, [9, 10], depth=15).keep_outcomes([8, 9, 10]).size(),
        ),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    ours, theirs = odds(text), oracle()
    assert sum(ours.chances.values()) + ours.beyond == 1
    assert ours.beyond < 1e-8
    for total, weight in theirs.items():
        assert abs(ours.chances.get(total, 0) - F(weight, theirs.denominator())) <= ours.beyond * 2


def test_explosions_state_their_cut_off():
    found = odds("d6!")
    assert found.beyond == F(1, 6 ** (found.cut_off + 1))
    assert found.chances[8] == F(1, 36) and 6 not in found.chances


@pytest.mark.parametrize("text", ["4d6d1", "2d6!", "3d6!kh2", "2d6!r1", "2d6r1!", "3d4kh2!!", "5d10!>7"])
def test_rolled_frequencies_agree_with_odds(text):
    dice, runs = SeededDice(1), 6_000
    counts = Counter(roll(text, dice).total for _ in range(runs))
    for total, chance in odds(text).chances.items():
        assert abs(counts[total] - runs * chance) <= 4.5 * (runs * chance) ** 0.5 + 1


def test_costly_odds_say_so_and_still_roll():
    with pytest.raises(TooCostly):
        odds("1000d10000kh500")
    assert 500 <= roll("1000d10000kh500", SeededDice(1)).total <= 5_000_000


def test_words():
    assert in_words("4d6d1") == "Four 6-sided dice, drop the lowest."
    assert "explode on more than 4" in in_words("d6!>4")
    assert "count the dice that show more than 7" in in_words("5d10>7")
    assert (percent(F(1, 1000)), percent(F(999, 1000)), percent(1), percent(0)) == (
        "<1%",
        ">99%",
        "100%",
        "0%",
    )


PIECES = [
    *"0123456789d%F+-*/x()!<>=# ",
    "d6",
    "2d",
    "kh",
    "kl",
    "dl",
    "ro",
    "r",
    "!!",
    "cs",
    "ceil(",
    "lynch ",
    "d66",
    "999",
]


@settings(max_examples=1_500)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.text(max_size=20)))
def test_any_text_gives_a_roll_within_its_odds_or_a_clear_error(text):
    try:
        rolled = roll(text, SeededDice(0))
    except UserError as error:
        assert str(error).strip().endswith(".")
        return
    assert in_words(text)
    with suppress(TooCostly):
        found = odds(text, 150_000)
        assert rolled.totals[0] in found.weights or found.beyond


@pytest.mark.parametrize("text", ["2d6", "d20", " 0d6 ", "007d9999", "d66", "3d66", "d100", "1000d1"])
def test_the_short_cut_for_plain_rolls_reads_as_the_grammar_does(text):
    assert parse(text).root == read_tree(text)
