"""A secret name stays secret whatever shares a word with it, and a shared word grants no knowledge."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmrules.dice import SeededDice
from gmscreen.actions import characters, handouts, log, players, possessions, presence
from gmscreen.actions.book import pages
from gmscreen.model.book_records import Target
from gmscreen.model.records import EVERYONE, GM_ONLY
from gmscreen.visibility import reports
from gmscreen.visibility.disguises import Disguises, masks_in_words
from gmscreen.visibility.gate import view_for
from tests.helpers import add, log_text

ANN = 1


@pytest.fixture
def town(guard):
    add(guard, "Mara", pc="yes", player="Ann")
    add(guard, "Ossuveth Kray", alias="the wet coat")
    return guard


def read(campaign, text):
    return view_for(campaign, ANN).line(log.note(campaign, text)).story


def met(campaign):
    return [card.name for card in view_for(campaign, ANN).cards()]


def test_only_a_whole_name_or_a_link_makes_someone_met(town):
    add(town, "High Lector Geteli")
    add(town, "Wenna Grist")
    add(town, "Dread Thing", kind="strange")
    log.note(town, "High ceilings echo. Wenna? No: something else, or Kray.")
    assert met(town) == []
    log.note(town, "High Lector Geteli greets [[Wenna Grist|her]].")
    assert met(town) == ["High Lector Geteli", "Wenna Grist"]


@pytest.mark.parametrize("namesake", ["Tom Kray", "Kray Tower guard", "Kray"])
def test_a_namesake_unmasks_nobody(town, namesake):
    who = add(town, namesake)
    assert read(town, "Kray is the killer") == "The wet coat is the killer"
    assert view_for(town, ANN).name(who) == namesake
    assert namesake in masks_in_words(Disguises(town), "Kray is the killer")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ask the Krays.", "Ask the wet coat."),
        ("In Ossuveths lair", "In the wet coat lair"),
        ("so kray waits", "so the wet coat waits"),
        ("See <https://example.org/kray>", "See (a link)"),
        ("See https://example.org/mill", "See https://example.org/mill"),
    ],
)
def test_other_forms_are_masked(town, typed, shown):
    assert read(town, typed) == shown


def test_a_name_in_lower_case_and_a_pages_aliases_are_secret(town):
    add(town, "black ulph", alias="a shape")
    pages.change(town, Target("character", 2), aliases=("The Drowned King", "wet coat"))
    assert (
        read(town, "So Ulph, Black, a black cat, the drowned king")
        == "So a shape, a shape, a black cat, the wet coat"
    )


def test_a_role_is_masked_before_it_loses_its_capitals(runes):
    add(runes, "Ann", pc="yes", race="duck", role="Servant of Stone")
    add(runes, "Old Stone", alias="the guest")
    assert view_for(runes, ANN).sheets()[0].description.summary.startswith("Duck Servant of the guest")


def test_no_links_target_or_comment_reaches_a_player(town):
    link = "[[Xyzzy page|door]]"
    log.roll_dice(town, f"d1 # {link}", SeededDice(1))
    possessions.give(town, None, 1, f"{link} key")
    handouts.give(town, handouts.add(town, "Map", text=f"A {link}. %%Xyzzy%% <!-- Xyzzy -->").id, EVERYONE)
    view = view_for(town, ANN)
    everything = f"{log_text(town, ANN)} {view.papers()} {view.sheets()}"
    assert "Xyzzy" not in everything and everything.count("door") == 4


@pytest.mark.parametrize("opening", ["%%", "%% ", "<!--", "<!-- <!--"])
def test_a_comment_that_is_never_closed_runs_to_the_end(town, opening):
    log.note(town, f"A door. {opening}Xyzzy\n\nPlugh")
    handouts.give(town, handouts.add(town, "Map", text=f"A door.\n{opening}Xyzzy\n\nPlugh").id, EVERYONE)
    everything = f"{log_text(town, ANN)} {view_for(town, ANN).papers()}"
    assert everything.count("A door.") == 2 and "Xyzzy" not in everything and "Plugh" not in everything


def test_a_remainder_of_percentile_dice_opens_no_comment(town):
    log.note(town, "Roll d%%10 for the door.")
    assert "Roll d%%10 for the door." in log_text(town, ANN)


def test_a_scene_with_the_only_player_is_not_for_later_ones(guard):
    add(guard, "Bob", pc="yes")
    presence.start_scene(guard, "Cellar", (1,))
    add(guard, "Ann", pc="yes")
    log.note(guard, "A trapdoor.")
    assert (log_text(guard, 2), guard.settings.present) == ("", (1,))


def test_a_secret_gift_or_theft_is_not_on_the_sheet(town):
    characters.set_fields(town, 1, {"money": "15", "possessions": "rope"})
    possessions.give(town, None, 1, "tracking bug", GM_ONLY)
    possessions.give(town, 1, None, "5 pounds", GM_ONLY)
    for [sheet] in (view_for(town, ANN).sheets(), reports.report_for(town, ANN).characters):
        assert sheet.description.sections[-1].rows == (("Has", "rope"), ("Purse", "15 pounds"))


def test_a_character_keeps_its_things_when_it_changes_hands(town):
    add(town, "Borin", pc="yes", player="Ben")
    possessions.give(town, None, 1, "rope", (ANN,))
    players.assign(town, 1, "Ben")
    assert "rope" in str(view_for(town, 2).sheets([1]))


SHARED = st.sampled_from(["High", "Tower", "Will", "Stone", "Tom"])
CASES = st.sampled_from([str.lower, str.upper, str.title])


@settings(max_examples=40)
@given(SHARED, SHARED, CASES, CASES, st.sampled_from(["", "s", "'s", "’s"]))
def test_names_that_share_words_with_each_other_and_with_prose(
    new_campaign, first, other, stored, typed, ending
):
    campaign = new_campaign("dawn-guard")
    add(campaign, "Mara", pc="yes")
    add(campaign, stored(f"{first} Zhurg"), alias="a shape")
    add(campaign, f"{other} Zhurg Junior")
    add(campaign, f"{other} Bystander")
    log.note(campaign, f"{other} walls. {first} walls. Then {typed('Zhurg' + ending)} waits.")
    told = log_text(campaign, ANN)
    assert "zhurg" not in told.lower() and first not in told
    assert met(campaign) == []
