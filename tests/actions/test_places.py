"""A place with people in it."""

import re

import pytest

from gmrules.content import Place
from gmscreen.actions import campaign_settings, npcs
from gmscreen.visibility.gate import view_for
from tests.actions.test_npcs import ask
from tests.helpers import add, dump, log_text


def test_a_place_is_one_step_and_tells_players_nothing(runes):
    add(runes, "Mara", pc="yes")
    before = dump(runes)
    people = ask(runes, "we go into the tavern")
    [page] = runes.pages
    assert page.kind == "place" and all(f"[[{one.name}]]" in page.text for one in people)
    assert "[[Mara]]" in page.text.split("## Rumours")[1] and "1 shilling" in page.text
    assert not (log_text(runes, "players") or view_for(runes, "players").cards())
    runes.undo()
    assert dump(runes) == before


@pytest.mark.parametrize("world", ["dawn-guard", "glorantha", "old-world", "present-day", "space"])
def test_every_sort_is_made_with_people_whom_the_box_knows(new_campaign, world):
    campaign = new_campaign(world if world in ("dawn-guard", "glorantha") else "rules-free")
    if campaign.game.id == "rules-free":
        campaign_settings.set_rule(campaign, "setting", world)
    sorts = campaign.game.content.all(Place)
    for place in sorts:
        assert 3 <= len(ask(campaign, f"a {place.name}")) <= 5
        for someone in place.people:
            [order] = npcs.read(campaign, someone.partition(":")[0])
            assert not (order.unknown or order.place or order.is_creature), someone
    assert len(sorts) >= 20 and not any(re.search("[{}]", page.title + page.text) for page in campaign.pages)
    for words in ("a tavern", "a rough dockside bar", "a village smithy", "a checkpoint"):
        assert npcs.read(campaign, words)[0].place


def test_the_gms_name_mood_and_people_are_kept(runes):
    people = ask(runes, "a rough bar called The Eel with a nervous barmaid")
    [page] = runes.pages
    assert page.title == "The Eel" and "cudgel" in page.text and people[-1].sheet.manner.startswith("Nervous")


@pytest.mark.parametrize(
    "words", ["a tavern keeper", "Tom Hall", "a thief robbing a bank", "a guard at the gate"]
)
def test_someone_is_no_place(guard, words):
    assert not npcs.read(guard, words)[0].place
