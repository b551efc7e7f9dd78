"""Keys, the palette and other writers."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

import gmscreen
from gmscreen.ui.base.command import declared_in
from gmscreen.ui.shell.dock_registry import DOCKS
from tests.helpers import log_text
from tests.ui.driving import (
    dialog_of,
    enter,
    panel,
    press,
)


def test_the_palette_finds_and_rolls(launch):
    window = launch()
    for text in ("1d1+41", "ossuv", "who gets on", "metaphor"):
        press("Ctrl+K")
        enter(text)
    assert "42: 1d1+41" in log_text(window.campaign) and "Who gets on:" in log_text(window.campaign)
    assert window.desk.character.name == "Ossuveth"
    assert panel(window, "reference").topics.value == "Metaphor"
    press("F1")
    assert "Ctrl+K" in dialog_of(window).text.toPlainText()


def test_the_palette_puts_a_whole_title_first_and_starts_a_handout(launch):
    window = launch()
    count = len(list(window.campaign.handouts))
    press("Ctrl+K")
    enter("new handout")
    assert len(list(window.campaign.handouts)) == count + 1 and panel(window, "handouts").isVisible()
    press("Ctrl+K")
    palette = QApplication.activePopupWidget()
    palette.query.setText("import")
    assert palette.found[0].title == "Import…"


def test_the_window_shows_what_the_command_line_writes(qtbot, launch, new_file, cli):
    window = launch(new_file("glorantha"))
    cli("add", "-c", window.campaign.path, "Outsider")
    qtbot.waitUntil(lambda: panel(window, "npcs").block.name.text() == "Outsider")
    qtbot.waitUntil(lambda: window.menus.actions["undo"].text() == "Undo: Add Outsider")


def test_no_text_box_swallows_a_command_key(launch):
    window, fired = launch(), []
    boxes = panel(window, "npcs").order, panel(window, "log").note, panel(window, "combat").damage_row.what
    keyed = [action for action in window.menus.actions.values() if not action.shortcut().isEmpty()]
    for action in keyed:
        action.triggered.disconnect()
        action.setEnabled(True)
        action.triggered.connect(lambda _=False, own=action: fired.append(own))
    for box in boxes:
        panel(window, "combat")._hurt()
        box.setFocus()
        press(*(action.shortcut().toString() for action in keyed))
    assert [action.text() for action in fired] == [action.text() for action in keyed] * len(boxes)


@pytest.mark.parametrize(
    ("keys", "focused"),
    [
        ("Ctrl+F", "Search the log"),
        ("Ctrl+Shift+F", "Search the roster"),
        ("Ctrl+G", "New NPC"),
        ("Ctrl+Shift+G", "Name"),
        ("Ctrl+Shift+L", "Note"),
        ("Ctrl+Shift+J", "Turn order"),
        ("Ctrl+Shift+N", "Encounter name"),
        ("F6", "Damage or condition"),
        ("Ctrl+B", "Search the rules"),
    ],
)
def test_a_key_puts_the_focus_where_it_says(launch, keys, focused):
    window = launch()
    press("Ctrl+R", keys)
    assert window.focusWidget().accessibleName() == focused


@pytest.mark.parametrize(("typed", "front"), [("&", "book"), ('"', "turns"), ("'", "book"), ("É", "combat")])
def test_the_layout_keys_work_where_digits_need_shift(launch, typed, front):
    window = launch()
    panel(window, "tables")
    press(f"Ctrl+{typed}")
    assert window.docks[front].on_view


def test_macos_is_spared_the_keys_that_it_reserves(launch, monkeypatch):
    window = launch()
    monkeypatch.setattr(sys, "platform", "darwin")
    keys = {command.name: command.keys for command in window.commands()}
    assert keys["players"] == "Ctrl+Y" and not [own for own in keys.values() if "F11" in str(own)]


def test_commands_are_found_and_every_name_that_is_used_is_declared(launch):
    commands = launch().menus.commands
    names = [command.name for command in commands]
    assert len(set(names)) == len(names)
    assert all(spec.has_commands == bool(declared_in(spec.panel_class())) for spec in DOCKS.values())
    use = r'(?:run_command\(|command_button\(|add_command\(menu, |actions\[|COMMAND\.link\()"([\w-]+)"'
    sources = Path(gmscreen.__file__).parent.rglob("*.py")
    used = {name for path in sources for name in re.findall(use, path.read_text("utf-8"))}
    assert used - set(names) == {"rest", "initiative"}  # which Dawn Guard doesn't offer


def test_a_button_takes_its_title_and_key_from_its_command(launch):
    assert panel(launch(), "combat").forecast_button.accessibleName() == "Forecast the whole fight (F9)"
