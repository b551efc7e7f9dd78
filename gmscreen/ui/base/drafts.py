"""Text that is being typed, but is not yet part of the campaign, survives a crash."""

import json
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from gmscreen.model.campaign import Campaign
from gmscreen.storage.database import StorageError
from gmscreen.storage.lineage import Replaced
from gmscreen.ui.widgets.grids import EditGrid
from gmscreen.ui.widgets.inputs import LineBox, TextBox

# So that a key is painted first, and not after a write to the disk.
_DELAY_MS = 100
NPC_BOX = "new NPC"


class Drafts(QObject):
    replaced = Signal(object)  # Replaced: saving found that the file is now another version

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self._unsaved: dict[str, str] = {}
        self._boxes: dict[str, LineBox | TextBox] = {}
        self._is_open = True
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self._save)

    def __getitem__(self, name: str) -> str:
        return self._unsaved[name] if name in self._unsaved else self._campaign.draft(name)

    def __setitem__(self, name: str, text: str) -> None:
        self._unsaved[name] = text
        if self._is_open and not self._soon.isActive():
            self._soon.start()

    def close(self) -> None:
        self._save()
        self._soon.stop()
        self._is_open = False

    def _save(self) -> None:
        try:
            for name, text in list(self._unsaved.items()):
                if text != self._campaign.draft(name):
                    self._campaign.keep_draft(name, text)
                del self._unsaved[name]
        except Replaced as news:
            self.replaced.emit(news)
        except StorageError:
            pass  # the action that uses the text will say what is wrong

    def keep(self, name: str, box: LineBox | TextBox) -> None:
        """Put back what was being typed in the box, and save each change."""

        def typed() -> None:
            self[name] = box.text() if isinstance(box, LineBox) else box.toPlainText()

        if kept := self[name]:
            box.show_text(kept)
        box.textChanged.connect(typed)
        self._boxes[name] = box

    def discard(self, name: str) -> None:
        """Discard a draft, and empty its box if that has been built."""
        self[name] = ""
        if (box := self._boxes.get(name)) and isValid(box):
            box.clear()

    def keep_for_each(
        self, name: str, box: LineBox, owner: Callable[[], int | None], moved: SignalInstance
    ) -> None:
        """Keep a separate draft for each owner of a box that serves one owner after another."""

        key = f"{name} for {owner()}"  # whose text the box holds, even while others hear of the move first

        def typed() -> None:
            self[key] = box.text()

        def show() -> None:
            nonlocal key
            key = f"{name} for {owner()}"
            if isValid(box):
                box.show_text(self[key])

        if ownerless := self[name]:  # as earlier versions kept it
            self[name], self[key] = "", ownerless
        show()
        box.textChanged.connect(typed)
        moved.connect(show)

    def keep_while_open(self, dialog: QDialog, boxes: dict[str, LineBox | TextBox]) -> None:
        """Keep drafts of a dialog's boxes until the dialog is closed on purpose."""

        def forget() -> None:
            for name in boxes:
                self[name] = ""

        for name, box in boxes.items():
            self.keep(name, box)
        dialog.finished.connect(forget)

    def keep_cell(self, grid: EditGrid, owner: Callable[[], int | None]) -> None:
        """Keep a draft of the cell being edited, and resume it when the grid next shows `owner`'s rows."""
        name = ""

        def typed(row: int, column: int, text: str) -> None:
            nonlocal name
            name = f"cell of {grid.accessibleName()} {owner()}"
            self[name] = json.dumps([row, column, grid.cell(row, column).text(), text])

        def finished() -> None:
            nonlocal name
            if name:
                self[name], name = "", ""

        def resume() -> None:
            if self._is_open and not name and (kept := self[f"cell of {grid.accessibleName()} {owner()}"]):
                with suppress(ValueError, TypeError):  # an archive's drafts may hold anything
                    grid.resume(*json.loads(kept))

        grid.typed.connect(typed)
        grid.finished.connect(finished)
        grid.shown.connect(resume)
