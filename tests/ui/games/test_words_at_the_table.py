"""What a GM types in the damage box, and on a hero's sheet, is carried out as it was meant."""

import re

import pytest
from PySide6.QtCore import Qt

from gmrules.dice import TypedDice
from gmscreen.actions import deeds, exchanges, npcs, rests, saves
from tests.helpers import add, damage, log_text
from tests.ui.driving import dialog_of, fill, panel, press, write
from tests.ui.games.test_at_the_table import IMP, ODO, OGRE, WREN, start  # noqa: F401
from tests.ui.games.test_fifth_wind_counts import begin, left, tell  # noqa: F401
from tests.ui.games.test_fifth_wind_spells import attack, held


def test_what_is_done_secretly_reaches_only_the_doers_player(begin):  # noqa: F811
    _, campaign, _ = begin()
    heroes = add(campaign, "Kit", pc="yes", player="Sam"), add(campaign, "Pia", pc="yes", player="Jo")
    tell("Kit secretly gets a black seal", "Ogre secretly gets a key", "Pia is secretly cursed", "Pia 2")
    sam, jo = (log_text(campaign, campaign.characters[who].player) for who in heroes)
    assert "black seal" in sam and not any(word in jo for word in ("seal", "key", "cursed"))
    assert "key" not in sam and "cursed" not in sam and "Pia takes 2" in sam


@pytest.mark.parametrize(("hurt", "left_after"), [(0, 29), (11, 29), (20, 20)])
def test_a_lowered_most_takes_only_what_is_over_it(begin, hurt, left_after):  # noqa: F811
    _, campaign, _ = begin()
    tell(*[f"Wren {hurt}"] * bool(hurt), "Wren max hp -11")
    assert campaign.game.wording.health_words(campaign.characters[WREN]) == f"HP {left_after}/29"
    tell("Wren max hp +11")
    assert campaign.game.wording.health_words(campaign.characters[WREN]) == f"HP {left_after}/40"


def test_a_lowered_most_is_a_condition_that_a_rest_ends(begin):  # noqa: F811
    _, campaign, _ = begin()
    tell("Wren 11", "Wren max hp -11", "Wren max hp -4")
    assert held(campaign, WREN) == ["drained by 15 HP"] and "Advancement" not in log_text(campaign, "players")
    rests.rest(campaign)
    assert campaign.game.wording.health_words(campaign.characters[WREN]) == "HP 40/40"
    assert not held(campaign, WREN)


def test_a_wizard_starts_from_a_cantrip_and_a_fighter_from_a_sword(begin):  # noqa: F811
    _, campaign, _ = begin()
    wizard = add(campaign, "Ysa", pc="yes", gear="Dagger", spells="Scorching ray, Fire bolt")
    fighter = add(campaign, "Bo", pc="yes", gear="Longsword", spells="Fire bolt")
    described = (campaign.game.wording.describe(campaign.characters[who]) for who in (wizard, fighter))
    assert [dict(one.derived)["Weapon"].split(" (")[0] for one in described] == ["Fire bolt", "Longsword"]


def test_the_healed_are_prone_until_their_turn(begin):  # noqa: F811
    _, campaign, _ = begin()
    tell("Odo 40", "Odo 1", "Odo heal 6")
    assert held(campaign, ODO) == ["still prone"]
    assert "Odo regains 6 HP (6 left).\nOdo is still prone." in log_text(campaign, "players")
    press("Ctrl+T")
    assert held(campaign, ODO) == []


def test_everyday_words_rage_stand_and_flee(begin):  # noqa: F811
    _, campaign, _ = begin(**{"class": "Barbarian"})
    tell("Wren rages", "Odo prone", "Odo stands", "Imp flees down the drain")
    assert (left(campaign, WREN)["Rage"], held(campaign, WREN), held(campaign, ODO)) == (1, ["raging"], [])
    assert campaign.game.sheets.state(campaign.characters[IMP]) == "fled"


