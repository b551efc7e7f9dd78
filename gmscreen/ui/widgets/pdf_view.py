"""Showing and printing the real PDF."""

import atexit
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPageLayout, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmrules import UserError
from gmscreen.ui import theme
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_PRINT_DPI = 300
_still_open: WeakSet[Any] = WeakSet()


def _open(pdf: bytes) -> Any:
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    _still_open.add(document)
    atexit.unregister(_close_all)
    atexit.register(_close_all)  # after pypdfium2's own handler, and so run before it complains
    return document


def _close_all() -> None:
    for document in list(_still_open):
        document.close()


def page_image(document: Any, index: int, scale: float) -> QImage:
    picture = document[index].render(scale=scale).to_pil().convert("RGB")
    pixels = bytes(picture.tobytes())
    width = int(picture.width)
    height = int(picture.height)
    return QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def fit_printer(printer: "QPrinter", pdf: bytes) -> int:
    """Match the printer's paper to the document's, and return the number of pages."""
    from PySide6.QtCore import QSizeF
    from PySide6.QtGui import QPageSize

    document = _open(pdf)
    width, height = document[0].get_size()
    printer.setPageSize(QPageSize(QSizeF(min(width, height), max(width, height)), QPageSize.Unit.Point))
    printer.setPageOrientation(
        QPageLayout.Orientation.Landscape if width > height else QPageLayout.Orientation.Portrait
    )
    printer.setFullPage(True)
    return len(document)


def pages_to_print(printer: "QPrinter", count: int) -> list[int]:
    """Return the index of each page to send, following the printer's range, order and number of copies."""
    chosen = printer.pageRanges()
    if not chosen.isEmpty() and chosen.lastPage() > count:
        raise UserError(
            f"There is no page {chosen.lastPage()}: the last is page {count}. Nothing was printed."
        )
    pages = [index for index in range(count) if chosen.isEmpty() or chosen.contains(index + 1)]
    if printer.pageOrder() == printer.PageOrder.LastPageFirst:
        pages.reverse()
    # A print system that makes its own copies must be sent only one.
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return pages * copies if printer.collateCopies() else [page for page in pages for _ in range(copies)]


def print_pages(printer: "QPrinter", pdf: bytes, pages: list[int], carry_on: Callable[[float], bool]) -> bool:
    """Send the pages to a printer. `carry_on` is told the share done, and may answer False to stop."""
    document = _open(pdf)
    painter = QPainter()
    if not painter.begin(printer):
        return False
    for done, index in enumerate(pages, 1):
        image = page_image(document, index, _PRINT_DPI / 72)
        paper = painter.viewport()
        size = image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRectF(paper.x(), paper.y(), size.width(), size.height()), image)
        if not carry_on(done / len(pages)):
            printer.abort()
            break
        if done < len(pages):
            printer.newPage()
    return painter.end()


class _Page(QWidget):
    def __init__(self, view: "PdfView") -> None:
        super().__init__()
        self.setAccessibleName("Page preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._view = view
        self._drawn: tuple[object, QImage] | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(150, 150)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.angleDelta().y():
            self._view.turn(1 if event.angleDelta().y() < 0 else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        document = self._view.document
        index = self._view.index
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current.colours.raised))
            if document is None:
                painter.setPen(QColor(theme.current.colours.muted))
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._view.message
                )
                return
            width, height = document[index].get_size()
            scale = min((self.width() - 12) / width, (self.height() - 12) / height)
            if self._drawn is None or self._drawn[0] != (document, index, scale):
                self._drawn = (
                    (document, index, scale),
                    page_image(document, index, scale * self.devicePixelRatio()),
                )
            box = QRectF(0, 0, width * scale, height * scale)
            box.moveCenter(QRectF(self.rect()).center())
            painter.drawImage(box.toRect(), self._drawn[1])


class PdfView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.document: Any = None
        self.index = 0
        self.message = ""
        self._page = _Page(self)
        self.place = Label(look="muted")
        self._back = button("‹", lambda: self.turn(-1), name="Previous page")
        self._forward = button("›", lambda: self.turn(1), name="Next page")
        self.setLayout(column((self._page, 1), row(1, self._back, self.place, self._forward, 1)))
        self.turn(0)

    def show_pdf(self, pdf: bytes, message: str = "") -> None:
        if self.document is not None:
            self.document.close()
        self.document = _open(pdf) if pdf else None
        self.message = message
        self.turn(0)

    def turn(self, pages: int) -> None:
        count = 0 if self.document is None else len(self.document)
        self.index = max(0, min(self.index + pages, count - 1))
        self.place.setText(f"Page {self.index + 1} of {count}" if count else "")
        self._back.setEnabled(self.index > 0)
        self._forward.setEnabled(self.index < count - 1)
        self._page.update()
