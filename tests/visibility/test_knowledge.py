"""Who knows which name, and how names are kept from those who don't."""

import pytest
from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Condition
from gmrules.dawn_guard import contest
from gmrules.dice import TypedDice
from gmscreen.actions import characters, corrections, handouts, health, knowledge, log, presence
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.records import EVERYONE, GM_ONLY
from gmscreen.visibility.gate import view_for
from tests.helpers import add, fight, log_text, picture

ANN, BEN = 1, 2


@pytest.fixture
def vorlag(guard):
    add(guard, "Ann", pc="yes")
    add(guard, "Ben", pc="yes")
    return add(guard, "Vorlag", alias="the pedlar")


def rename(campaign, who, name, run=""):
    characters.edit(campaign, who, lambda sheet: replace(sheet, name=name), run=run)


def test_one_player_knows_the_name_and_the_table_does_not(guard, vorlag):
    log.note(guard, "Vorlag waves.")
    knowledge.set_known(guard, vorlag, "named", (ANN,))
    assert log_text(guard, ANN) == "Vorlag waves.\nRevealed: The pedlar is Vorlag. [for you]"
    assert (
        log_text(guard, BEN)
        == log_text(guard, "players")
        == log_text(guard, "present")
        == "The pedlar waves."
    )
    presence.set_present(guard, (ANN,))
    assert log_text(guard, "present").startswith("Vorlag waves.")
    knowledge.set_known(guard, vorlag, "named", EVERYONE)
    assert log_text(guard, ANN).count("Revealed") == log_text(guard, BEN).count("Revealed") == 1


def test_a_reveal_that_is_struck_out_or_taken_back_is_undone(guard, vorlag):
    log.note(guard, "Vorlag waves.")
    knowledge.set_known(guard, vorlag, "named")
    corrections.readdress(guard, [guard.log.last_id()], (BEN,))
    assert ("Vorlag" in log_text(guard, ANN), "Vorlag" in log_text(guard, BEN)) == (False, True)
    knowledge.set_known(guard, vorlag, "met")
    assert log_text(guard, BEN) == "The pedlar waves."
    guard.undo()
    corrections.strike(guard, guard.log.last_id())
    assert log_text(guard, BEN) == "The pedlar waves."


def test_an_old_name_stays_hidden_in_conditions_sums_and_earlier_notes(guard):
    ann = add(guard, "Ann", pc="yes")
    log.note(guard, "Beware of Ossuveth.")
    thing = add(guard, "Ossuveth", alias="the wet coat")
    health.add_condition(guard, ann, Condition.read("cursed by Ossuveth -1", ""))
    fight(guard, ann, thing, 1, 1, 6, 6)
    rename(guard, thing, "Hral")
    told = render(guard, Job("log", ANN), ".txt")[0].decode()
    assert "Ossuveth" not in told and told.count("cursed by the wet coat") == 3


def test_the_names_that_typing_passes_through_are_not_kept(guard, vorlag):
    for name in ("Me", "Mer", "Merrin"):
        rename(guard, vorlag, name, run="typing")
    assert guard.characters[vorlag].former_names == ("Vorlag",)


def test_an_old_name_is_free_for_somebody_else(guard, vorlag):
    log.note(guard, "Vorlag sells.")
    rename(guard, vorlag, "Merrin")
    add(guard, "Vorlag")
    log.note(guard, "Vorlag buys.")
    assert log_text(guard, "players") == "The pedlar sells.\nVorlag buys."


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Ask Li. It is ten li away.", "Ask the clerk. It is ten li away."),
        ("Mr Wen and Mr Pike.", "The clerk and Mr Pike."),
        ("Then Zofia D’Arcy left.", "Then the widow left."),
        ("Arcy's dog barks at D'Arcy.", "The widow's dog barks at the widow."),
        ("The Black Rider is Black.", "The Black Rider is the Black Rider."),
    ],
)
def test_short_accented_and_overlapping_names(guard, typed, read):
    for name, alias in (
        ("Mr Li Wen", "the clerk"),
        ("Žofia D'Arcy", "the widow"),
        ("Tom Black", "the Black Rider"),
    ):
        add(guard, name, alias=alias)
    log.note(guard, typed)
    assert log_text(guard, "players") == read


def test_a_public_name_cannot_carry_a_secret_one(guard):
    add(guard, "Vorlag Black", alias="the pedlar")
    assert view_for(guard, "players").name(add(guard, "Vorlag's dog")) == "the pedlar's dog"


@pytest.mark.parametrize(("known", "shown"), [("met", False), ("named", True), ("open", True)])
def test_a_portrait_comes_with_the_name(guard, known, shown):
    who = add(guard, "Clerk")
    characters.set_portrait(guard, who, guard.pictures.keep(picture()))
    knowledge.set_known(guard, who, known)
    assert bool(view_for(guard, "players").profile(guard.characters[who]).portrait) == shown


def test_the_cast_has_those_met_only_in_talk(guard, vorlag):
    for name in ("Wenna Grist", "Will", "Lurker", "Absent Friend"):
        add(guard, name)
    knowledge.set_known(guard, characters.named(guard, "Lurker").id, "hidden")
    log.note(guard, "Wenna Grist says that Vorlag will come, and Lurker listens.")
    log.note(guard, "Absent Friend plots.", GM_ONLY)
    view = view_for(guard, "players")
    assert [one.name for one in view.cast(view.lines())] == ["Ann", "Ben", "Wenna Grist", "The pedlar"]
    assert [one.name for one in view.cards()] == ["The pedlar", "Wenna Grist"]


def test_showing_a_handout_never_gives_it(guard, vorlag):
    handout = handouts.add(guard, "Map").id
    with pytest.raises(UserError, match="Not everyone present"):
        handouts.show(guard, handout)
    presence.set_present(guard, (ANN,))
    handouts.give_and_show(guard, handout)
    assert guard.handouts[handout].audience == (ANN,) and view_for(guard, "present").showing().title == "Map"
    presence.set_present(guard, EVERYONE)
    assert view_for(guard, "present").showing() is None
    corrections.strike(guard, guard.log.last_id())
    assert guard.handouts[handout].audience == GM_ONLY


def test_a_stat_roll_does_not_show_a_secret_modifier(guard, vorlag):
    health.add_condition(guard, 1, Condition.read("!cursed -2", ""))
    number = contest.stat_for_roll(guard.characters[1], "body")
    log.roll_dice(guard, f"loach {number} # Body", TypedDice([1, 2]), who=1)
    assert log_text(guard, ANN) == "Failure: Ann rolls Body. (dice 1 2)"
    assert "Loach 2 gives 3" in log_text(guard)
