"""Whole scenes, played with keys and clicks."""

import re

from tests.helpers import AWKWARD_NAME, add, bookmarks, damage
from tests.ui.driving import (
    choose,
    click,
    click_cell,
    enter,
    export_log,
    fill,
    make_average,
    panel,
    pick,
    press,
    wait_until,
)


def test_a_dawn_guard_evening(qtbot, launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("dawn-guard"))
    hero, foe = make_average(window, AWKWARD_NAME), make_average(window, '"Thug Bill"')
    press("Ctrl+Shift+L")
    enter("The launderette")
    choose(panel(window, "log").audience, "GM only")
    press("Ctrl+L")
    enter("The dryers are listening")
    press("Ctrl+R")

    tray = panel(window, "dice")
    assert tray.stat_rolls.buttons["loach"].text() == "Loach\n38%"
    fill(tray.real_dice, "2 2")
    click(tray.stat_rolls.buttons["loach"])
    assert tray.result.caption.startswith("Success") and tray.result.total == "4"

    exchange = panel(window, "combat").exchange
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Bill")
    assert [[cell.note for cell in row] for row in exchange.matrix.cells] == [
        ["91/216", "65/216"],
        ["35/216", "25/216"],
    ]
    wait_until(lambda: "50%, Thug Bill wins 37%, both down 13%" in exchange.outlook.text())
    press("Ctrl+J")
    enter("3 4 6 6")
    assert exchange.card.title.text() == "Last roll: Hit" and exchange.card.faces.groups == [(3, 4), (6, 6)]
    assert exchange.matrix.lit is None and damage(window.campaign, foe) == 7
    enter("6 6 1 1")
    assert exchange.matrix.lit is None and exchange.roll_button.text() == "Counter"
    enter("6 5 4 4")
    press("Return")
    assert (damage(window.campaign, hero), damage(window.campaign, foe)) == (8, 18)
    enter("1 2 1 1")

    window = launch()
    exchange = panel(window, "combat").exchange
    assert exchange.matrix.lit == (0, 1) and "Thug Bill takes 3" in exchange.card.words.text()
    press("Ctrl+J")
    enter("pinned to a dryer")
    press("Ctrl+Z", "Return")
    assert damage(window.campaign, foe) == 21

    pdf = file_dialog(tmp_path / "log.pdf")
    text = export_log(qtbot, window, pdf)
    assert re.findall(r"(Hit|Choice|Counter|Bloodbath):", text) == ["Hit", "Counter", "Bloodbath", "Choice"]
    assert (
        f"{AWKWARD_NAME} hits Thug Bill, who takes 7 damage (33 left)" in text
        and "dryers are listening" in text
    )
    assert "The launderette" in bookmarks(pdf.read_bytes())
    text = export_log(qtbot, window, pdf, "All the players")
    assert "Bloodbath" in text and "listening" not in text and "/40" not in text


def test_a_glorantha_evening(qtbot, launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("glorantha"))
    races = panel(window, "races")
    assert races.table.rowCount() == 25
    fill(races.filter, "claustro")
    click_cell(races.table, 0, 0, double=True)
    assert window.desk.character.sheet.race.name == "Windchild"
    hero = add(window.campaign, AWKWARD_NAME, pc="yes", phs=4, pow=4, primary="Spear")
    foe = add(window.campaign, "Grukka", race="dark troll", phs=3, con=4, pow=2, primary="Mace")

    exchange = panel(window, "combat").exchange
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Grukka")
    assert [side.working.text() for side in exchange.sides] == ["Phs 4 + Spear 3 = 7", "Phs 3 + Mace 3 = 6"]
    assert [cell.chance for cell in exchange.matrix.cells[exchange.matrix.live]] == ["50%", "33%", "", "17%"]
    press("Ctrl+J")
    enter("2")
    assert exchange.card.title.text() == "Last roll: Wins, wounded" and (
        damage(window.campaign, hero),
        damage(window.campaign, foe),
    ) == (3, 4)
    conditions = panel(window, "combat").table.cell(1, 3)
    assert conditions.text() == "↓ beaten" and "Iron allergy" in conditions.toolTip()
    choose(exchange.aftermath, "Fights on")
    pick(exchange.mode, "Cast a spell")
    click(exchange.roll_button)
    pick(exchange.mode, "Spirit combat")
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Grukka")
    pick(exchange.length, "Until escape")
    assert [cell.note for cell in exchange.matrix.cells[0]] == ["1/2", "1/2", "0", "0"]
    press("Ctrl+J")
    enter("3")

    window = launch()
    assert panel(window, "combat").exchange.roll_button.text() == "Roll the power raise"
    press("Ctrl+J")
    enter("5")
    assert window.campaign.characters[hero].sheet.stats["pow"] == 5
    text = export_log(qtbot, window, file_dialog(tmp_path / "log.pdf"))
    assert re.findall(r"(Wins, wounded|Spell \w+|Power raise):", text) == [
        "Wins, wounded",
        "Spell works",
        "Power raise",
    ]
    assert " destroys " in text
    assert "taking a wound of 3 (3 of 7 in all)" in text
