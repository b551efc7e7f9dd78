"""The documents' blocks, on screen. Nothing is ever loaded from outside."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QTextBrowser

from gmscreen.documents import blocks as b
from gmscreen.documents.html import Html, Look, anchor_of
from gmscreen.ui import theme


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

    def show_blocks(self, blocks: Iterable[b.Block]) -> None:
        colours, size = theme.current.colours, theme.font(self.scale).pixelSize()
        look = Look(
            colours.accent, colours.muted, colours.tint, (colours.base, colours.window), size, self._spacing
        )
        old, self._html = self._html, Html(blocks, look)
        if (old.text, old.pictures) != (
            self._html.text,
            self._html.pictures,
        ):  # or it would scroll to the top
            if old.pictures:
                self.clear()  # forgets the pictures that it has loaded
            self.setHtml(self._html.text)

    def go_to_heading(self, text: str) -> None:
        self.scrollToAnchor(anchor_of(text))
