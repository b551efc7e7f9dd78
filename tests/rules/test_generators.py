import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmrules import UserError
from gmrules.dawn_guard.content import Role, Thing
from gmrules.generation import PERSONAL, Randomness, Request
from gmrules.glorantha import content as kinds
from gmrules.glorantha.content import Cult, Profession, Race
from gmrules.text import short_name
from gmscreen.model.game_setup import build_game

RUNES, GUARD = build_game("glorantha"), build_game("dawn-guard")


@pytest.mark.parametrize("race", RUNES.content.all(Race), ids=lambda race: race.id)
def test_every_race_and_rank_is_legal(race):
    for seed in range(6):
        for rank, pc in [*((rank, False) for rank in range(1, 13)), *((rank, True) for rank in range(1, 9))]:
            sheet = RUNES.generator.generate(
                Request.of(race=race.name, rank=str(rank or ""))._replace(pc=pc), Randomness(seed)
            )
            assert RUNES.faults(sheet) == []
            assert (sheet.race, sheet.rank, sheet.pc) == (race, rank, pc)
            # Checked apart from the checker, too.
            outside = [
                max(low - sheet.stats[stat], sheet.stats[stat] - high, 0)
                for stat, (low, high) in race.ranges.items()
            ]
            traits = sum(
                t.cost if t.kind in ("virtue", "gift", "feature") else -t.cost for t in sheet.all_traits
            )
            assert sum(outside) <= 1 and (rank <= 6 or sheet.priest or sheet.lord)
            assert (
                not pc
                or sum(sheet.stats.values()) + race.virtue_cost - sum(race.flaws.values()) + traits <= 23
            )


@given(
    st.sampled_from(RUNES.content.all(Profession)),
    st.sampled_from(RUNES.content.all(Cult)),
    st.integers(1, 9),
    st.integers(0, 10**6),
)
def test_skills_suit_the_profession_and_spells_the_cult(profession, cult, rank, seed):
    sheet = RUNES.generator.generate(
        Request.of(role=profession.name, cult=cult.name, rank=str(rank or "")), Randomness(seed)
    )
    assert RUNES.faults(sheet) == []
    assert {skill.name for skill in sheet.skills} <= {
        *profession.skills,
        *cult.lord_skills,
        *cult.priest_skills,
    }
    assert {spell.name for spell in sheet.spells} <= {
        *cult.free_spells,
        *cult.prices,
        *cult.reusable,
        *cult.one_use,
    }


@settings(max_examples=300)
@given(st.sampled_from(["", "minion", "creature", "strange", "pc"]), st.integers(0, 10**6))
def test_dawn_guard_characters_are_legal(kind, seed):
    sheet = GUARD.generator.generate(
        Request(pc=True) if kind == "pc" else Request(kind=kind), Randomness(seed)
    )
    assert GUARD.faults(sheet) == [] and sheet.health > 0
    assert sheet.points == 13 or kind in ("creature", "strange")


@pytest.mark.parametrize("game", [RUNES, GUARD], ids=lambda game: game.id)
def test_two_hundred_npcs_do_not_repeat_and_a_seed_does(game):
    chance = Randomness(1)
    made = [game.generator.generate(Request(), chance) for _ in range(200)]
    assert len({sheet.name for sheet in made}) == 200
    assert all(len({getattr(sheet, field) for sheet in made} - {""}) >= 120 for field in PERSONAL)
    assert game.generator.generate(Request(), Randomness(1)) == made[0]


@given(st.sampled_from([RUNES, GUARD]), st.data(), st.booleans(), st.integers(0, 10**6))
def test_locked_fields_stay(game, data, pc, seed):
    locked = data.draw(st.sets(st.sampled_from(sorted(game.generator.locks()))))
    old = game.generator.generate(Request(pc=pc), Randomness(seed))
    new = game.generator.generate(Request(pc=pc), Randomness(seed + 1), old, locked)
    assert game.faults(new) == []
    for field in locked:
        assert getattr(new, field.replace("magic", "spells")) == getattr(
            old, field.replace("magic", "spells")
        )


def test_random_player_characters_avoid_unsuitable_races():
    game = build_game(
        "glorantha", unsuitable=[race.id for race in RUNES.content.all(Race) if race.name != "Duck"]
    )
    assert {game.generator.generate(Request(pc=True), Randomness(seed)).race.name for seed in range(20)} == {
        "Duck"
    }


@pytest.mark.parametrize(
    ("game", "asked", "reason"),
    [
        (RUNES, Request.of(race="Mistress", rank="20")._replace(pc=True), "overspent"),
        (RUNES, Request.of(rank="0"), "Rank must be"),
        (RUNES, Request.of(race="troll"), "more than one race"),
        (RUNES, Request.of(race="Dukc"), "Did you mean “Duck”"),
        (GUARD, Request.of(race="Duck"), "no races"),
    ],
)
def test_an_impossible_request_gets_a_reason(game, asked, reason):
    with pytest.raises(UserError, match=reason):
        game.generator.generate(asked, Randomness(1))


def test_starter_content_is_enough_and_hangs_together():
    least = {
        Profession: 12,
        Cult: 8,
        kinds.Skill: 40,
        kinds.BattleSpell: 20,
        kinds.RuneSpell: 20,
        kinds.Trait: 30,
    }
    assert all(len(RUNES.content.all(kind)) >= count for kind, count in least.items())
    assert (
        len(GUARD.content.all(Role)) >= 12
        and len({thing.metaphor for thing in GUARD.content.all(Thing)}) >= 20
    )
    for cult in RUNES.content.all(Cult):
        assert len(RUNES.content.several(kinds.Skill, cult.lord_skills)) == 5
        assert all(RUNES.content.get(kinds.BattleSpell, name) for name in (*cult.free_spells, *cult.prices))
        assert all(RUNES.content.get(kinds.RuneSpell, name) for name in (*cult.reusable, *cult.one_use))


def test_a_long_name_keeps_its_number_when_cut():
    assert short_name("Swimmer of the baths 12", 16) == "Swimmer of t… 12"
    assert short_name("Swimmer 12", 16) == "Swimmer 12"
