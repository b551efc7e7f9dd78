import pytest
from PySide6.QtWidgets import QApplication

from gmrules.glorantha.content import Race
from gmscreen.model.opening import open_campaign
from tests.helpers import add, log_text, picture
from tests.ui.driving import (
    choose,
    click,
    click_cell,
    enter,
    everything_shown,
    fill,
    named,
    panel,
    pick,
    press,
    write,
)


def shown(widget):
    return "\n".join(everything_shown(widget))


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


def test_a_dawn_guard_sheet(launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("dawn-guard"))
    press("Ctrl+Shift+G")
    sheet = panel(window, "sheet")
    write("Mara")
    fill(sheet.editor.new_gear, "AK-47")
    assert sheet.editor.price.text() == "6 points, leaving -5"
    press("Return")
    assert sheet.points.text() == "5 over 13 points" and "5 points overspent" in shown(sheet)
    click_cell(sheet.editor.gear.grid, 0, 1)
    enter("1")
    QApplication.processEvents()
    assert sheet.points.text() == "0 of 13 points left"
    fill(named(sheet, "Secret"), "Typed, and never saved by hand")
    with open_campaign(window.campaign.path) as other:
        assert other.characters[1].sheet.secret == "Typed, and never saved by hand"
        assert [player.name for player in other.players] == ["Mara"]
    press("Ctrl+Z")
    assert named(sheet, "Secret").toPlainText() == ""
    file_dialog(tmp_path / "face.png").write_bytes(picture())
    click(named(sheet, "Choose a portrait"))
    assert not sheet.portrait.pixmap().isNull()
    pick(sheet.editor.kind, "Strange thing")
    click(named(sheet, "Raise Reality"))
    assert sheet.editor.reality.text() == "1"


def test_a_gloranthan_sheet(launch, new_file):
    window = launch(new_file("glorantha"))
    press("Ctrl+Shift+G")
    sheet = panel(window, "sheet")
    editor = sheet.editor
    pick(editor.race, "Duck")
    for stat, value in (("phs", "2"), ("dex", "6"), ("pow", "4"), ("rank", "4")):
        fill(sheet.stats.boxes[stat], value)
    assert "Dex 6 is two above a Duck's range" in shown(sheet) and sheet.points.text() == "1 over 23 points"
    pick(editor.cult, "Washed Hands")
    assert (
        editor.lacks["priest"].text() == "Still needs Healing 75% (has 0%), Herb Lore 75% (has 0%), the test."
    )
    fill(editor.new_skill.line, "Healing, Herb Lore, Bow")
    press("Return")
    click(editor.priest)
    assert editor.lacks["priest"].text() == "Qualifies."
    assert [editor.skills.grid.cell(row, 4).text() for row in range(3)] == ["4 (75%)", "4 (75%)", "3 (50%)"]
    fill(editor.traits.new.line, "Warning Itch")
    click(named(sheet, "Add the virtue or flaw"))
    assert "yet to pick the geas" in shown(sheet)
    click_cell(editor.traits.list.grid, 0, 3)
    press("F2", "Down")
    QApplication.processEvents()
    assert window.desk.character.sheet.traits[0].balance.kind == "geas"
    pick(editor.spells.new, "Bark Shirt")
    click(editor.spells.add)
    assert "500sh spent of 5,000sh" in editor.spells.credits.text()
    pick(editor.spells.new, "Fever Jar")
    pick(editor.spells.how, "sacrifice")
    assert "too little" in editor.spells.about.text()
    click(editor.spells.add)
    points = sheet.points.text()
    click(sheet.raise_stat)
    assert sheet.points.text() == points and window.desk.character.sheet.stats["pow"] == 3
    assert "gives up Pow for Fever Jar" in log_text(window.campaign) and "goes from Rank 4 to 5" in log_text(
        window.campaign
    )


def test_the_generator_locks_rerolls_and_finds_an_opponent(qtbot, launch, new_file):
    window = launch(new_file("glorantha"))
    generator = panel(window, "generator")
    pick(generator.choices["race"], "Duck")
    pick(generator.choices["rank"], "4")
    fill(generator.seed, "7")
    press("Return", "Return")
    first, second = (character.sheet for character in window.campaign.roster())
    assert first == second and (first.race.name, first.rank) == ("Duck", 4)
    fill(generator.seed, "8")
    click(generator.locks["name"])
    click(generator.locks["stats"])
    click(generator.reroll)
    new = window.desk.character.sheet
    assert (new.name, new.stats) == (first.name, first.stats) and new.want != first.want
    click(generator.find_opponent)
    qtbot.waitUntil(lambda: "beats 50.0% of the time" in generator.reached.text(), timeout=30_000)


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
    pick(panel(window, "settings").switches["narrow"], "separate")
    press("Ctrl+B")
    write("ahead by")
    text = panel(window, "reference").text.toPlainText()
    assert "1 loses; 2–4 wins wounded; 5–6 wins clean" in text and "Rule." in text and "Ruling." in text
    assert "from nested to separate" in log_text(window.campaign)


def test_a_typed_virtue_takes_effect_and_new_rows_are_not_covered(launch, new_file):
    window = launch(new_file("glorantha"))
    press("Ctrl+Shift+G")
    editor = panel(window, "sheet").editor
    fill(editor.traits.new.line, "+2 Strength")
    press("Return")
    assert window.desk.character.sheet.strength == 5
    for skill in ("Weaving", "Whistling", "Whittling"):
        fill(editor.new_skill.line, skill)
        press("Return")
    QApplication.processEvents()
    assert editor.skills.grid.rowCount() == 3
    assert editor.skills.grid.geometry().bottom() < editor.new_skill.parentWidget().y()
