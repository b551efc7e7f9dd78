"""The NPC box, rerolls and faces, in the window."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gmscreen.ui.base.dialog import TickList
from gmscreen.ui.docks.npcs.face_chooser import FaceChooser
from tests.ui.driving import activate, click, panel, press, wait_until, write


def test_the_box_reads_completes_and_rerolls(launch, new_file):
    window = launch(new_file("glorantha"))
    box = panel(window, "npcs").order
    press("Ctrl+G")
    write("a grumpy trollk")
    press("Right")
    assert box.text() == "a grumpy trollkin" and "Trollkin · manner: grumpy" in box.reading.text()
    press("Return")
    before = window.desk.character.sheet
    press("Alt+3")
    after = window.desk.character.sheet
    assert after.look != before.look and (after.name, after.manner) == (before.name, before.manner)
    press("Alt+7")
    locks = window.findChild(TickList)
    locks.list.setCurrentRow(0)
    locks.list.setFocus()
    press("Space")
    click(locks.confirm)
    assert window.desk.character.name == before.name and window.desk.character.sheet.want != before.want


def test_a_pasted_list_and_an_opponent(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard"))
    QApplication.clipboard().setText("Porter. Body 6, Mind 2\nCook. Body 3, Soul 5")
    press("Ctrl+G")
    press("Ctrl+V")
    press("Return")
    assert [one.name for one in window.campaign.roster()] == ["Porter", "Cook"]
    write("a match for Cook")
    press("Return")
    qtbot.waitUntil(lambda: "Cook wins" in panel(window, "npcs").notice.text(), timeout=30_000)
    assert len(window.campaign.roster()) == 3


def test_a_face_is_searched_for_or_pasted(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    click(panel(window, "npcs").block.face)
    wait_until(lambda: QApplication.focusWidget() is window.findChild(FaceChooser).search)
    write("troll")
    press("Esc", "Esc")  # the first empties the search
    wait_until(lambda: not window.findChild(FaceChooser))
    activate(window)
    press("Alt+8")
    wait_until(lambda: QApplication.focusWidget() is window.findChild(FaceChooser).search)
    write("innkeep")
    press("Return")
    assert window.desk.character.sheet.emblem == "beer-stein"
    picture = QImage(30, 40, QImage.Format.Format_RGB32)
    picture.fill(0)
    QApplication.clipboard().setImage(picture)
    window.desk.run_command("paste-face")
    wait_until(lambda: window.desk.character.portrait)
    assert window.campaign.pictures.read(window.desk.character.portrait).startswith(b"\x89PNG")
