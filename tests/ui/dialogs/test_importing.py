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
    pick(dialog.columns.boxes[2], "Mind")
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
    assert "3 has no row" in dialog_of(window).remarks.toPlainText()
    press("Return")
    activate(window)
    assert "3 has no row" in tables.warnings.text()
    click_cell(tables.rows, 1, 0)
    enter("3-6")
    QApplication.processEvents()
    assert not tables.warnings.text() and tables.rows.cell(1, 2).text() == "66.7%"
    fill(tables.real_dice, "3 1")
    press("Return")
    assert log_text(window.campaign).startswith("Noises: 1 crows")


def marks(dialog):
    model = dialog.lines.model()
    return [model.index(row, 1).data() for row in range(model.rowCount())]


def test_a_bad_row_is_unticked_and_unknown_names_are_settled(launch, new_file, tmp_path):
    window = launch(new_file("glorantha"))
    (tmp_path / "r.csv").write_text(
        "My group\nName,Race,Dex,Primary\nAnn,Otterkin,4,Ride\n,Duck,3,\nCy,Duck,lots,"
    )
    drop(window, tmp_path / "r.csv")
    dialog = dialog_of(window)
    assert marks(dialog) == ["title", "header", "⚠ row", "⚠ row", "⚠ row"] and not dialog.confirm.isEnabled()
    assert all(words in dialog.remarks.toPlainText() for words in ("Otterkin", "no name", "whole number"))
    for row in (3, 4):
        click_cell(dialog.lines, row, 2)
        press("Space")
    pick(dialog.names.boxes[0], "A new race")
    assert dialog.names.boxes[1].itemText(1) == "Riding"
    pick(dialog.names.boxes[1], "using Cha")
    assert marks(dialog) == ["title", "header", "row", "skipped", "skipped"]
    click(dialog.confirm)
    [ann] = window.campaign.roster()
    assert (ann.sheet.race.name, [(s.name, s.stat) for s in ann.sheet.skills]) == (
        "Otterkin",
        [("Ride", "cha")],
    )


def test_the_gm_changes_how_a_table_is_read(launch, new_file, tmp_path):
    window = launch(new_file("dawn-guard"))
    (tmp_path / "t.csv").write_bytes("d4;Day;Night\n1-3;Ærø ferry;Owl\n4;Gull;Bat".encode("cp1252"))
    drop(window, tmp_path / "t.csv")
    dialog = dialog_of(window)
    assert dialog.tables.count() == 2 and dialog.rows.cell(0, 1).text() == "Ærø ferry"
    pick(dialog.encoding, "cp1251")
    assert dialog.rows.cell(0, 1).text() == "Жrш ferry"
    pick(dialog.encoding, "cp1252")
    dialog.tables.setFocus()
    press("Space")
    assert dialog.confirm.text() == "Import 1 table"
    click(dialog.confirm)
    assert [[row.text for row in one.table.rows] for one in window.campaign.tables] == [["Owl", "Bat"]]

    drop(activate(window), tmp_path / "t.csv")
    dialog = dialog_of(window)
    pick(dialog.columns.boxes[2], "Ignored")
    assert dialog.tables.count() == 1 and dialog.rows.cell(1, 1).text() == "Gull"
