"""A text box in which "[[" completes the name of anything in the campaign."""

import re
from functools import cached_property

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter

from gmrules.markdown.wikilinks import can_be_linked
from gmrules.matching import searchable
from gmscreen.model.book.index import Book
from gmscreen.model.campaign import Campaign
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import Act
from gmscreen.ui.widgets.inputs import TextBox

_OPEN_LINK = re.compile(r"\[\[([^\[\]|#]{0,80})$")
_REST_OF_LINK = re.compile(r"(?:[|#\\][^\[\]]{0,700})?\]\]")
_OFFERED = 12
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Tab)


class LinkingBox(TextBox):
    def __init__(
        self,
        campaign: Campaign,
        name: str,
        hint: str,
        lines: int = 0,
        enter: Act | None = None,
        stored: bool = True,
    ) -> None:
        super().__init__(name, hint, lines=lines, enter=enter, stored=stored)
        self._book, self._takes_enter = Book(campaign), enter is not None
        self._names: list[tuple[str, str]] = []  # folded and as written; gathered once for each link
        self._offers = QStringListModel(self)

    @cached_property
    def _completer(self) -> QCompleter:
        completer = QCompleter(self._offers, self)
        completer.setWidget(self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.activated.connect(self._complete)
        return completer

    def _typed(self) -> str | None:
        """Return the text between an unclosed "[[" and the cursor, or None if no link is open."""
        before = self.textCursor()
        before.movePosition(
            QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, min(90, before.positionInBlock())
        )
        found = _OPEN_LINK.search(before.selectedText())
        return found[1] if found else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup() if self._names else None
        if popup and popup.isVisible() and event.key() in _POPUP_KEYS:
            event.ignore()  # the list takes it
            return
        if event.text() == "\r" and not self._takes_enter and self._go_on_quoting():
            return
        super().keyPressEvent(event)
        if (typed := self._typed()) is not None and event.text():
            self._offer(searchable(typed))
        elif popup and event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Shift):
            popup.hide()
            self._names = []

    def _go_on_quoting(self) -> bool:
        """Start a quotation's next line, or at an empty one end the quotation. Return whether it is one."""
        cursor = self.textCursor()
        if not ((line := cursor.block().text()).startswith(">") and cursor.atBlockEnd()):
            return False
        if line == "> ":
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText("\n" if line == "> " else "\n> ")
        self.setTextCursor(cursor)
        return True

    def _offer(self, wanted: str) -> None:
        if not self._names:
            names = dict.fromkeys(name for name, _ in self._book.everything() if can_be_linked(name))
            self._names = [(searchable(name), name) for name in names]
        found = [pair for pair in self._names if wanted in pair[0]]
        found.sort(key=lambda pair: not pair[0].startswith(wanted))
        self._offers.setStringList([name for _, name in found[:_OFFERED]])
        area = self.cursorRect().translated(self.viewport().pos())
        area.setWidth(scaled(260))
        self._completer.complete(area)
        if popup := self._completer.popup():
            popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        cursor = self.textCursor()
        for _ in self._typed() or "":
            cursor.deletePreviousChar()
        following = QTextCursor(cursor)
        following.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        rest = _REST_OF_LINK.match(following.selectedText())
        cursor.insertText(name if rest else f"{name}]]")
        if rest and rest[0] == "]]":
            self.moveCursor(QTextCursor.MoveOperation.Right)
            self.moveCursor(QTextCursor.MoveOperation.Right)
        self._names = []
