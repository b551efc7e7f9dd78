"""Work on the whole campaign, which a worker does while the window waits."""

import os

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gmscreen.storage import backups
from gmscreen.ui.base.waiting import Waiting
from gmscreen.ui.shell.window import Window
from tests.helpers import add, log_text
from tests.ui.driving import activate, dialog_of, drop, enter, panel, press, shown, wait_until


def wait():
    assert isinstance(QApplication.activeModalWidget(), Waiting)
    wait_until(lambda: QApplication.activeModalWidget() is None)


def run(window, command):
    activate(window)
    press("Ctrl+K")
    enter(command)
    wait()


def test_a_folder_comes_in_as_one_step_and_goes_out_again(launch, new_file, tmp_path, monkeypatch):
    window = launch(new_file("glorantha"))
    (folder := tmp_path / "notes").mkdir()
    (folder / "Ford.md").write_text("By the [[Mill]].")
    drop(window, folder)
    dialog_of(window)
    press("Esc")
    wait()
    report = dialog_of(window)
    assert "1 page" in report.notice.text() and "Mill" in report.text.toPlainText()
    assert panel(window, "book").title.text() == "Ford"
    report.close()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: str(tmp_path))
    run(window, "Export the book")
    assert "By the [[Mill]]." in next(tmp_path.glob("* book/Ford.md")).read_text()
    activate(window)
    press("Ctrl+Z")
    assert not list(window.campaign.pages)


def test_a_campaign_goes_out_as_json_and_opens_again(launch, new_file, tmp_path, file_dialog, monkeypatch):
    window = launch(new_file("glorantha"))
    add(window.campaign, "Ann", pc="yes")
    press("Ctrl+L")
    enter("Rain.")
    roster = file_dialog(tmp_path / "roster.csv")
    run(window, "Export the roster as CSV")
    assert "Ann" in roster.read_text(encoding="utf-8")
    file_dialog(tmp_path / "all.json")
    run(window, "Export the whole campaign")
    copy = tmp_path / "copy.gmscreen"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(copy), ""))
    run(window, "Import…")
    opened = Window.open_windows[-1].campaign
    assert (opened.path.name, log_text(opened)) == ("copy.gmscreen", "Rain.")


def test_a_backup_is_made_on_request(launch, new_file):
    window = launch(path := new_file("glorantha"))
    window.backup_timer.stop()
    press("Ctrl+L")
    enter("Rain.")
    before = len(backups.listed(path))
    run(window, "Back up now")
    assert len(backups.listed(path)) == before + 1 and "Backed up" in window.statusBar().currentMessage()


def test_a_job_that_fails_says_why(launch, new_file, tmp_path):
    window = launch(new_file("glorantha"))
    (folder := tmp_path / "empty").mkdir()
    drop(window, folder)
    wait()
    assert "no Markdown" in shown(window.banner)


@pytest.mark.skipif(os.name == "nt", reason="Windows doesn't let an open file be deleted")
def test_a_campaign_whose_file_was_deleted_can_still_be_exported(launch, new_file, tmp_path, file_dialog):
    window = launch(path := new_file("glorantha"))
    add(window.campaign, "Ann", pc="yes")
    path.unlink()
    saved = file_dialog(tmp_path / "all.json")
    window.menus.actions["export-campaign"].trigger()
    assert '"Ann"' in saved.read_text(encoding="utf-8")
