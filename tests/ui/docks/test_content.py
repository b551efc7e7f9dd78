"""House content, races and the reference."""

import pytest

from gmrules.glorantha.content import Race
from tests.helpers import add, log_text
from tests.ui.driving import (
    activate,
    click,
    click_cell,
    dialog_of,
    enter,
    fill,
    named,
    panel,
    pick,
    press,
    write,
)


def test_a_new_race_is_used_and_removing_it_harms_nobody(launch, new_file):
    window = launch(new_file("glorantha"))
    races = panel(window, "races")
    click(races.new)
    write("Heron Folk")
    fill(named(races, "Lowest Dex"), "6")
    fill(races.form.fields["flaws"], "R2")
    click_cell(races.table, races.table.currentRow(), 0)
    press("Return", "Space")
    made = window.desk.character
    assert (made.sheet.race.name, made.sheet.stats["dex"], made.sheet.race.cost) == ("Heron Folk", 6, -2)
    assert window.campaign.game.unsuitable == {made.sheet.race.id}
    content = panel(window, "content")
    content.items.setFocus()
    press("End", "Delete")
    assert len(window.campaign.game.content.all(Race)) == 25
    assert window.desk.character == made and not window.campaign.game.faults(made.sheet)


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha"])
def test_every_kind_of_content_can_be_added_and_generated_from(launch, new_file, game):
    window = launch(new_file(game))
    content = panel(window, "content")
    for kind in window.campaign.game.definition.content_kinds:
        pick(content.kind, kind.noun.capitalize())
        click(content.new)
        write("Mine")
        assert window.campaign.game.content.get(kind, "Mine")
    press("Ctrl+G")
    enter("20 mine")
    assert len(window.campaign.roster()) == 20


def test_reference_follows_the_house_rules(launch, new_file):
    window = launch(new_file("glorantha"))
    add(window.campaign, "A")
    press("Ctrl+,")
    settings = dialog_of(window)
    pick(settings.switches["narrow"], "separate")
    settings.close()
    activate(window)
    press("Ctrl+B")
    write("ahead by")
    text = panel(window, "reference").text.toPlainText()
    assert "1 loses; 2–4 wins wounded; 5–6 wins clean" in text and "Rule." in text and "Ruling." in text
    assert "from nested to separate" in log_text(window.campaign)
