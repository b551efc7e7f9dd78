"""In a large campaign, the first search and the book's first page arrive while keys are still answered."""

import pytest

from gmscreen.actions import log, npcs
from gmscreen.actions.book import pages
from gmscreen.ui.base import read_ahead
from gmscreen.ui.shell.palette import Palette
from tests.helpers import add
from tests.ui.driving import panel, press, wait_until, write


@pytest.fixture
def window(launch, new_file, monkeypatch):
    monkeypatch.setattr(read_ahead, "_FEW_RECORDS", 0)
    monkeypatch.setattr(read_ahead, "_SLICE_SECONDS", 0)  # one record at each turn
    window = launch(new_file("dawn-guard", example=True))
    npcs.generate(window.campaign, npcs.read(window.campaign, "80 cultists"))
    add(window.campaign, "Zebedee", notes="keeps a quokka")
    return window


def test_the_palette_answers_at_once_and_then_finds_the_rest(window):
    press("Ctrl+K")
    write("quokka")
    palette = window.findChild(Palette)
    assert palette.reading.isActive() and palette.results.hint == "Searching…"
    wait_until(lambda: palette.found)
    assert [(one.title, one.kind) for one in palette.found] == [("Zebedee", "Sheet")]


def test_the_roster_search_finds_someone_made_meanwhile(window):
    npcs = panel(window, "npcs")
    press("Ctrl+Shift+F")
    write("zeb")
    late = add(window.campaign, "Zebra")
    wait_until(lambda: not npcs.roster.roster.rows[0].title)
    assert [row.ids for row in npcs.roster.roster.rows] == [(late - 1,), (late,)]


def test_the_book_opens_while_its_pages_change(window):
    window.desk.run_command("standing")
    book = panel(window, "book")
    assert book.reader.toPlainText() == "Opening the book…"
    pages.add(window.campaign, "The ferry", kind="scene")
    log.note(window.campaign, "Meanwhile.")
    wait_until(lambda: "Scenes ready to run" in book.reader.toPlainText())
    assert "The ferry" in book.reader.toPlainText()
