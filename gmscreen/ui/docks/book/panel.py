"""The Book: its contents beside one page, which is read or written."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMenu, QStackedWidget, QWidget

from gmrules import UserError
from gmrules.markdown.plain import spoken
from gmscreen.actions import handouts
from gmscreen.actions.book import dates, pages
from gmscreen.documents.blocks import Para
from gmscreen.documents.jobs import Job
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.book.passages import CLUE, READ
from gmscreen.model.book_records import PAGE_KINDS, Page, PageKind, Target
from gmscreen.model.changes import Changed, Changes
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.command import command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.read_ahead import ReadAhead
from gmscreen.ui.base.requests import (
    AskForNpc,
    ImportTables,
    MakeMap,
    PanelRequest,
    ShowHandout,
    ShowMap,
    ShowPage,
    ShowRolled,
)
from gmscreen.ui.docks.book.arranging import Arranging
from gmscreen.ui.docks.book.contents import Contents, Folder, Location, Overview
from gmscreen.ui.docks.book.shown_as import ShownAs
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, menu_button, more_button, on_keys
from gmscreen.ui.widgets.drawer import Drawer
from gmscreen.ui.widgets.hidden_marks import selection_for_players
from gmscreen.ui.widgets.inputs import SearchBox
from gmscreen.ui.widgets.labels import Caption, Label
from gmscreen.ui.widgets.layout import boxed, column, row, settle_layouts
from gmscreen.visibility.gate import view_for
from gmscreen.visibility.journal import worth_recalling

if TYPE_CHECKING:
    from gmscreen.ui.docks.book.printed_view import PrintedView

_ROOM_FOR_BOTH = 560
_HISTORY = 100
_MOST_HEADINGS = 80
_SELECTION = "Book/With the selected words"


class BookPanel(Panel):
    follows = ~Changed.SELECTION

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        # This module is imported at launch, for its commands. These wait until the dock is seen.
        from gmscreen.ui.docks.book.editor import PageEditor
        from gmscreen.ui.docks.book.reader import PageReader

        super().__init__(desk, parent)
        self._book = Book(self.campaign)
        scene = self.campaign.pages.get(self.campaign.settings.scene)
        self._history: list[Location] = [scene.target if scene else Overview.STANDING]
        self._place = 0
        self._editing = self._browsing = self._out_of_sight = self._as_printed = False
        self.contents = Contents(self._book, self._go, lambda *where: self._arranging.move(*where))
        self._arranging: Arranging = Arranging(self, self.contents)
        self.reader = PageReader(self)
        self.first_focus: QWidget = self.reader
        self.editor = PageEditor(self)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.reader)
        self._stack.addWidget(self.editor)
        self.shown_as = ShownAs(self)
        self.as_printed = button(
            "As printed", self.toggle_printed, name="The PDF's own page, or the text (P)"
        )
        self._page_side = boxed(column(row((self.shown_as, 1), self.as_printed), (self._stack, 1)))
        self.title = Caption(look="heading", elide=True)
        self.browse = button("≡", self._toggle_contents, name="Contents")
        self.back = button("←", partial(self._step, -1), name="Back (Alt+Left)")
        self.forward = button("→", partial(self._step, 1), name="Forward (Alt+Right)")
        self.edit = button("Edit", self._toggle_editing, name="Edit the page, or read it (F2)")
        self.new = menu_button("New", self._fill_new, name="New page")
        self.more = more_button(
            "Outline, find, and what to do with the page or selected words", self._fill_page_menu
        )
        self.search = SearchBox("Find in the page", "Find in the page", enter=partial(self._find, 1))
        self.search.textChanged.connect(lambda: self._find(0))
        on_keys(self.search, "Shift+Return Shift+Enter", partial(self._find, -1))
        self.matches = Label(look="muted")
        self._finding = Drawer(row((self.search, 1), self.matches), wanted=self.search.text)
        context_menu(self.reader, self._fill_page_menu)
        on_keys(self.reader, "/", self.find_in_page)
        on_keys(self.reader, "P", partial(self.run, self.toggle_printed))
        for small in (self.browse, self.back, self.forward):
            small.setFixedWidth(scaled(30))
        self.reading = ReadAhead(desk, self._reading_ahead(), self.refresh, self)
        self._bind_keys()
        self.contents.itemClicked.connect(lambda _: self._leave_contents())
        context_menu(self.contents, self._fill_menu)
        self.lay_out(
            row(self.browse, self.back, self.forward, (self.title, 1), self.edit, self.new, self.more),
            self._finding,
            (row((self.contents, 3), (self._page_side, 7)), 1),
            self.reader.result,
        )

    @cached_property
    def printed(self) -> "PrintedView":
        from gmscreen.ui.docks.book.printed_view import PrintedView

        view = PrintedView(self, self._say_found)
        self._stack.addWidget(view)
        view.sheet.clicked.connect(self.reader.follow_link)
        self._bind_page_keys(view.sheet)
        on_keys(view.sheet, "/", self.find_in_page)
        on_keys(view.sheet, "P", self.toggle_printed)
        on_keys(view.sheet, "Ctrl+C", self._copy)
        context_menu(view.sheet, self._fill_page_menu)
        return view

    @property
    def _is_printed(self) -> bool:
        return self._stack.currentWidget() not in (self.reader, self.editor)

    @command(
        "as-printed", "Book", 3, "Show the page as printed, or its text", keys="Shift+F2", also="pdf cut"
    )
    def toggle_printed(self) -> None:
        if not (self.page and self.page.printed):
            raise UserError("Open a page that came from a PDF first.")
        self._as_printed = not self._is_printed
        self._go(self.location)
        self._show_page_side()

    def _focus_the_page(self) -> None:
        (self.editor.text if self._editing else self.first_focus).setFocus()

    def _reading_ahead(self) -> Iterator[object]:
        """Read what the overviews need, yielding after each small step."""
        yield from self.desk.memory.reading_ahead()
        recalled = worth_recalling(self.campaign, self.campaign.settings.session - 1)
        yield from map(view_for(self.campaign, "present").line, recalled)

    def _bind_page_keys(self, widget: QWidget) -> None:
        on_keys(widget, "Alt+Left", partial(self._step, -1))
        on_keys(widget, "Alt+Right", partial(self._step, 1))
        on_keys(widget, "F2", self._toggle_editing)

    def _bind_keys(self) -> None:
        for widget in (self.contents, self.reader, self.editor.text):
            self._bind_page_keys(widget)
        for box in (*self.editor.lines, self.shown_as.box):
            on_keys(box, "F2", self._toggle_editing)
        on_keys(self.contents, "Return Enter", self._leave_contents)

    @property
    def location(self) -> Location:
        return self._history[self._place]

    @property
    def page(self) -> Page | None:
        return self._book.find_page(self.location) if isinstance(self.location, Target) else None

    def job_to_print(self) -> Job:
        return Job("map", "players", map=self.page.id) if self.page and self.page.map else Job("prep")

    def show_changes(self, changes: Changes) -> None:
        self.contents.forget_outdated(changes)
        self.refresh()

    def refresh(self) -> None:
        page = self.page
        # A page that is deleted or undone keeps its place in the history, since it may come back.
        location = self.location if page or isinstance(self.location, Overview) else Overview.STANDING
        if isinstance(location, Overview) and self.reading.is_pending():
            self.reader.show_blocks([Para("Opening the book…")])
            self._stack.setCurrentWidget(self.reader)
            return
        editing = self._editing and page is not None
        self.title.setText(
            location.value if isinstance(location, Overview) else self._book.page(location).title
        )
        self.contents.refresh(location)
        self.shown_as.show_page(page)
        if page and editing:
            self.editor.show_page(page)
        else:
            self.reader.show_location(location)
        shown: QWidget = self.editor if editing else self.reader
        if page and page.printed and self._as_printed and not editing:
            shown = self.printed
            self.printed.show_page(page, page.printed)
        self._stack.setCurrentWidget(shown)
        self.first_focus = self.reader if editing else shown
        self.as_printed.setVisible(bool(page and page.printed) and not editing)
        self.as_printed.setText("As text" if self._is_printed else "As printed")
        self.edit.setText("Done" if editing else "Edit")
        self.edit.setEnabled(page is not None)
        self.back.setEnabled(self._place > 0)
        self.forward.setEnabled(self._place + 1 < len(self._history))

    @command("new-map", "Book", 0, "New map…")
    def new_map(self) -> None:
        if path := file_chooser.file_to_open(self, "The map's picture", file_chooser.PICTURES):
            self.desk.request_panel(MakeMap(path))

    def showEvent(self, event: QShowEvent) -> None:
        """Follow the dock's visibility, since only the dock can tell when it is behind another's tab."""
        dock = self.parentWidget()
        while dock and not isinstance(dock, QDockWidget):
            dock = dock.parentWidget()
        if isinstance(dock, QDockWidget):
            dock.visibilityChanged.connect(self._dock_seen, Qt.ConnectionType.UniqueConnection)
        self._dock_seen(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._dock_seen(False)  # as when another part of the Book is in front

    def _dock_seen(self, visible: bool) -> None:
        # Put off, so that the key which brings the dock forward still finds that it was out of sight.
        QTimer.singleShot(0, self, lambda: setattr(self, "_out_of_sight", not visible))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """Show the contents beside the page, or just one of the two if the dock is narrow."""
        is_narrow = self.width() < scaled(_ROOM_FOR_BOTH)
        self.browse.setVisible(is_narrow)
        self.forward.setVisible(not is_narrow)
        self.new.setVisible(self._browsing or not is_narrow)
        self.contents.setVisible(self._browsing or not is_narrow)
        self._page_side.setVisible(not (self._browsing and is_narrow))

    def _toggle_contents(self) -> None:
        self._browsing = not self._browsing
        self._share_room()
        (self.contents if self._browsing else self.first_focus).setFocus()

    def _leave_contents(self) -> None:
        if isinstance(page := self.contents.chosen, Page) and page.map:
            self.desk.request_panel(ShowMap(page.target))
        if self._browsing and not isinstance(self.contents.chosen, Folder | None):
            self._toggle_contents()

    def reveal(self, request: PanelRequest) -> None:
        self._show_page_side()
        match request:
            case ShowPage(page=str(title)):
                self.reader.offer_to_make(title)
            case ShowPage(page=Target() as target, words=words):
                if self._book.page(target).map and not request.beside_map:
                    self.desk.request_panel(ShowMap(target, words))
                    return
                self._go(target)
                self.search.setText(words)
                if request.is_entered:
                    settle_layouts()
                    self.reader.show_next_passage()
            case ShowRolled():
                self.reader.result.show_result(request.table, request.text)
        self._focus_the_page()

    def _show_page_side(self) -> None:
        self._save_lines()
        self._browsing = False
        self._share_room()
        self.first_focus.setFocus()

    @command("new-page", "Book", 0, "New page", keys="Ctrl+Shift+E")
    def new_page(self) -> None:
        self.editor.save_lines()
        self._add("note")

    @command("new-handout", "Book", 0, "New handout", also="prop letter poster", unseen=True)
    def new_handout(self) -> None:
        self.run(lambda: self.desk.request_panel(ShowHandout(handouts.add(self.campaign).id)))

    @command("standing", "Book", 1, "Where things stand")
    def show_standing(self) -> None:
        self._go(Overview.STANDING)
        self._show_page_side()

    @command("knowledge", "Book", 2, "Who knows what")
    def show_knowledge(self) -> None:
        self._go(Overview.KNOWLEDGE)
        self._show_page_side()

    @command("find-in-page", "Book", 3, "Find in the page", keys="Ctrl+/")
    def find_in_page(self) -> None:
        self._go(self.location)
        self._finding.open(self.search)
        self.search.selectAll()

    def _find(self, step: int) -> None:
        if self._is_printed:
            self.printed.find_next(self.search.text(), step)
            return
        place, count = self.reader.find_next(self.search.text(), step)
        self._say_found(f"{place} of {count}" if count else "Not here" if self.search.text() else "")

    def _say_found(self, words: str) -> None:
        self.matches.setText(words)
        self._finding.settle()

    @command("shown-as", "Book", 4, "Change what players call the page", also="rename alias shown as")
    def edit_shown_as(self) -> None:
        self._show_page_side()
        if self.shown_as.isHidden():
            raise UserError("Open a page of the book first. A character has an alias instead.")
        self.shown_as.box.setFocus()
        self.shown_as.box.selectAll()

    @command("split-page", "Book", 4, "Split the page at its headings")
    def split_page(self) -> None:
        from gmscreen.transfer.adventure.adventure_import import split_page

        self.editor.save_lines()
        made = split_page(self.campaign, self._book.page(self.page.target if self.page else None).target)
        self.notice.say(f"It is now {made + 1} pages. Ctrl+Z joins them again.", fault=False)

    def _selected(self, is_needed: bool = True, is_for_players: bool = False) -> str:
        box = self.editor.text if self._editing else self.reader
        if self._is_printed:
            words = self.printed.selected(as_prose=is_for_players)
        else:
            words = box.textCursor().selection().toPlainText().replace("\ufffc", "").strip()
        if is_needed and not words:
            raise UserError("Select some words on the page first.")
        if self._is_printed or not (is_for_players and words):
            return words
        if not (words := selection_for_players(box)):
            raise UserError("All of that is inside a comment, so players get none of it.")
        return self.reader.without_buttons(words)

    @command("read-selection", _SELECTION, 30, "Read the selection aloud")
    def read_selection(self) -> None:
        self.reader.select_whole_words()
        words = self._selected(is_for_players=True)
        self.reader.uses.read_out(spoken(words) if self._editing else words)

    @command("clue-selection", _SELECTION, 30, "Make the selection a clue")
    def make_clue(self) -> None:
        self.reader.uses.make_clue(self._selected(is_for_players=True))

    @command("npc-selection", _SELECTION, 30, "Make the selection an NPC")
    def make_npc(self) -> None:
        self.desk.request_panel(AskForNpc(self._selected()))

    @command("table-selection", _SELECTION, 30, "Make the selection a table…")
    def make_table(self) -> None:
        self.desk.request_panel(ImportTables(self._selected()))

    @command("loot", _SELECTION, 30, "Give the selection as loot…", also="treasure share money")
    def give_loot(self) -> None:
        from gmscreen.ui.forms.loot import LootDialog

        LootDialog(self, self._selected(is_needed=False, is_for_players=not self._is_printed)).show()

    @command("handout-selection", _SELECTION, 30, "Make a handout of the selection or page")
    def make_handout(self) -> None:
        self.reader.uses.make_handout(self._selected(is_needed=False, is_for_players=True))

    def _copy(self) -> None:
        if self._is_printed:
            QApplication.clipboard().setText(self._selected(is_needed=False))
        else:
            (self.editor.text if self._editing else self.reader).copy()

    def _fill_page_menu(self, menu: QMenu) -> None:
        if self._selected(is_needed=False):
            add_item(menu, "Copy", self._copy, keys="Ctrl+C")
            for name in ("read-selection", "clue-selection", "npc-selection", "table-selection", "loot"):
                self.desk.add_command(menu, name)
        for name in ("handout-selection", "find-in-page", "split-page"):
            self.desk.add_command(menu, name)
        menu.addSeparator()
        for heading in self.reader.headings()[:_MOST_HEADINGS]:
            add_item(
                menu,
                f"{'›' * (heading.level - 1)} {heading.text}",
                partial(self._go_to_heading, heading.text),
            )

    def _go_to_heading(self, text: str) -> None:
        self._as_printed = False
        self._go(self.location)
        self.reader.go_to_heading(text)
        self.reader.setFocus()

    @command("run-scene", "Book", 10, "Start the prepared scene", keys="Ctrl+Shift+S; Ctrl+F5")
    def start_scene(self) -> None:
        page, was_on_view = self.page, self._show_the_page()
        if was_on_view or not page or page.id == self.campaign.settings.scene:
            self.run(self.reader.start_scene)
        else:
            self.notice.say("This is the page that was open. Press the key again to use it.", fault=False)

    @command("read-out", "Book", 11, "Read out the next passage", keys="Ctrl+Shift+R")
    def read_out(self) -> None:
        if self._selected(is_needed=False) and not (self._editing or self._out_of_sight):
            self.run(self.read_selection)
            return
        was_another_view, self._as_printed = self._editing or self._is_printed, False
        self.run(partial(self.reader.give_next, READ, self._show_the_page() and not was_another_view))

    @command("clue", "Book", 12, "Give a clue…", keys="Ctrl+Shift+C")
    def give_clue(self) -> None:
        self.run(partial(self.reader.give_next, CLUE, self._show_the_page()))

    def _show_the_page(self) -> bool:
        """Bring the open page into view, to be read. Return whether it was in view already."""
        was_on_view = not (self._out_of_sight or self._page_side.isHidden())
        self._show_page_side()
        self._go(self.location)
        settle_layouts()
        self._focus_the_page()
        return was_on_view

    @command("next-day", "Book", 20, "Advance the date by a day", keys="Ctrl+Shift+D", unseen=True)
    def next_day(self) -> None:
        come = [f"Due: {page.title}" for page in dates.set_date(self.campaign, "+1")]
        self.desk.status_message.emit(" · ".join((calendars.in_words(self.campaign.settings), *come)))

    def _save_lines(self) -> None:
        self.editor.save_lines()
        self.shown_as.save()

    def _go(self, location: Location, editing: bool = False) -> None:
        self._save_lines()
        if location != self.location:
            self._history = [*self._history[: self._place + 1][-_HISTORY:], location]
            self._place = len(self._history) - 1
            self.notice.say()
            self.search.clear()
        self._editing = editing
        self.refresh()

    def _step(self, by: int) -> None:
        if 0 <= self._place + by < len(self._history):
            self._place += by
            self._editing = False
            self.refresh()
            self._focus_the_page()

    def _toggle_editing(self) -> None:
        self.edit.setFocus()  # a box that is being typed in saves when it is left
        self._editing = not self._editing and self.page is not None
        self.refresh()
        self._focus_the_page()

    def _fill_new(self, menu: QMenu) -> None:
        for kind in PAGE_KINDS:
            if kind != "character":  # each has its page already
                add_item(menu, kind.capitalize(), partial(self._add, kind))
        self.desk.add_command(menu, "new-map", "Map…")

    def _add(self, kind: PageKind) -> None:
        chosen = self.contents.chosen
        folder = chosen.folder if isinstance(chosen, Page) else ""
        if isinstance(chosen, Folder):
            folder = chosen.path
        if self.run(
            lambda: self._go(pages.add(self.campaign, kind=kind, folder=folder).target, editing=True)
        ):
            self._browsing = False
            self._share_room()
            self.editor.title.setFocus()
            self.editor.title.selectAll()

    def _fill_menu(self, menu: QMenu) -> None:
        self._fill_new(menu.addMenu("New"))
        if isinstance(self.contents.chosen, Page):
            add_item(menu, "Edit", self._toggle_editing, keys="F2")
        self._arranging.fill(menu)
