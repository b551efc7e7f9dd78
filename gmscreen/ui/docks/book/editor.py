"""Writing a page. Every key is saved as it is typed."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from gmrules.hidden_text import doubt_in_words
from gmrules.matching import split_list
from gmrules.values import MAX_TEXT
from gmscreen.actions.book import dates, pages
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import MAX_SEGMENTS, PAGE_KINDS, Page, Target
from gmscreen.storage.pictures import SCHEME
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.picture_chooser import choose_picture
from gmscreen.ui.docks.book.highlighter import Highlighter
from gmscreen.ui.forms.linking_box import LinkingBox
from gmscreen.ui.widgets.buttons import add_item, menu_button
from gmscreen.ui.widgets.hidden_marks import shade_hidden_text
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import column, row

_HINT = "Markdown. [[ links to anything. > [!read] starts a passage to read out, and > [!clue] a clue."
_SNIPPETS = {
    "A passage to read out": "\n\n> [!read]\n> ",
    "A clue": "\n\n> [!clue] ",
    "A list to tick": "\n\n- [ ] ",
    "A table": "\n\n| Who | What |\n|---|---|\n| ",
}


class PageEditor(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel, self._campaign = panel, panel.campaign
        self._target: Target | None = None
        self.title = self._line(
            "Title", "Title", lambda target, text: pages.rename(self._campaign, target, text)
        )
        self.folder = self._line("Folder", "Folder", lambda _, text: self._change(folder=text))
        self.aliases = self._line(
            "Other names", "Other names", lambda _, text: self._change(aliases=split_list(text))
        )
        self.due = self._line(
            "Falls due",
            "Due: +3, or a date",
            lambda target, text: dates.set_due(self._campaign, target, text),
        )
        self.lines = (self.title, self.folder, self.aliases, self.due)
        self.kind = Choice(
            "Kind of page",
            [(kind, kind.capitalize()) for kind in PAGE_KINDS],
            picked=lambda: panel.run(lambda: self._change(kind=self.kind.chosen)),
        )
        self.clock = Choice(
            "Progress clock",
            [(0, "No clock"), *((n, f"Clock of {n}") for n in range(1, MAX_SEGMENTS + 1))],
            picked=lambda: panel.run(lambda: self._change(segments=self.clock.chosen)),
        )
        self.text = LinkingBox(self._campaign, "The page's text", _HINT)
        self._highlighter = Highlighter(self.text.document())
        shade_hidden_text(self.text)
        self.doubt = Notice()
        self._saved_text = ""
        self.text.textChanged.connect(self._typed)
        self.setLayout(
            column(
                row((self.title, 1), self.kind),
                row((self.folder, 1), (self.aliases, 1)),
                row((self.due, 1), self.clock, menu_button("Insert", self._fill_insertions)),
                (self.text, 1),
                self.doubt,
            )
        )

    def _line(self, name: str, hint: str, save: Callable[[Target, str], object]) -> LineBox:
        """Return a one-line box that saves its text when it loses the focus."""
        box = LineBox(name, hint, enter=lambda: self.text.setFocus())

        def finished() -> None:
            if box.isModified() and (target := self._target):
                box.setModified(False)
                self._panel.run(lambda: save(target, box.text()))

        box.editingFinished.connect(finished)
        return box

    def save_lines(self) -> None:
        """Save the one-line boxes now, for a key that leaves the page without moving the focus."""
        for box in self.lines:
            box.editingFinished.emit()

    def _written(self) -> str:
        """Return the editor's text with its no-break spaces, which Qt's plain text would make ordinary."""
        return re.sub("[\u2028\u2029]", "\n", self.text.document().toRawText())

    def _change(self, **fields: object) -> None:
        if self._target:
            pages.change(self._campaign, self._target, **fields)

    def _typed(self) -> None:
        # Highlighting sends the same signal.
        if (target := self._target) and (text := self._written()) != self._saved_text:
            run = self._panel.desk.undo_group(target.key, typing=True)
            is_saved = self._panel.run(lambda: pages.write(self._campaign, target, text, run))
            if (
                not is_saved and len(text) > MAX_TEXT
            ):  # left in the box, it would stop all later keys being saved
                QTimer.singleShot(0, self, self._panel.refresh)

    def show_page(self, page: Page) -> None:
        is_another = page.target != self._target
        self._target = page.target
        due = "" if page.due is None else calendars.in_words(self._campaign.settings, page.due)
        lines = {
            self.title: page.title,
            self.folder: page.folder,
            self.aliases: ", ".join(page.aliases),
            self.due: due,
        }
        for box, text in lines.items():
            if is_another or not box.isModified():
                box.show_text(text)
        self.kind.choose(page.kind)
        self.kind.setEnabled(page.character is None)
        self.clock.choose(page.segments)
        self.clock.setVisible(page.kind == "thread" or bool(page.segments))
        cursor = self.text.textCursor().position()
        if (text := Book(self._campaign).text(page)) != self._written():
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
        self._saved_text = self._written()
        self.doubt.say(doubt_in_words(self._saved_text))
        if not is_another and (moved := self.text.textCursor()).position() != cursor:  # as by an undo
            moved.setPosition(min(cursor, self.text.document().characterCount() - 1))
            self.text.setTextCursor(moved)

    def _insert(self, text: str) -> None:
        self.text.insertPlainText(text)
        self.text.setFocus()

    def _fill_insertions(self, menu: QMenu) -> None:
        for title, snippet in _SNIPPETS.items():
            add_item(menu, title, partial(self._insert, snippet))
        add_item(menu, "A picture…", self._add_picture)

    def _add_picture(self) -> None:
        target = self._target

        def insert(key: str) -> None:
            markdown = f"\n\n![]({SCHEME}{key})\n\n"
            if target == self._target and self.isVisible():
                self._insert(markdown)
            elif target:  # the GM has moved on while it was being read
                book = Book(self._campaign)
                pages.write(self._campaign, target, book.text(book.page(target)) + markdown)

        choose_picture(self._panel, "Add a picture", insert)
