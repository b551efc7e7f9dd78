"""The book's pages in their folders. A folder is filled when it is first opened."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from itertools import dropwhile

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from gmscreen.model.book.index import Book
from gmscreen.model.book_records import Page, Target
from gmscreen.model.changes import Changed, Changes
from gmscreen.ui import theme
from gmscreen.ui.widgets.labels import tip


class Overview(Enum):
    """The book's two generated pages."""

    STANDING = "Where things stand"
    KNOWLEDGE = "Who knows what"


Location = Target | Overview


@dataclass(eq=False)
class Folder:
    path: str
    contents: "list[Folder | Page]" = field(default_factory=list)


_CHARACTERS = Folder("Every character")


class _Item(QTreeWidgetItem):
    def __init__(self, title: str, holds: Folder | Page | Overview) -> None:
        super().__init__([title])
        self.holds = holds
        if isinstance(holds, Folder):
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        if isinstance(holds, Page):
            self.setToolTip(0, tip(f"{title}: {'closed ' if holds.closed else ''}{holds.kind}"))
            if holds.closed:
                self.setForeground(0, QColor(theme.current.colours.muted))
        else:
            self.setFont(0, theme.font(bold=True))


def _folders(pages: list[Page]) -> Folder:
    """Arrange pages in a tree of folders, each folder at the place of its first page, and return the root."""
    folders = {"": Folder("")}

    def folder(path: str) -> Folder:
        if path not in folders:
            folders[path] = Folder(path)
            folder(path.rpartition("/")[0]).contents.append(folders[path])
        return folders[path]

    for page in pages:
        folder(page.folder).contents.append(page)
    return folders[""]


class Contents(QTreeWidget):
    """The tree of the book's pages. `dropped` gets a page, its new folder, and the page to go before."""

    def __init__(
        self,
        book: Book,
        picked: Callable[[Location], object],
        dropped: Callable[[Target, str, Target | None], object],
    ) -> None:
        super().__init__()
        self.setAccessibleName("Contents of the book")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(theme.scaled(12))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self._book, self._picked, self._dropped = book, picked, dropped
        self._is_outdated = True
        self._open = set[str]()
        self._items: dict[Location | str, _Item] = {}
        self.itemExpanded.connect(self._fill)
        self.itemCollapsed.connect(lambda item: self._open.discard(item.holds.path))
        self.currentItemChanged.connect(self._moved)

    @property
    def chosen(self) -> Folder | Page | Overview | None:
        item = self.currentItem()
        return item.holds if isinstance(item, _Item) and item.holds is not _CHARACTERS else None

    def neighbour(self, step: int) -> Folder | Page | Overview | None:
        """Return the chosen item's next or previous sibling of the same sort, or None."""
        if (item := self.currentItem()) is None:
            return None
        parent = item.parent() or self.invisibleRootItem()
        place = parent.indexOfChild(item) + step
        while isinstance(other := parent.child(place), _Item):
            if type(other.holds) is type(self.chosen) and other.holds is not _CHARACTERS:
                return other.holds
            place += step
        return None

    def forget_outdated(self, changes: Changes) -> None:
        lists_everyone = _CHARACTERS.path in self._open
        self._is_outdated |= changes.has(
            Changed.OUTLINE | (Changed.ROSTER if lists_everyone else Changed.NAMES)
        )

    def refresh(self, location: Location) -> None:
        with QSignalBlocker(self):
            folder = self.chosen.path if isinstance(self.chosen, Folder) and self.hasFocus() else None
            if self._is_outdated:
                self._is_outdated = False
                self._rebuild()
            self._choose(folder if folder in self._items else location)

    def _rebuild(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self._items = {one: _Item(one.value, one) for one in Overview}
        self.addTopLevelItems(list(self._items.values()))
        self._add(self.invisibleRootItem(), [*_folders(self._book.pages()).contents, _CHARACTERS])
        self.verticalScrollBar().setValue(scrolled)

    def _add(self, parent: QTreeWidgetItem, contents: list[Folder | Page]) -> None:
        items = []
        for one in contents:
            items.append(_Item(one.title if isinstance(one, Page) else one.path.rpartition("/")[2], one))
            self._items.setdefault(one.target if isinstance(one, Page) else one.path, items[-1])
        parent.addChildren(items)
        for item in items:
            if isinstance(item.holds, Folder) and item.holds.path in self._open:
                self._expand(item)

    def _expand(self, item: _Item) -> None:
        self._fill(item)
        item.setExpanded(True)

    def _fill(self, item: _Item) -> None:
        if not isinstance(folder := item.holds, Folder):
            return
        self._open.add(folder.path)
        if not item.childCount():
            roster = self._book.campaign.characters.in_play() if folder is _CHARACTERS else []
            self._add(
                item, folder.contents or [self._book.page(Target("character", one.id)) for one in roster]
            )

    def _choose(self, wanted: Location | str | None) -> None:
        page = self._book.find_page(wanted) if isinstance(wanted, Target) else None
        parts = page.folder.split("/") if page and page.id else []
        for depth in range(len(parts)):
            if folder := self._items.get("/".join(parts[: depth + 1])):
                self._expand(folder)
        if isinstance(self.chosen, Page) and self.chosen.target == wanted:
            return
        if wanted is not None and wanted in self._items:
            self.setCurrentItem(self._items[wanted])
        else:
            self.setCurrentIndex(self.rootIndex())

    def _moved(self) -> None:
        if isinstance(chosen := self.chosen, Page | Overview):
            self._picked(chosen.target if isinstance(chosen, Page) else chosen)

    def dropEvent(self, event: QDropEvent) -> None:
        """Report a dropped page's new place. The campaign does the moving, and the tree follows."""
        moving, item = self.chosen, self.itemAt(event.position().toPoint())
        onto = item.holds if isinstance(item, _Item) else Folder("")
        event.setDropAction(Qt.DropAction.IgnoreAction)
        if not isinstance(moving, Page) or onto is _CHARACTERS or onto is moving:
            return
        if item and isinstance(onto, Page):
            before: Target | None = onto.target
            if event.position().y() > self.visualItemRect(item).center().y():
                together = (page.target for page in self._book.pages() if page.folder == onto.folder)
                later = list(dropwhile(lambda target: target != onto.target, together))[1:]
                before = next((target for target in later if target != moving.target), None)
            self._dropped(moving.target, onto.folder, before)
        elif isinstance(onto, Folder):
            self._dropped(moving.target, onto.path, None)