@pytest.mark.parametrize(
    ("foe", "hurt"), [({}, 2 + 4), ({"resists": "necrotic"}, 2 + 2), ({"immune": "necrotic"}, 2)]
)
def test_a_hex_is_necrotic_and_takes_a_pact_slot(begin, foe, hurt):  # noqa: F811
    _, campaign, _ = begin(foe, level=3, gear="Club (d4, +5 to hit)", spells="Hex", **{"class": "Warlock"})
    tell("Wren casts hex on Ogre", "Wren slot 2")
    attack(campaign, WREN, OGRE, [15, 2, 4])
    assert (damage(campaign, OGRE), left(campaign, WREN)["Pact slot"]) == (hurt, 0)


def test_a_blow_that_its_target_is_immune_to_says_so(begin):  # noqa: F811
    _, campaign, _ = begin({"immune": "bludgeoning"}, gear="Club (d4, +5 to hit, bludgeoning)")
    attack(campaign, WREN, OGRE, [15, 3])
    assert log_text(campaign, "players").endswith("hits Ogre, and does no harm.")


@pytest.mark.parametrize("weapons", ["Axe +5 (1d12+3), javelin +5 (1d6+3). Reckless Attack. ", ""])
def test_a_sheet_in_sentences_keeps_each_in_its_place(new_campaign, weapons):
    campaign = new_campaign("fifth-wind")
    line = (
        f"Cor, a tiefling warlock 3 played by Al: AC 13, HP 21. {weapons}"
        "Resistance: fire. Spell save DC 13. Spells: hex, shatter. 20 gp"
    )
    [cor] = npcs.generate(campaign, npcs.read(campaign, line))
    assert cor.sheet.words == {"class": "Warlock", "resists": "fire", "spells": "hex, shatter"}
    assert cor.track("money") == 20 and "Spell save DC 13" in cor.sheet.notes
    assert not any("1 attack" in one for one in cor.sheet.lists.get("gear", ()))


def test_a_hero_who_is_made_up_has_the_class_that_was_asked_for(new_campaign):
    campaign = new_campaign("fifth-wind")
    [cor] = npcs.generate(campaign, npcs.read(campaign, "Cor, a warlock played by Al"))
    assert cor.sheet.words["class"] == "Warlock"


def test_a_hex_moves_for_no_slot(begin):  # noqa: F811
    _, campaign, _ = begin(level=3, spells="Hex", **{"class": "Warlock"})
    tell("Wren casts hex on Ogre", "Wren moves hex to Imp")
    assert (held(campaign, IMP), left(campaign, WREN)["Pact slot"]) == (["hexed"], 1)


def test_a_subclass_in_brackets_is_not_the_class(new_campaign):
    campaign = new_campaign("fifth-wind")
    line = "Isolde, played by Jo, Half-Elf Warlock 3 (Fiend), AC 13, HP 21"
    assert npcs.generate(campaign, npcs.read(campaign, line))[0].sheet.words["class"] == "Warlock"


@pytest.mark.parametrize(
    ("calling", "level", "dice"), [("Warlock", 1, "3d6"), ("Warlock", 3, "4d6"), ("Wizard", 3, "3d6")]
)
def test_a_warlock_casts_at_the_level_of_a_pact_slot(new_campaign, calling, level, dice):
    campaign = new_campaign("fifth-wind")
    who = add(campaign, "Cor", pc="yes", level=level, spells="Burning hands", **{"class": calling})
    [power] = campaign.game.conflict.powers_of(campaign.characters[who])
    assert power.damage == f"{dice} fire, half"


@pytest.mark.parametrize("words", ["hands tied", "gets dazed, prone", "gives advantage", "drops prone"])
def test_a_condition_that_starts_like_a_deed_is_none(guard, words):
    assert deeds.deed_in(guard, words) is None


def test_every_skill_has_a_key_in_the_list_of_checks(begin):  # noqa: F811
    window, _, _ = begin()
    press("Ctrl+M")
    rolls = dialog_of(window).what
    items = map(rolls.item, range(rolls.count()))
    keyless = {one.text() for one in items if not one.data(Qt.ItemDataRole.AccessibleDescriptionRole)}
    abilities = "Strength Dexterity Constitution Intelligence Wisdom Charisma"
    assert keyless <= {f"Check: {name}" for name in abilities.split()}


