"""Asking for an NPC in words, changing one thing, and giving them a face."""

from msgspec.structs import asdict
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.helpers import picture
from tests.ui.driving import dialog_of, enter, panel, press, shown, wait_until, write


def newest(window):
    return max(window.campaign.roster(), key=lambda one: one.id)


def test_the_box_shows_its_reading_and_makes_what_it_read(launch, new_file):
    window = launch(new_file("glorantha"))
    press("Ctrl+G")
    write("a nervous trollk")
    press("Right")
    write(" called Bram")
    assert "named Bram" in shown(panel(window, "npcs"))
    press("Return")
    sheet = newest(window).sheet
    assert (sheet.name, sheet.race.id) == ("Bram", "troll-trollkin") and sheet.manner.startswith("Nervous")


def test_a_key_rerolls_one_thing_and_leaves_the_rest(launch, new_file):
    window = launch(new_file("dawn-guard"))
    press("Ctrl+G")
    enter("a taxi driver")
    for digit, field in enumerate(("name", "stats", "look", "manner", "want", "secret"), 1):
        before = asdict(newest(window).sheet)
        press(f"Alt+{digit}")
        after = asdict(newest(window).sheet)
        assert [key for key in before if before[key] != after[key]] == [field]


def test_an_emblem_is_searched_for_and_a_portrait_is_pasted(launch, new_file):
    window = launch(new_file("dawn-guard"))
    press("Ctrl+G")
    enter("a taxi driver")
    press("Alt+8")
    dialog_of(window)
    enter("wolf")
    assert "wolf" in newest(window).sheet.emblem
    QApplication.clipboard().setImage(QImage.fromData(picture()))
    window.desk.run_command("paste-face")
    wait_until(lambda: newest(window).portrait)
