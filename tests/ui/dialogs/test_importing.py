"""Bringing in rosters and tables."""

from PySide6.QtWidgets import QApplication

from tests.helpers import log_text
from tests.ui.driving import (
    activate,
    click,
    click_cell,
    dialog_of,
    drop,
    enter,
    fill,
    panel,
    pick,
    press,
)


def test_dropping_a_roster_and_pasting_a_table(launch, new_file, tmp_path):
    window = launch(new_file("dawn-guard"))
    (tmp_path / "r.csv").write_text("Name,Body,Brains,Shoes\nAnn,5,2,red\nBen,3,6,\n")
    drop(window, tmp_path / "r.csv")
    dialog = dialog_of(window)
    assert dialog.preview.cell(0, 3).text() == "Brains: 2 · Shoes: red"
    pick(dialog.columns[2], "Mind")
    click(dialog.confirm)
    assert [(c.sheet.stats["mind"], c.sheet.notes) for c in window.campaign.roster()] == [
        (2, "Shoes: red"),
        (6, ""),
    ]
    activate(window)
    press("Ctrl+Z")
    assert not window.campaign.roster()
    QApplication.clipboard().setText("Noises\nd6 Sound\n1-2 A bell\n4-6 1d1 crows")
    tables = panel(window, "tables")
    click(tables.paste)
    assert "3 has no row" in tables.warnings.text()
    click_cell(tables.rows, 1, 0)
    enter("3-6")
    QApplication.processEvents()
    assert not tables.warnings.text() and tables.rows.cell(1, 2).text() == "66.7%"
    fill(tables.real_dice, "3 1")
    press("Return")
    assert log_text(window.campaign).startswith("Noises: 1 crows")
