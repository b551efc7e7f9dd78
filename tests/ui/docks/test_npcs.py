"""The roster."""

from msgspec.structs import replace

from gmscreen.actions import characters
from tests.helpers import add
from tests.ui.driving import choose, click_cell, enter, fill, named, panel, press


def test_the_roster_keeps_its_order_through_changes_and_undo(launch, new_file):
    window = launch(new_file("dawn-guard"))
    campaign, listed = window.campaign, panel(window, "npcs").roster.roster
    first, second, third = (add(campaign, name) for name in "ABC")
    characters.edit(campaign, third, lambda sheet: replace(sheet, pc=True))
    characters.delete(campaign, [first])
    assert listed.ids == [third, second]
    press("Ctrl+Z")
    assert listed.ids == [third, first, second]
    press("Ctrl+Z")
    assert listed.ids == [first, second, third]


def test_enter_makes_an_npc_and_the_roster_searches_duplicates_and_deletes(launch, new_file):
    window = launch(new_file("glorantha"))
    npcs = panel(window, "npcs")
    press("Return")
    assert window.desk.character.name and not window.campaign.game.faults(window.desk.character.sheet)
    enter("Six trollkin")
    enter("Old Meg")
    fill(npcs.search, "meg")
    assert len(npcs.roster.roster.ids) == 1
    press("Ctrl+D")
    assert window.desk.character.name == "Old Meg 2"
    click_cell(npcs.roster, 0, 0)
    press("Delete")
    assert [c.name for c in window.campaign.roster()][1:] == [
        *(f"Trollkin {n}" for n in range(1, 7)),
        "Old Meg 2",
    ]
    press("Delete")
    assert len(window.campaign.roster()) == 8, "nobody hidden by the search is deleted"
    click_cell(npcs.roster, 0, 0)
    choose(named(npcs, "More"), "template")
    press("Ctrl+G")
    enter("2 old megs")
    assert window.campaign.roster()[-1].sheet.skills == window.campaign.roster()[-3].sheet.skills
    enter("5000 ducks")
    assert "1,000" in npcs.notice.text() and npcs.order.text() == "5000 ducks"
