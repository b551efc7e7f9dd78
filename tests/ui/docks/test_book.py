"""Preparing, running and recalling, in the window."""

import re

from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from gmscreen.actions.book import pages
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.opening import open_campaign
from gmscreen.ui.base.dialog import TextSheet
from gmscreen.ui.base.requests import ShowPage
from tests.helpers import log_text
from tests.ui.driving import (
    activate,
    choose,
    click,
    click_link,
    dialog_of,
    drop,
    enter,
    fill,
    panel,
    pick,
    press,
    wait_until,
    write,
)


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
    assert "Scene: The launderette\nMap: More of Route 94 is in view.\nWarm air" in log_text(campaign, second)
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
    window.desk.run_command("session")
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
    wait_until(lambda: window.findChild(TextSheet))
    assert "Eels" in dialog_of(window).text.toPlainText() and book.title.text() == "Weir"


def editing(window, text):
    target = pages.add(window.campaign, "Depot").target
    pages.write(window.campaign, target, text)
    window.desk.request_panel(ShowPage(target))
    press("F2", "Ctrl+End")
    return panel(window, "book")


def test_typing_is_still_saved_after_a_paste_that_is_too_long(launch, new_file):
    book = editing(launch(new_file("dawn-guard")), "Ten\N{NO-BREAK SPACE}past")
    book.editor.text.insertPlainText("x" * 100_000)
    QApplication.processEvents()
    assert "100,000 characters" in book.notice.text()
    write(" two")
    assert book.page.text == "Ten\N{NO-BREAK SPACE}past two"


def test_a_title_being_typed_is_kept_when_a_key_leaves_the_page(launch, new_file):
    window = launch(new_file("dawn-guard"))
    for title in ("Depot", "Garage"):
        press("Ctrl+Shift+E")
        write(title)
    press("F2")
    assert [page.title for page in window.campaign.pages] == ["Depot", "Garage"]


def test_enter_goes_on_with_a_quotation_and_a_second_ends_it(launch, new_file):
    window = launch(new_file("dawn-guard"))
    press("Ctrl+Shift+E")
    for line in ("Depot", "> [!read]", "Rain.", "", "Mine."):
        write(line)
        press("Return")
    assert [page.text for page in window.campaign.pages] == ["> [!read]\n> Rain.\n\nMine.\n"]


def test_completing_inside_a_link_does_not_close_it_twice(launch, new_file):
    book = editing(launch(new_file("dawn-guard")), "[[]] [[|there]]")
    press("Home", "Right", "Right")
    enter("dep")
    press("Right", "Right", "Right")
    enter("dep")
    assert book.page.text == "[[Depot]] [[Depot|there]]"


def test_only_what_players_would_get_is_tinted_while_writing(launch, new_file):
    lines = {
        "> [!read|wide]": True,
        "> One": True,
        "> > [!gm]": False,
        "> mine": False,
        ">": True,
        "> Two": True,
        "> GM only: mine": False,
        "Mine": False,
    }
    document = editing(launch(new_file("dawn-guard")), "\n".join(lines)).editor.text.document()
    looks = (document.findBlockByNumber(n).layout().formats() for n in range(len(lines)))
    tinted = [any(one.format.background().style() != Qt.BrushStyle.NoBrush for one in own) for own in looks]
    assert tinted == list(lines.values())


def test_a_page_dropped_on_the_lower_half_of_another_goes_after_it(launch, new_file):
    window = launch(new_file("dawn-guard"))
    first, *_ = [pages.add(window.campaign, title).target for title in "ABC"]
    window.desk.request_panel(ShowPage(first))
    contents, data = panel(window, "book").contents, QMimeData()
    for onto, expected in (("B", "BAC"), ("C", "BCA")):
        [item] = contents.findItems(onto, Qt.MatchFlag.MatchExactly)
        place = QPointF(contents.visualItemRect(item).bottomLeft()) + QPointF(5, -2)
        held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        contents.dropEvent(QDropEvent(place, Qt.DropAction.MoveAction, data, *held))
        QApplication.processEvents()
        assert "".join(page.title for page in Book(window.campaign).pages()) == expected


def test_a_page_that_was_out_of_sight_is_shown_before_it_is_read_out(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    window.desk.request_panel(ShowPage(Book(window.campaign).named("The last stop")))
    press("Ctrl+Shift+J")
    assert not window.docks["book"].on_view
    before = log_text(window.campaign, "players")
    press("Ctrl+Shift+R")
    assert window.docks["book"].on_view and log_text(window.campaign, "players") == before
    press("Ctrl+Shift+R")
    assert log_text(window.campaign, "players") != before


def test_a_clue_heeds_an_act_that_was_made_private(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    campaign = window.campaign
    first, second, *_ = (player.id for player in campaign.active_players())
    with campaign.action("Make the next act private"):
        campaign.change_settings(private=(second,))
    press("Ctrl+Shift+C")
    dialog_of(window)
    press("Return")
    assert "The tickets" in log_text(campaign, second) and "The tickets" not in log_text(campaign, first)
    assert campaign.settings.private is None


def test_hidden_text_is_shaded_as_it_is_typed_and_a_doubt_is_named(launch, new_file):
    book = editing(launch(new_file("dawn-guard")), "🎲 d%%10 ||red|| and %%blue%%\nA ")
    press("Ctrl+End")

    def shaded():
        return [one.cursor.selectedText() for one in book.editor.text.extraSelections()]

    assert shaded() == ["||red||", "%%blue%%"] and book.editor.doubt.isHidden()
    write("%%door")
    assert shaded()[-1] == "%%door" and "The %% on line 2" in book.editor.doubt.text()


def test_the_key_reads_out_only_the_passage_in_view_that_is_marked_next(launch, new_file):
    window = launch(new_file("dawn-guard"))
    editing(window, "> [!read]\n> One\n\n" + "Filler.\n\n" * 80 + "> [!read]\n> Two")
    reader = panel(window, "book").reader
    told = []
    for _ in range(4):
        press("Ctrl+Shift+R")
        told.append(log_text(window.campaign, "players"))
        assert told[-1].endswith("Two") or re.search(
            r"next\s+" + ("Two" if told[-1] else "One"), reader.toPlainText()
        )
    assert told == ["", "One", "One", "One\nTwo"]  # first it leaves the editor, and later it scrolls


def test_what_players_call_a_page_is_typed_above_it(launch, new_file):
    window = launch(new_file("dawn-guard"))
    book = editing(window, "Teeth.")
    pages.change(window.campaign, book.page.target, kind="scene")
    assert book.shown_as.box.text() == book.page.title
    fill(book.shown_as.box, "A quiet room")
    press("Ctrl+Shift+S")
    assert log_text(window.campaign, "players") == "Scene: A quiet room"


def test_a_page_whose_title_was_typed_comes_before_a_command_with_those_words(launch, new_file):
    window = launch(new_file("dawn-guard"))
    pages.add(window.campaign, "Handout D")
    press("Ctrl+K")
    enter("handout d")
    assert panel(activate(window), "book").title.text() == "Handout D"
