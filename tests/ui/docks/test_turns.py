"""Play by email."""

import email
import email.policy

from PySide6.QtWidgets import QApplication

from gmscreen.actions import log
from tests.ui.driving import (
    click,
    click_cell,
    fill,
    panel,
    press,
)


def test_an_email_turn(launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("glorantha", example=True))
    press("Ctrl+3")
    turns = panel(window, "turns")
    assert turns.missing.text() == "Still waiting for Maelis of the Trough."
    click_cell(turns.players, 2, 0)
    fill(turns.standing, "Heal whoever is nearest.")
    fill(turns.address, "maelis@example.org")
    fill(turns.deadline, "Friday")
    fill(turns.private, "The water is warm.")
    press("Return")
    assert turns.players.cell(2, 2).text() == "standing orders"
    turns.tabs.setCurrentIndex(1)
    click(turns.copy)
    text = QApplication.clipboard().text()
    assert (
        all(
            part in text
            for part in ("water is warm", "the toll-keeper", "by Friday", "Fever Jar", "wounds 0/5")
        )
        and "Grukka" not in text
    )
    draft = file_dialog(tmp_path / "turn.eml")
    click(turns.mail)
    assert (
        "maelis@example.org"
        in email.message_from_bytes(draft.read_bytes(), policy=email.policy.default)["To"]
    )
    click(turns.mark)
    click(turns.mark)
    log.note(window.campaign, "Later news.")
    assert turns.report.toPlainText() == text
    click(turns.next_turn)
    click(turns.next_turn)
    turns.tabs.setCurrentIndex(1)
    assert "Later news." in turns.report.toPlainText() and "warm" not in turns.report.toPlainText()
