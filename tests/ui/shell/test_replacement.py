"""Another version of the campaign arrives while it is open."""

import shutil

from gmscreen.actions import log
from gmscreen.model.opening import open_campaign
from gmscreen.ui.shell.window import Window
from tests.helpers import log_text
from tests.ui.driving import click, wait_until


def test_the_window_loads_it_and_offers_our_own(launch, new_file, tmp_path, file_dialog):
    path = new_file("dawn-guard")
    other = shutil.copy(path, tmp_path / "other.gmscreen")
    with open_campaign(other) as theirs:
        log.note(theirs, "Theirs.")
    window = launch(path)
    log.note(window.campaign, "Ours.")
    shutil.copyfile(other, path)
    wait_until(window.banner.isVisible)
    assert "was replaced by another version" in window.banner.message.text()
    assert log_text(window.campaign) == "Theirs."
    file_dialog(tmp_path / "ours.gmscreen")
    click(window.banner.remedy)
    wait_until(lambda: Window.open_windows[-1] is not window)
    assert log_text(Window.open_windows[-1].campaign) == "Ours."
