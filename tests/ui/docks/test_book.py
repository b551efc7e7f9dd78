"""Preparing, running and recalling, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.model.book import calendars
from gmscreen.model.opening import open_campaign
from tests.helpers import log_text
from tests.ui.driving import activate, choose, click, dialog_of, drop, enter, fill, panel, pick, press, write


def click_link(view, words):
    cursor = view.document().find(words)
    assert not cursor.isNull(), words
    cursor.setPosition(cursor.selectionStart())
    view.setTextCursor(cursor)
    place = view.cursorRect(cursor).center()
    place.setX(place.x() + 3)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QApplication.processEvents()


def test_writing_a_page_and_following_its_links(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    press("Ctrl+Shift+E")
    book = panel(window, "book")
    enter("The depot")
    enter("Ask [[hallo")
    write(" about [[Lost Property]]. Guards: 2d1.")
    press("Return")
    write("- [ ] Lock up")
    with open_campaign(window.campaign.path) as other:
        assert (
            list(other.pages)[-1].text
            == "Ask [[Inspector Halloran]] about [[Lost Property]]. Guards: 2d1.\n- [ ] Lock up"
        )
    press("F2")
    click_link(book.reader, "2d1")
    assert book.notice.text() == "2d1: 2" and "2d1" not in log_text(window.campaign, "players")
    click_link(book.reader, "□")
    assert book.page.text.endswith("- [x] Lock up")
    click_link(book.reader, "Inspector Halloran")
    assert window.desk.character.name == book.title.text() == "Inspector Halloran"
    assert "The depot" in book.reader.toPlainText()
    press("Alt+Left")
    click_link(book.reader, "Lost Property")
    choose(QApplication.activePopupWidget(), "A place")
    assert (book.page.title, book.page.kind) == ("Lost Property", "place")
    assert "Ask Inspector Halloran about" in book.reader.preview(f"open:page:{book.page.id - 1}")
    press("Ctrl+Z")
    assert book.title.text() == "Where things stand"


def test_running_a_scene_by_keys(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    campaign = window.campaign
    press("Ctrl+F5", "Ctrl+F5", "Ctrl+Shift+R", "Ctrl+Shift+C")
    dialog = dialog_of(window)
    for box in list(dialog.players.values())[1:]:
        click(box)
    press("Return")
    first, second, *_ = (player.id for player in campaign.active_players())
    assert "Scene: The launderette\nWarm air" in log_text(campaign, second)
    assert "ELEVEN LOST" in log_text(campaign, first) and "ELEVEN LOST" not in log_text(campaign, second)
    assert "Nothing attacks" not in log_text(campaign)
    activate(window)
    press("Ctrl+4")
    assert window.docks["book"].on_view and window.docks["combat"].on_view
    press("Ctrl+Shift+D")
    assert "Due: The water rises" in window.statusBar().currentMessage()
    press("Ctrl+2", "Ctrl+K")
    enter("who knows what")
    book = panel(activate(window), "book")
    assert "The badge (unfound)" in book.reader.toPlainText()
    click_link(book.reader, "✓ session 1")
    assert dialog_of(window).view.current.line.kind == "clue"


def test_finding_words_and_linking_from_a_note(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    press("Ctrl+L")
    enter("They dream of [[saltley b")
    enter(".")
    [entry] = window.campaign.log.latest(1)
    assert (entry.text, entry.links[0].target.kind) == ("They dream of Saltley Basin.", "page")
    press("Ctrl+K")
    enter("milk float")
    assert panel(activate(window), "book").title.text() == "The last stop"
    press("Ctrl+K")
    enter("same launderette three")
    browser = dialog_of(window)
    assert "three times" in browser.view.current.line.text
    assert browser.scenes.currentItem().text(0) == "Top deck, ten past two"


def test_reordering_a_new_session_a_calendar_and_a_dropped_folder(launch, new_file, tmp_path):
    window = launch(new_file("glorantha", example=True))
    book = panel(window, "book")
    book.contents.setFocus()
    press("Alt+Down")
    scenes = sorted(
        (page for page in window.campaign.pages if page.kind == "scene"), key=lambda page: page.order
    )
    assert [page.title for page in scenes[:2]] == ["Under the toll stone", "The rope is cut"]
    window.desk.command_requested.emit("session")
    shown = book.reader.toPlainText()
    assert "untouched for 1 session" in shown and "Nobody will give up a hat" in shown
    assert "never lets a foot" not in shown.partition("Previously")[2]
    click_link(book.reader, "Waterday")
    dialog = dialog_of(window)
    pick(dialog.calendar, "Months and days")
    fill(dialog.months, "Thaw 30, Frost 20")
    fill(dialog.date, "2 Frost 9")
    press("Return")
    assert calendars.in_words(window.campaign.settings) == "2 Frost 9"
    (tmp_path / "v").mkdir()
    (tmp_path / "v/Weir.md").write_text("[[Eels]]")
    drop(activate(window), tmp_path / "v")
    assert "Eels" in dialog_of(window).warnings.toPlainText() and book.title.text() == "Weir"
