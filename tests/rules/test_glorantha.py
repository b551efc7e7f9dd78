from fractions import Fraction as F

import pytest
from msgspec.structs import replace

from gmrules.character import Condition, Fighter
from gmrules.dice import TypedDice
from gmrules.dice.sources import enumerate_rule
from gmrules.forecast.group import simulate
from gmrules.generation import Randomness
from gmrules.glorantha import constants, magic, pairing, skills
from gmrules.glorantha.character import KnownSpell, TakenTrait
from gmrules.glorantha.content import Race, Trait
from gmrules.glorantha.declaration import Conflict, Stance
from gmscreen.model.game_setup import build_game

GAME = build_game("glorantha")
W, WW, LW, L = "wins", "wins-wounded", "loses-wounding", "loses"
LORD = {
    "cult": "Last Gate",
    "lord": "yes",
    "rank": 6,
    "primary": "Sword, Spear",
    "secondary": "Command, Spotting, Marching",
}
PRIEST = {"cult": "Washed Hands", "priest": "yes", "pow": 4, "rank": 4, "primary": "Healing, Herb Lore"}


def fighters(*fields):
    return {n: Fighter(n, GAME.character(f"F{n}", **own)) for n, own in enumerate(fields, 1)}


def resolve(who, faces=(), game=GAME, **declared):
    dice = TypedDice(faces)
    step = game.resolve(Conflict(**{"attacker": 1, "defender": 2, **declared}), who, dice)
    assert dice.left == 0
    return step


def effects(step):
    return {(effect.who, effect.track): effect.amount for effect in step.result.effects}


@pytest.mark.parametrize(
    ("narrow", "margin", "by_face"),
    [
        ("nested", 1, [L, WW, WW, W, W, W]),
        ("nested", -1, [W, LW, LW, L, L, L]),
        ("separate", 1, [L, WW, WW, WW, W, W]),
        ("separate", -1, [W, LW, LW, LW, L, L]),
        ("nested", 0, [W, W, WW, LW, L, L]),
        ("separate", 0, [W, W, WW, LW, L, L]),
        ("nested", 2, [W]),
        ("nested", -2, [L]),
    ],
)
def test_every_cell_of_the_margin_table(narrow, margin, by_face):
    game, who = build_game("glorantha", {"narrow": narrow}), fighters({"phs": 4}, {"phs": 2})
    stance = Stance(tactics=margin - 2)
    wounds = {W: {2: 4}, WW: {1: 2, 2: 4}, LW: {1: 2, 2: 4}, L: {1: 2}}
    for face, outcome in enumerate(by_face, 1):
        step = resolve(who, [face] * (abs(margin) < 2), game, first=stance)
        assert step.result.outcome == outcome
        assert effects(step) == {(victim, "damage"): depth for victim, depth in wounds[outcome].items()}
        assert [victim for victim, _ in step.result.conditions] == [2 if outcome in (W, WW) else 1]
    chances = game.chances(Conflict(attacker=1, defender=2, first=stance), who)
    assert chances == {outcome: F(by_face.count(outcome), len(by_face)) for outcome in (W, WW, LW, L)}


def test_the_working_is_spelled_out():
    who = fighters({"phs": 4, "primary": "Spear"}, {"dex": 4, "secondary": "Bow"})
    who[1] = replace(who[1], conditions=(Condition("high ground", modifier=1),))
    sides = resolve(who, second=Stance(tactics=-1)).result.sides
    assert [side.working for side in sides] == [
        "Phs 4 + Spear 3 + high ground 1 = 8",
        "Dex 4 + Bow 2 − tactics 1 = 5",
    ]


def test_strength_deepens_wounds_but_not_prowess_or_resilience():
    who = fighters({"race": "Dwarf", "phs": 3, "con": 4}, {"phs": 3})
    assert effects(resolve(who, [1])) == {(2, "damage"): 5}
    assert who[1].sheet.resilience == 7
    feat = resolve(who, mode="task", defender=None, difficulty=4, first=Stance(stat="strength"))
    assert (feat.result.outcome, feat.result.sides[0].working) == (W, "Strength 5 + Brawling 1 = 6")


def test_gangs_con_contests_and_other_skills():
    gang = fighters({"phs": 2}, {"phs": 4, "rank": 6, "primary": "Axe"}, {"phs": 4}, {}, {}, {})
    step = resolve(gang, first=Stance(helpers=(3, 4, 5, 6), wounded=5))
    assert step.result.sides[0].working == "Phs 4 + Brawling 1 + helpers 3 = 8"
    assert effects(step) == {(5, "damage"): 4}
    assert resolve(fighters({"phs": 2, "con": 4}, {"phs": 4, "con": 2}), mode="con").result.outcome == W
    step = resolve(
        fighters({"dex": 4}, {}), [2], mode="contest", first=Stance("Sneaking"), second=Stance("Spotting")
    )
    assert (step.result.outcome, effects(step), step.result.conditions) == (W, {}, ())


