"""The log opened large, a scene at a time."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from gmrules.ids import EntryId
from gmrules.text import joined, shortened
from gmscreen.model import entry_kinds
from gmscreen.model.changes import Changed, Changes
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.docks.log.amend_dialog import AmendDialog
from gmscreen.ui.docks.log.log_view import LogView, log_row
from gmscreen.ui.widgets.buttons import button, on_keys
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row
from gmscreen.visibility.gate import view_for

# A longer stretch with no heading is split into parts, so that each opens at once.
_LONGEST_PART = 300


class _Stretch(QTreeWidgetItem):
    """The entries from position `first` to just before `stop`."""

    def __init__(self, title: str, first: int, stop: int) -> None:
        super().__init__([shortened(" ".join(title.split()), 100)])
        self.first, self.stop = first, stop


class LogBrowser(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "The whole log", width=1080, height=720)
        self._desk, self._campaign = desk, desk.campaign
        self._stretches: list[_Stretch] = []
        self.scenes = QTreeWidget()
        self.scenes.setAccessibleName("Sessions and scenes")
        self.scenes.setHeaderHidden(True)
        self.scenes.setUniformRowHeights(True)
        self.scenes.currentItemChanged.connect(lambda: self._show_stretch())
        self.when = Label(look="muted")
        self.view = LogView()
        self.view.hint = "Nothing was logged here."
        self.view.doubleClicked.connect(lambda: self._amend())
        on_keys(self.view, "Return Enter F2", self._amend)
        self.lay_out(
            (row((self.scenes, 3), (column(self.when, (self.view, 1)), 7)), 1),
            row(1, button("Close", self.close)),
        )
        desk.changed.connect(self._changed)
        self._list_scenes()

    def _list_scenes(self) -> None:
        headings = self._desk.memory.headings
        starts = [(0, True, "Session 1")] + [
            (one.position, True, joined(": ", f"Session {one.session}", one.text))
            if one.kind == entry_kinds.SessionHeading.key
            else (one.position, False, one.text)
            for one in headings
        ]
        stops = [*(one.position for one in headings), self._campaign.log.next_id()]
        sessions: list[_Stretch] = []
        self._stretches = []
        for (first, is_session, title), stop in zip(starts, stops, strict=True):
            for start in range(first, stop, _LONGEST_PART):
                stretch = _Stretch(
                    title if start == first else "…continued", start, min(stop, start + _LONGEST_PART)
                )
                self._stretches.append(stretch)
                if is_session and start == first:
                    sessions.append(stretch)
                else:
                    sessions[-1].addChild(stretch)
        with QSignalBlocker(self.scenes):
            self.scenes.clear()
            self.scenes.addTopLevelItems(sessions)

    def go_to(self, entry_id: EntryId | None) -> None:
        """Show the scene that holds an entry and select the entry, or show the last scene if given None."""
        entry = self._campaign.log.get(entry_id)
        stretch = next(
            (one for one in self._stretches if entry and entry.position < one.stop), self._stretches[-1]
        )
        self.scenes.setCurrentItem(stretch)
        if places := [
            n for n, own in enumerate(self.view.rows) if entry and own.entry.position == entry.position
        ]:
            self.view.selectRow(places[-1])
            self.view.scrollTo(self.view.currentIndex(), LogView.ScrollHint.PositionAtCenter)
        (self.view if entry else self.scenes).setFocus()

    def _show_stretch(self) -> None:
        if not isinstance(stretch := self.scenes.currentItem(), _Stretch):
            return
        view = view_for(self._campaign, "gm")
        entries = self._campaign.log.between(stretch.first, stretch.stop, 4 * _LONGEST_PART)
        self.view.show_rows(
            [log_row(one, line, []) for one in entries if (line := view.line(one))], to_end=False
        )
        self.view.scrollToTop()
        first = entries[0] if entries else None
        self.when.setText(
            joined(" · ", f"Session {first.session}", f"played {first.at[:10]}", first.date) if first else ""
        )

    def _changed(self, changes: Changes) -> None:
        if changes.has(Changed.LOG):
            here = self.view.current or next(iter(self.view.rows), None)
            self._list_scenes()
            self.go_to(here.entry.id if here else None)

    def _amend(self) -> None:
        if chosen := self.view.current:
            self._desk.run(lambda: AmendDialog(self._desk, chosen.entry.id, self).show())
