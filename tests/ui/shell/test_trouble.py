"""Damaged files and unexpected exceptions."""

import sys

import pytest

from gmscreen.actions import log
from gmscreen.storage import backups
from gmscreen.ui.shell import crash_reports
from gmscreen.ui.shell.window import Window
from tests.helpers import log_text
from tests.ui.driving import (
    click,
    panel,
    press,
    wait_until,
)


def test_a_damaged_campaign_offers_its_backup(qtbot, launch, new_file, file_dialog, tmp_path):
    path = new_file("glorantha", example=True)
    launch(path)
    qtbot.waitUntil(lambda: bool(backups.listed(path)))
    launch(new_file("dawn-guard"))
    path.write_bytes(path.read_bytes()[:9_000])
    window = launch(path)
    assert "damaged" in window.banner.message.text()
    file_dialog(tmp_path / "restored.gmscreen")
    click(window.banner.remedy)
    wait_until(lambda: Window.open_windows[-1] is not window)
    assert Window.open_windows[-1].campaign.settings.title == "The Toll at Heron Ford"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_the_window_carries_on(launch, new_file, monkeypatch):
    window = launch(new_file("dawn-guard"))
    monkeypatch.setattr(sys, "excepthook", crash_reports.report)
    press("Ctrl+R")
    with monkeypatch.context() as broken:
        broken.setattr(log, "store", lambda *_: 1 / 0)
        click(panel(window, "dice").buttons["d6"])
    assert (
        "ZeroDivisionError" in crash_reports.log_path().read_text()
        and str(crash_reports.log_path()) in window.banner.message.text()
    )
    click(panel(window, "dice").buttons["d6"])
    assert len(log_text(window.campaign).splitlines()) == 1