@pytest.mark.parametrize(("power", "faces", "outcome"), [(4, [], W), (2, [], L), (3, [3], W), (3, [4], L)])
@pytest.mark.parametrize("mode", ["spell", "spirit"])
def test_pow_against_pow(mode, power, faces, outcome):
    who = fighters({"pow": power}, {"pow": 4})
    who[2] = replace(who[2], tracks={"pow": 1})
    step = resolve(who, faces, mode=mode)
    assert step.result.outcome == outcome
    assert effects(step) == ({(2 if outcome == W else 1, "pow"): 1} if mode == "spirit" else {})


def test_spirit_combat_to_the_end_and_the_power_raise():
    who = fighters({"pow": 3}, {"pow": 3})
    declared = Conflict(attacker=1, defender=2, mode="spirit", length="escape")
    # The first round is even and sets the trend. The loser then has two tries at 4+ before Pow 0.
    expected = {"destroys": F(1, 8), "routs": F(3, 8), "escapes": F(3, 8), "destroyed": F(1, 8)}
    assert GAME.chances(declared, who) == expected
    assert enumerate_rule(lambda dice: GAME.resolve(declared, who, dice).result.outcome) == expected
    step = resolve(who, [1, 3, 3], mode="spirit", length="escape")
    assert effects(step) == {(2, "pow"): 3} and step.then == Conflict(attacker=1, mode="raise")
    assert effects(resolve(who, [4], mode="raise", defender=None)) == {(1, "stat:pow"): 1}
    assert effects(resolve(who, [3], mode="raise", defender=None)) == {}
    assert effects(resolve(fighters({"pow": 5}), mode="raise", defender=None)) == {}


def test_rune_spells_are_spent_and_only_reusable_ones_return():
    who = fighters({**PRIEST, "spells": "Fever Jar, Deep Pot"}, {})
    spent = {
        track: n
        for spell in ("Fever Jar", "Deep Pot")
        for (_, track), n in effects(resolve(who, mode="spell", spell=spell)).items()
    }
    tired = replace(who[1], tracks={**spent, "pow": 1, "damage": 2})
    assert magic.ready_spells(tired) == []
    assert {effect.track for effect in GAME.sheets.recovery([tired])} == {"spent:Fever Jar", "pow"}
    assert "too little" in magic.sacrifice_warning(who[1].sheet, 1)


def test_credit_tables():
    assert [constants.battle_credits(n) for n in range(2, 16)] == [
        0,
        0,
        1,
        3,
        6,
        10,
        15,
        21,
        28,
        36,
        45,
        55,
        66,
        78,
    ]
    assert [constants.rune_credits(n) for n in range(1, 14)] == [
        0,
        0,
        1,
        3,
        6,
        10,
        15,
        21,
        28,
        36,
        45,
        55,
        66,
    ]
    assert [constants.rune_credits(*args) for args in ((1, 4, 2), (2, 4, 2), (3, 2, 4), (5, 3, 4))] == [
        0,
        2,
        0,
        5,
    ]
    terms = [(True, False), (False, False), (True, True), (False, True)]
    prices = [
        [magic.rune_price(KnownSpell("x", points=n, reusable=r, traded=t)) for r, t in terms]
        for n in range(1, 5)
    ]
    assert prices == [[1, 2, 2, 3], [2, 3, 3, 4], [5, 7, 7, 9], [9, 12, 12, 15]]
    assert [constants.minimum_age(rank) for rank in (1, 3, 4, 6)] == [20, 20, 25, 35]


def test_skill_levels_and_the_priests_dex_cap():
    sheet = GAME.character("A", rank=5, dex=2, primary="Bow", secondary="Sword", tertiary="Haggling")
    assert [(skills.level(sheet, s), skills.percentage(sheet, s)) for s in sheet.skills] == [
        (5, 90),
        (4, 75),
        (2, 40),
    ]
    assert [skills.level(replace(sheet, priest=True), s) for s in sheet.skills] == [2, 4, 2]
    assert skills.level(replace(sheet, priest=True, lord=True), sheet.skills[0]) == 5
    child = GAME.character("A", rank=1, secondary="Sword", tertiary="Haggling")
    assert [skills.level(child, s) for s in child.skills] == [0, 1]


def test_races_and_their_prices():
    assert len(GAME.content.all(Race)) == 25
    assert GAME.content.find(Race, "dark troll").ranges["phs"] == (3, 5)
    assert GAME.content.find(Race, "HUMAN").name == "Human: normal"
    prices = {"Centaur": 1, "Broo": -5, "Pixie": 0, "Cave Troll": -7, "Windchild": -1, "Dwarf": 1}
    assert {name: GAME.content.find(Race, name).cost for name in prices} == prices


