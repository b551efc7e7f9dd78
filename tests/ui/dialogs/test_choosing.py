"""The window's choice of an importer, and of a document to print."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.composing import COMPOSERS
from gmscreen.model.book.index import Book
from gmscreen.transfer.importers import IMPORTERS
from gmscreen.transfer.incoming import Incoming
from tests.ui.driving import click, dialog_of, drop, panel, press


def test_an_unclear_file_is_asked_about(launch, new_file, tmp_path):
    window = launch(new_file("rules-free"))
    (tmp_path / "names.txt").write_text("Ann\nBo\nCy\n")
    assert window.importing.previews(Incoming(window.campaign.game, tmp_path)).keys() == IMPORTERS.keys()
    drop(window, tmp_path / "names.txt")
    asking = dialog_of(window)
    assert {"roster", "tables"} <= asking.kinds.keys() and not window.campaign.roster()
    click(asking.kinds["roster"])
    click(dialog_of(window).confirm)
    assert [one.name for one in window.campaign.roster()] == ["Ann", "Bo", "Cy"]


def test_copied_cells_are_text_though_a_picture_comes_with_them(launch, new_file):
    window, copied = launch(new_file("rules-free")), QMimeData()
    copied.setText("d2\tSky\n1\tRain\n2\tSun\n")
    copied.setImageData(QImage(40, 40, QImage.Format.Format_RGB32))
    QApplication.clipboard().setMimeData(copied)
    press("Ctrl+Shift+V")
    click(dialog_of(window).confirm)
    QApplication.clipboard().clear()
    assert [one.table.name for one in window.campaign.tables] == ["Sky"] and not Book(window.campaign).maps()


@pytest.mark.parametrize(("dock", "what"), [("log", "log"), ("combat", "encounter"), ("handouts", "handout")])
def test_print_starts_on_what_the_gm_is_looking_at(launch, new_file, dock, what):
    window = launch(new_file("dawn-guard", example=True))
    panel(window, dock).first_focus.setFocus()
    press("Ctrl+P")
    assert dialog_of(window).what.chosen == what


def test_the_documents_are_in_three_groups_whose_headings_are_skipped(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    press("Ctrl+E")
    what = dialog_of(window).what
    titles = [what.itemText(row) for row in range(what.count())]
    assert [one for one in titles if one.isupper()] == ["TO HAND OUT", "FOR THE TABLE", "TO KEEP"]
    what.setFocus()
    press("Up")
    assert what.chosen == "prep" and COMPOSERS.keys() == DOCUMENTS.keys()
