"""Reading rulebooks, and their odds."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmrules import UserError, load_rulebook
from gmrules.character import Fighter
from gmrules.dawn_guard import DawnGuard
from gmrules.dice import SeededDice, TypedDice
from gmrules.generation import Randomness, Request
from gmrules.rulebook.formulas import compiled
from gmrules.rulebook.warnings import warnings
from gmscreen.actions.new_campaign import SHIPPED
from gmscreen.paths import resource
from tests.helpers import pdf_text

HEAD = """format = 1
id = "hedge-knights"
title = "Hedge Knights"
"""
KNIGHTS = (
    HEAD
    + """
[stats]
arm = { range = [1, 6], roll = "d6" }
seat = { name = "Riding", range = [1, 6], start = 3 }

[derived]
guard = "6 + ceil(seat / 2)"

[tracks]
wind = { max = "4 + arm", down = true }

[checks]
"Nobody is that good at both" = "arm + seat <= 10"

[[moves]]
name = "Tilt"
against = true
ask.slope = { range = [-2, 2] }
dice.lance = "2d6"
dice.blow = "d(a.arm + 2)"
outcomes = [
  { id = "struck", when = "lance + slope + a.modifier >= b.guard", says = "{a} strikes {b}.", \
lose.b.wind = "blow" },
  { id = "open", when = "lance == 2", says = "{a} leaves an opening.", then = "counter" },
  { id = "passed" },
]
"""
)


def pair(game, first=None, second=None, **options):
    fighters = {
        n: Fighter(n, game.character(str(n), **(stats or {}))) for n, stats in ((1, first), (2, second))
    }
    return game.declare(*fighters.values(), **options), fighters


def test_a_game_of_format_1_plays():
    game = load_rulebook(KNIGHTS)
    assert game.chances(*pair(game)) == {
        "struck": Fraction(15, 36),
        "open": Fraction(1, 36),
        "passed": Fraction(20, 36),
    }
    assert game.chances(*pair(game, ask="slope=1"))["struck"] == Fraction(21, 36)
    assert game.resolve(*pair(game), TypedDice([4, 4, 5])).result.effects[0].amount == 5
    assert game.resolve(*pair(game), TypedDice([1, 1])).then.attacker == 2
    assert game.faults(game.character("X", arm=6, seat=7)) == [
        "Riding 7 is outside 1 to 6",
        "Nobody is that good at both",
    ]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-7 / 2", -4),
        ("ceil(7 / 2) + 2 * 3", 10),
        ("1 < x < 3", 0),
        ("not x == 5 or x > 4 and 0", 0),
        ("if(x, min(x, 2), 9) - abs(-1)", 1),
        ("x / 0", 0),
        ("999999999 * 999999999 * x", 10**9),
    ],
)
def test_formulas(formula, expected):
    assert compiled(formula).value(lambda _: 5) == expected


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("b.guard", "b.gaurd", "Did you mean.*b.guard"),
        ("lose.b.wind", "lose.b.wnid", "no track"),
        ("against =", "agianst =", "Did you mean.*against"),
        ('"6 + ceil(seat / 2)"', '"guard + 1"', "loop"),
        ('"4 + arm"', '"4 + 2d6"', "not a formula"),
        ('"d(a.arm + 2)"', '"d(arm)"', "a.arm"),
        ('{ id = "passed" }', '{ id = "passed", when = "1" }', "the last"),
        ('name = "Tilt"', "name = Tilt", "not TOML"),
        ('name = "Tilt"', "name = “Tilt”", "straight quotes"),
        ('name = "Tilt"', 'name =\xa0"Tilt"', "no-break space"),
        ("format = 1", "```toml\nformat = 1", "``` lines"),
        ("format = 1", 'format = "1"', "whole number"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, said):
    line = KNIGHTS[: KNIGHTS.index(old)].count("\n") + 1
    with pytest.raises(UserError, match=f"Line {line}: .*{said}"):
        load_rulebook(KNIGHTS.replace(old, new))


@pytest.mark.parametrize(
    "tail", ["x = " + "[" * 5_000, "a." * 5_000 + "b = 1", "#" * 100_001, f'derived.x = "{"-" * 200}1"']
)
def test_limits(tail):
    with pytest.raises(UserError):
        load_rulebook(HEAD + tail)


def test_an_outcome_that_cant_happen_is_warned_of_and_costly_odds_still_roll():
    assert warnings(load_rulebook(KNIGHTS)) == []
    assert (
        "“Open” can never happen" in warnings(load_rulebook(KNIGHTS.replace("lance == 2", "lance == 1")))[0]
    )
    game = load_rulebook(
        KNIGHTS.replace('"2d6"', '"d1000"').replace("d(a.arm + 2)", "d1000").replace("+ slope", "+ blow")
    )
    with pytest.raises(UserError, match="too costly"):
        game.chances(*pair(game))
    assert game.resolve(*pair(game), TypedDice([500, 3])).result.outcome == "struck"


@settings(max_examples=150)
@given(st.integers(0, len(KNIGHTS)), st.integers(0, 6), st.text("ab.()[]{}=\"'d1-*/ \n,", max_size=5))
def test_a_damaged_rulebook_plays_or_is_refused(place, cut, typed):
    try:
        game = load_rulebook(KNIGHTS[:place] + typed + KNIGHTS[place + cut :])
        game.wording.reference()
        game.resolve(*pair(game), SeededDice(1))
        assert sum(game.chances(*pair(game)).values()) == 1
    except UserError as error:
        assert str(error)


@settings(max_examples=40)
@given(
    st.integers(0, 3),
    st.integers(2, 4),
    st.integers(1, 4),
    st.sampled_from([">", "==", "<="]),
    st.integers(-1, 2),
)
def test_odds_agree_with_every_face(pool, sides, target, sign, edge):
    game = load_rulebook(
        f'{HEAD}stats.n = {{}}\n[[moves]]\nname = "M"\nagainst = true\n'
        f'dice.x = "(a.n)d({sides})>=(b.n)"\ndice.y = "d3"\n'
        f'outcomes = [{{ id = "all", when = "x == a.n" }}, '
        f'{{ id = "some", when = "x + {edge} {sign} y" }}, {{ id = "no" }}]'
    )
    counts = Counter()
    for *faces, y in product(*[range(1, sides + 1)] * pool, (1, 2, 3)):
        x = sum(face >= target for face in faces)
        holds = {">": x + edge > y, "==": x + edge == y, "<=": x + edge <= y}[sign]
        counts["all" if x == pool else "some" if holds else "no"] += 1
    expected = {key: Fraction(counts[key], counts.total()) for key in ("all", "some", "no")}
    assert game.chances(*pair(game, {"n": pool}, {"n": target})) == expected


CONTEST = f"""{HEAD}
stats = {{ body = {{}}, mind = {{}}, soul = {{}} }}
tracks.health = {{ max = "(body + soul) * 5", down = true }}
[[moves]]
name = "Contest"
against = true
dice = {{ x = "2d6", y = "2d6" }}
outcomes = [
  {{ id = "choice", when = "x <= 4 + a.body and y <= 2 + b.body", lose.b.health = "x" }},
  {{ id = "hit", when = "x <= 4 + a.body", lose.b.health = "x" }},
  {{ id = "counter", when = "y <= 2 + b.body", then = "counter" }},
  {{ id = "bloodbath", lose.a.health = "y", lose.b.health = "x" }},
]
"""


@pytest.mark.parametrize("first", range(1, 13))
def test_dawn_guards_contest_as_a_rulebook(first):
    games = load_rulebook(CONTEST), DawnGuard()
    for second in range(1, 13):
        plays = [pair(game, {"body": first, "soul": 1}, {"body": second, "soul": 1}) for game in games]
        ours, theirs = (
            {k: v for k, v in game.chances(*play).items() if v}
            for game, play in zip(games, plays, strict=True)
        )
        assert ours == theirs
        ours, theirs = (game.outlook(*play)["duel"] for game, play in zip(games, plays, strict=True))
        assert ours == pytest.approx(theirs, abs=1e-8)


def test_a_duel_that_reads_a_track_is_solved_and_past_the_limit_is_simulated(monkeypatch):
    plain = load_rulebook(KNIGHTS)
    tracked = load_rulebook(KNIGHTS.replace("lance + slope", "lance + 0 * a.wind"))
    exact, same = (game.outlook(*pair(game, {"arm": 4})) for game in (plain, tracked))
    assert list(same) == ["duel"] and same["duel"] == pytest.approx(exact["duel"], abs=1e-9)
    monkeypatch.setattr("gmrules.forecast.chains.MOST_STATES", 10)
    rough = tracked.outlook(*pair(tracked, {"arm": 4}))
    assert abs(exact["duel"]["first"] - rough["duel"]["first"]) < 2 * rough["duel_simulated"]["margin"]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_rulebook_is_sound(name, cli, tmp_path):
    game = load_rulebook(resource("rulebooks", f"{name}.toml"))
    assert game.title == SHIPPED[name] and warnings(game) == []
    assert not any(
        game.faults(game.generator.generate(Request(pc=True), Randomness(seed))) for seed in range(30)
    )
    at = ("-c", tmp_path / "c.gmscreen")
    cli("new", at[1], "--game", name, "--example")
    assert [one["faults"] for one in cli("list", *at)] == [[]] * 3
    assert sum(cli("forecast", *at, "#1", "#3")["duel"].values()) == pytest.approx(1)
    cli("fight", *at, "#1", "#3", "--seed", "1")
    for what in ("log", "sheets", "cards", "blank", "form", "screen", "encounter", "book"):
        assert cli("export", what, *at, tmp_path / "out.pdf")["warnings"] == []
    for what, file in (("roster", "r.csv"), ("campaign", "c.json")):
        cli("export", what, *at, tmp_path / file)
    cli("new", tmp_path / "again.gmscreen", "--from", tmp_path / "c.json")
    assert [one["stats"] for one in cli("import", *at, tmp_path / "r.csv")] == [
        one["stats"] for one in cli("list", "-c", tmp_path / "again.gmscreen")
    ]


def test_a_blank_that_is_never_filled_and_a_value_without_brackets_are_pointed_out():
    assert "“{blow}” will be logged" in warnings(load_rulebook(KNIGHTS.replace("{b}.", "{b} for {blow}.")))[0]
    with pytest.raises(UserError, match=r"goes in brackets: \(a.arm\)"):
        load_rulebook(KNIGHTS.replace('"2d6"\ndice.blow', '"2d6 + a.arm"\ndice.blow'))


@pytest.mark.parametrize(
    ("typed", "given", "told"),
    [("giddy -1", ("giddy", -1, False), " {b}: giddy."), ("!giddy", ("giddy", 0, True), "")],
)
def test_an_outcomes_condition_is_read_as_typed_and_told_unless_secret(typed, given, told):
    outcome = f'{{ id = "passed", condition.b = "{typed}", then = "counter" }}'
    game = load_rulebook(KNIGHTS.replace('{ id = "passed" }', outcome))
    result = game.resolve(*pair(game), TypedDice((2, 2))).result
    assert [(who, (one.text, one.modifier, one.secret)) for who, one in result.conditions] == [(2, given)]
    assert result.phrase[1] == "{a} tries Tilt on {b}. {b} strikes back." + told


def test_a_secret_condition_is_off_the_sheet_and_an_idle_modifier_is_pointed_out():
    text = KNIGHTS.replace('{ id = "passed" }', '{ id = "passed", condition.a = "!marked -2" }')
    game = load_rulebook(text.replace(" + a.modifier", ""))
    declared, fighters = pair(game)
    assert "marked" not in str(game.wording.play_aid(fighters[1])) and "marked" in str(
        game.wording.reference()
    )
    assert "gives !marked -2" in game.wording.working(
        game.resolve(declared, fighters, TypedDice((2, 2))).result
    )
    assert ["changes no roll" in found for found in warnings(game)] == [True]
    assert warnings(load_rulebook(text)) == []


def _slow_game(tmp_path, cli, most):
    (tmp_path / "slow.toml").write_text(
        f'format = 1\nid = "slow"\ntitle = "Slow"\ntracks.hp = {{ max = {most}, down = true }}\n'
        '[[moves]]\nname = "Hit"\nagainst = true\ndice.d = "d2"\n'
        'outcomes = [{ id = "hit", when = "d == 1", lose.b.hp = 1 }, { id = "miss" }]'
    )
    cli("new", path := tmp_path / "slow.gmscreen", "--game", tmp_path / "slow.toml")
    for name in "AB":
        cli("add", "-c", path, name)
    return path


def test_a_long_duel_is_solved(tmp_path, cli):
    duel = cli("forecast", "-c", _slow_game(tmp_path, cli, 201), "A", "B")["duel"]
    ties = sum((math.comb(turns - 1, 200) / 2**turns) ** 2 for turns in range(201, 900))
    assert duel["first"] == pytest.approx(0.5 + ties / 2, abs=1e-9)


def test_a_vast_track_is_warned_of_prints_and_owns_up_to_an_unfinished_duel(tmp_path, cli):
    path = _slow_game(tmp_path, cli, 10**9)
    assert "prints as a number" in cli("rules", tmp_path / "slow.toml")["warnings"][0]
    assert cli("forecast", "-c", path, "A", "B")["duel_simulated"]["unfinished"] == 1
    cli("export", "sheets", "-c", path, tmp_path / "sheets.pdf")
    assert "1000000000/1000000000" in pdf_text((tmp_path / "sheets.pdf").read_bytes())
