"""The documents' blocks, on screen. Nothing is ever loaded from outside."""

import re
from collections.abc import Iterable
from itertools import islice
from math import ceil, floor

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QColor, QDesktopServices, QImage, QTextCharFormat, QTextCursor, QTextFrame
from PySide6.QtWidgets import QTextBrowser

from gmrules.matching import searchable
from gmscreen.documents import blocks as b
from gmscreen.documents.html import Html, Look, anchor_of
from gmscreen.ui import theme
from gmscreen.ui.widgets.hidden_marks import highlight

_MOST_MARKS = 500


def _found_look() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(QColor(theme.current.colours.accent))
    look.setForeground(QColor(theme.current.colours.base))
    return look


def _html_of(frame: QTextFrame) -> str:
    cursor = frame.firstCursorPosition()
    cursor.setPosition(frame.lastPosition(), QTextCursor.MoveMode.KeepAnchor)
    return cursor.selection().toHtml()


class BlockView(QTextBrowser):
    link_clicked = Signal(str)
    link_hovered = Signal(str)  # empty when the pointer leaves one

    def __init__(self, name: str, scale: float = 1, spacing: int = 6) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)
        self.scale = scale
        self._spacing = spacing
        self._html = Html((), Look())
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(lambda url: self.link_hovered.emit(self._link_at(url)))

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "link":
            self.link_clicked.emit(self._link_at(url))
        elif url.scheme() in ("http", "https", "mailto"):
            QDesktopServices.openUrl(url)

    def _link_at(self, url: QUrl) -> str:
        return self._html.links[int(url.path())] if url.scheme() == "link" else ""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        image = QImage.fromData(self._html.pictures[int(QUrl(name).path())])
        room = self.viewport().size() * 0.85
        if image.width() <= room.width() and image.height() <= room.height():
            return image
        return image.scaled(
            room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )

    def look(self) -> Look:
        colours, size = theme.current.colours, theme.font(self.scale).pixelSize()
        return Look(
            colours.accent, colours.muted, colours.tint, (colours.base, colours.window), size, self._spacing
        )

    def show_blocks(self, blocks: Iterable[b.Block]) -> None:
        old, self._html = self._html, Html(blocks, self.look())
        if (old.text, old.pictures) != (
            self._html.text,
            self._html.pictures,
        ):  # or it would scroll to the top
            if old.pictures:
                self.clear()  # forgets the pictures that it has loaded
            self.setHtml(self._html.text)

    def mark(self, words: str) -> list[QTextCursor]:
        """Highlight a phrase wherever it stands, or else each of its words. Return the places, in order."""
        wanted, found = searchable(words), []
        if wanted:
            # Qt counts in UTF-16, and folding may change a letter's length, so each keeps its own place.
            letters = [
                searchable(letter) or " "
                for letter in self.toPlainText()
                for _ in range(1 + (letter > "\uffff"))
            ]
            text, places = "".join(letters), [place for place, own in enumerate(letters) for _ in own]
            pattern = re.escape(wanted) if wanted in text else "|".join(map(re.escape, wanted.split()))
            for match in islice(re.finditer(pattern, text), _MOST_MARKS):
                found.append(cursor := QTextCursor(self.document()))
                cursor.setPosition(places[match.start()])
                cursor.setPosition(places[match.end() - 1] + 1, QTextCursor.MoveMode.KeepAnchor)
        if found or self.extraSelections():
            self.setExtraSelections([highlight(cursor, _found_look()) for cursor in found])
        return found

    def show_box_of(self, link: str) -> bool:
        """Scroll to the tinted box that has a link. Return whether it was all in view already."""
        href = f'href="link:{self._html.links.index(link)}"' if link in self._html.links else ""
        frames = self.document().rootFrame().childFrames() if href else []
        if not (frame := next((one for one in frames if href in _html_of(one)), None)):
            return False
        box, bar = self.document().documentLayout().frameBoundingRect(frame), self.verticalScrollBar()
        before = bar.value()
        # One that is taller than the view counts as seen when it starts at the top.
        bar.setValue(min(max(before, ceil(box.bottom()) - self.viewport().height()), floor(box.top())))
        return bar.value() == before

    def go_to_heading(self, text: str) -> None:
        self.scrollToAnchor(anchor_of(text))
