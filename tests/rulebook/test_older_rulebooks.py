"""An older rulebook plays as it did, and an unedited copy of a shipped one is brought up to date."""

import tomllib

import pytest

from gmrules.rulebook.reader import FORMAT
from gmscreen.actions import campaign_settings
from gmscreen.actions.new_campaign import create, shipped_rulebook
from gmscreen.actions.shipped_rulebooks import bring_up_to_date
from gmscreen.model.opening import open_campaign
from gmscreen.paths import resource
from tests.helpers import add, fight, log_text

OLD = """format = 1
id = "old"
title = "Old"
[[moves]]
name = "Poke"
against = true
dice.roll = "d6"
outcomes = [{ id = "done", says = "{a} pokes {b} for {roll}." }]
"""


@pytest.mark.parametrize(("number", "said"), [(1, "for {roll}."), (2, "for 4.")])
def test_a_sentence_is_filled_in_as_its_format_did(tmp_path, number, said):
    create(tmp_path / "a.gmscreen", "", rulebook=OLD.replace("format = 1", f"format = {number}"))
    with open_campaign(tmp_path / "a.gmscreen") as campaign:
        fight(campaign, add(campaign, "Ann"), add(campaign, "Bo"), *[4][: number - 1])
        assert f"Ann pokes Bo {said}" in log_text(campaign)


def test_every_shipped_rulebook_is_of_the_newest_format():
    texts = [path.read_text(encoding="utf-8") for path in resource("rulebooks").glob("*.toml")]
    assert {tomllib.loads(text)["format"] for text in texts} == {FORMAT}


@pytest.fixture
def released(tmp_path):
    text = (
        shipped_rulebook("rules-free")
        .replace("format = 2", "format = 1")
        .replace("\nformulas_on_sheets = true", "")
    )
    create(tmp_path / "a.gmscreen", "", rulebook=text)
    with open_campaign(tmp_path / "a.gmscreen") as campaign:
        yield campaign


def test_an_unedited_copy_becomes_todays_and_the_history_stays(released):
    who = add(released, "Ann", notes="Kept", possessions="rope")
    before, labels = released.characters[who], released.history.labels()
    assert "today's" in bring_up_to_date(released)
    assert released.settings.rulebook == shipped_rulebook("rules-free")
    assert (released.characters[who], released.history.labels()) == (before, labels)
    assert bring_up_to_date(released) == ""


def test_an_edited_copy_is_left_alone_and_told(released):
    campaign_settings.set_rulebook(released, edited := released.settings.rulebook + "# mine\n")
    released.was_upgraded = True
    assert "was edited" in bring_up_to_date(released) and released.settings.rulebook == edited