def test_what_a_check_might_notice_is_kept_from_the_players(begin):  # noqa: F811
    window, campaign, _ = begin()
    for reason in ("a pit by the well, Perception DC 15", "the hidden wire", "the floor gives way"):
        press("Ctrl+M")
        dialog = dialog_of(window)
        fill(dialog.reason, reason.partition(", ")[0])
        if "Perception" in reason:
            dialog.what.setCurrentItem(dialog.what.findItems("Perception", Qt.MatchFlag.MatchEndsWith)[0])
            dialog.adjustment.setValue(15)
        press("Return")
    told = log_text(campaign, "players")
    assert "The floor gives way." in told and "pit" not in told and "wire" not in told
    assert "A pit by the well." in log_text(campaign)


def test_capitals_in_a_row_pick_several_to_roll(begin):  # noqa: F811
    window, _, _ = begin()
    press("Ctrl+M")
    dialog = dialog_of(window)
    press("Shift+B", "Shift+C")
    assert sorted(index.row() for index in dialog.who.selectedIndexes()) == [1, 2]


def test_a_total_typed_straight_after_a_drop_down_keeps_its_sign(begin):  # noqa: F811
    _, _, combat = begin()
    combat.exchange.defender.setFocus()
    write("=17")
    assert combat.exchange.dice.text() == "=17"


def test_a_save_against_what_they_already_had_is_never_called_for(begin):  # noqa: F811
    _, campaign, _ = begin()
    [wolf] = npcs.generate(campaign, npcs.read(campaign, "wolf"))
    tell("Wren prone")
    bite = campaign.game.declare(wolf, campaign.characters[WREN])
    exchanges.play(campaign, bite, TypedDice([18, 18, 1, 1]))
    tell("Wren stands up")
    assert damage(campaign, WREN) == 4 and not saves.checks_called_for(campaign)


def test_second_wind_needs_no_for_and_a_flight_may_follow_a_deed(begin):  # noqa: F811
    _, campaign, _ = begin(**{"class": "Fighter"})
    tell("Wren 10", "Wren uses second wind 8", "Ogre dives into the drain and flees")
    assert damage(campaign, WREN) == 2 and campaign.game.sheets.state(campaign.characters[OGRE]) == "fled"


def test_the_tray_takes_a_called_total(launch, new_file):
    window = launch(new_file("dawn-guard"))
    tray = panel(window, "dice")
    for called in ("5", "11"):
        tray.real_dice.setText(called)
        fill(tray.expression, "2d6+1")
        press("Return")
    assert re.findall(r"(?m)^(\d+): 2d6", log_text(window.campaign)) == ["6", "12"]


def test_players_are_not_told_that_what_they_get_is_cursed(begin):  # noqa: F811
    _, campaign, _ = begin()
    tell("Wren gets a cursed brass compass worth 50 gp")
    told = log_text(campaign, "players")
    assert "a brass compass" in told and "cursed" not in told and "cursed" in log_text(campaign)


def test_a_sneak_attack_goes_by_level_and_a_natural_20_needs_no_blessing(begin):  # noqa: F811
    _, campaign, _ = begin(level=5, gear="Club (d4, +5 to hit)")
    tell("Wren blessed")
    blow = campaign.game.declare(
        campaign.characters[WREN], campaign.characters[OGRE], ask="rider=sneak attack"
    )
    exchanges.play(campaign, blow, TypedDice([20, 1, 1, 2, 2, 2, 2, 2, 2]))  # 2d4, and twice 3d6
    assert damage(campaign, OGRE) == 14


def test_a_reason_loses_the_ability_that_follows_its_dc(begin):  # noqa: F811
    _, campaign, _ = begin()
    save = campaign.game.conflict.checks(campaign.characters[WREN])["Save: DEX"]
    assert saves.read_reason(campaign, save, "a quake, DC 15 DEX, 2d6 bludgeoning, half").words == "a quake"