def with_traits(*traits, **fields):
    return replace(GAME.character("A", **fields), traits=tuple(traits))


def with_spell(spell, **fields):
    return replace(GAME.character("A", **fields), spells=(spell,))


GEAS, GIFT = Trait(name="Geas", kind="geas"), Trait(name="Gift", kind="gift")
BREAKERS = {
    "1 point overspent": GAME.character("A", pc="yes", phs=4, con=4, prc=4),
    "Dex 6 is two above a Duck's range": GAME.character("A", race="Duck", dex=6),
    "already the one stat": GAME.character("A", phs=5, con=1),
    "Phs 0 is below 1": GAME.character("A", race="Duck", phs=0),
    "4 optional virtues and flaws": with_traits(*[TakenTrait(Trait(name="Knack"))] * 4),
    "priced 4": with_traits(TakenTrait(Trait(name="Knack", cost=4))),
    "only the chaotic": with_traits(
        TakenTrait(Trait(name="F", kind="feature"), Trait(name="B", kind="bad-feature"))
    ),
    "needs a cult that has gifts": with_traits(TakenTrait(GIFT, GEAS)),
    "yet to pick the geas": with_traits(TakenTrait(GIFT), cult="Last Gate"),
    "3 primary skills": GAME.character("A", primary="Sword, Axe, Bow"),
    "7 secondary skills": GAME.character("A", secondary="Sword, Axe, Bow, Mace, Staff, Sling, Dagger"),
    "listed twice": GAME.character("A", primary="Sword", secondary="Sword"),
    "pass Rank 6": GAME.character("A", rank=7),
    "runepriest needs Pow 4": GAME.character("A", **{**PRIEST, "pow": 3}),
    "runepriest needs Herb Lore 75%": GAME.character("A", **{**PRIEST, "primary": "Healing"}),
    "runelord needs Pow 3": GAME.character("A", **LORD, pow=2),
    "runelord needs Command 90% (has 75%)": GAME.character("A", **{**LORD, "rank": 5}),
    "costs 3,001sh": with_spell(KnownSpell("S", price=3_001)),
    "costs 3 credits, and there are 1": with_spell(KnownSpell("S", points=1, traded=True)),
    "reusable only for a priest": with_spell(
        KnownSpell("Fever Jar", points=1, reusable=True), cult="Washed Hands"
    ),
    "one-use only": with_spell(KnownSpell("Deep Pot", points=1, reusable=True), **PRIEST),
    "must be traded": with_spell(KnownSpell("Other", points=1), **PRIEST),
    "Age 24 is under the 25": GAME.character("A", pc="yes", rank=4, age=24),
}


@pytest.mark.parametrize("fault", BREAKERS)
def test_each_rule_alone_is_caught(fault):
    [found] = GAME.faults(BREAKERS[fault])
    assert fault in found


@pytest.mark.parametrize(
    "sheet",
    [
        GAME.character("A", pc="yes", phs=5),
        GAME.character("A", phs=4, con=4, prc=4, dex=4, cha=4, rank=6, age=3),
        GAME.character("A", **{**LORD, "rank": 9}),
        GAME.character("A", primary="Sword, Axe, Bow", traits="Second Calling"),
        with_traits(*[TakenTrait(GIFT, GEAS)] * 3, cult="Last Gate"),
        GAME.character("A", spirit="yes", pow=12),
        GAME.sheets.advanced(GAME.sheets.advanced(GAME.character("A", pc="yes", phs=5), "rank", 2), "phs", 1),
    ],
)
def test_legal_characters(sheet):
    assert GAME.faults(sheet) == []


def test_pairing():
    assert pairing.paired_off([], [1, 2], [7, 8, 9]) == ((1, 7), (2, 8), (1, 9))
    declared = pairing.conflicts([(1, 7), (2, 8), (1, 9), (3, 8)])
    assert [(c.attacker, c.first.helpers, c.defender, c.second.helpers) for c in declared] == [
        (1, (), 7, (9,)),
        (2, (3,), 8, ()),
    ]
    assert pairing.toggled([(1, 7), (2, 8)], (1, 8)) == ((2, 8), (1, 8))


def test_forecast_and_opponent():
    who = fighters({"phs": 4}, {})
    assert simulate(GAME, list(who.values()), [True, False]).party == pytest.approx(5 / 6, abs=0.015)
    assert GAME.conflict.opponent(fighters({"phs": 4, "primary": "Sword"})[1], 0.6, Randomness(1))[1] == 0.5
