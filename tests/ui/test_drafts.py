"""Typing that the campaign doesn't have yet. A copy of the open file is what a kill would leave."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication

from gmscreen.actions import log
from tests.helpers import add, log_text
from tests.ui.driving import click, click_cell, dialog_of, enter, fill, panel, press, turn_to, write


@pytest.fixture
def after_a_kill(qtbot, launch, tmp_path):
    def reopen(window):
        qtbot.wait(300)
        left = shutil.copy(window.campaign.path, tmp_path / f"killed-{window.campaign.path.name}")
        window.arrange("Play")  # a killed window remembers no layout
        return launch(left)

    return reopen


def test_a_dialog_opens_again_with_its_typing(launch, new_file, after_a_kill):
    window = launch(new_file("dawn-guard"))
    log.note(window.campaign, "Rain")
    press("F4")
    fill(dialog_of(window).text, "Sleet, then")
    window = after_a_kill(window)
    press("F4")
    assert dialog_of(window).text.toPlainText() == "Sleet, then" and log_text(window.campaign) == "Rain"
    press("Esc")
    window = after_a_kill(window)
    press("F4")
    assert dialog_of(window).text.toPlainText() == "Rain"


def test_a_bloodbaths_chaos_is_kept(launch, new_file, after_a_kill):
    window = launch(new_file("dawn-guard", example=True))
    press("Ctrl+J")
    enter("6666")
    click(panel(window, "combat").exchange.deal)
    fill(dialog_of(window).chaos, "The bus tips")
    assert panel(after_a_kill(window), "combat").exchange.words.text() == "The bus tips"


@pytest.mark.parametrize(("key", "gear"), [("Return", "big axe"), ("Esc", "saw")])
def test_a_cell_opens_again_with_its_typing_and_only_once(qtbot, launch, new_file, after_a_kill, key, gear):
    window = launch(new_file("dawn-guard"))
    add(window.campaign, "Mara", equipment="saw")
    click_cell(panel(window, "sheet").editor.gear.grid, 0, 0)
    write("big a")
    window = after_a_kill(window)
    press("Ctrl+I")
    qtbot.waitUntil(lambda: QApplication.focusWidget().accessibleName() == "Cell")
    write("xe")
    press(key)
    window = after_a_kill(window)
    press("Ctrl+I")
    qtbot.wait(50)
    assert window.desk.character.sheet.equipment[0].name == gear
    assert window.focusWidget().accessibleName() == "Name"


def test_add_boxes_are_kept(launch, new_file, after_a_kill):
    window = launch(new_file("glorantha", example=True))
    write("six trol")
    sheet = panel(window, "sheet")
    turn_to(sheet.pages, "Skills")
    fill(sheet.editor.new_skill.line, "Picking lo")
    window = after_a_kill(window)
    assert panel(window, "npcs").order.text() == "six trol"
    assert panel(window, "sheet").editor.new_skill.currentText() == "Picking lo"


def test_half_typed_loot_is_kept(launch, new_file, after_a_kill):
    window = launch(new_file("lantern-and-loam"))
    window.desk.run_command("loot")
    dialog_of(window)
    write("rope and 3 can")
    window = after_a_kill(window)
    window.desk.run_command("loot")
    assert dialog_of(window).what.text() == "rope and 3 can"
