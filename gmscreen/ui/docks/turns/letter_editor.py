"""One letter's passages: choose some, and write over them, leave them out, fold them or move them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem, QMenu, QWidget

from gmrules import UserError
from gmrules.text import joined, shortened
from gmscreen.actions.post import letters, sharing
from gmscreen.documents.chronicle.fights import fight_in_words
from gmscreen.model.audiences import names_in
from gmscreen.model.ids import PlayerId
from gmscreen.ui import theme
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, menu_button, on_keys
from gmscreen.ui.widgets.hidden_marks import shade_hidden_text
from gmscreen.ui.widgets.inputs import TextBox
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import column, row
from gmscreen.visibility import reports
from gmscreen.visibility.disguises import Disguises, masks_in_words
from gmscreen.visibility.gate import view_for
from gmscreen.visibility.letter_passages import LetterPassage, is_stale

_SET_ASIDE = (
    "Prose at the end of the list is set aside, and won't be sent. Alt+U uses it; Backspace discards it."
)
_OUTDATED = (
    "This letter takes back earlier prose, whose event is corrected. "
    "Write over the marked line, or Delete it to let the prose stand."
)


def _row_for(passage: LetterPassage) -> QListWidgetItem:
    logged = " ".join(joined(": ", event.line.title, event.line.body) for event in passage.events)
    words = logged
    if passage.is_set_aside:
        words = f"⚠ Set aside: {passage.prose}"
    elif passage.awaits_prose:
        words = f"⚠ Corrected since you wrote of it: {logged}"
    elif passage.kept:
        words = f"Left out: ✎ {passage.kept.text}"
    elif passage.is_left_out:
        words = f"Left out: {logged}" if logged else "(an empty passage)"
    elif passage.rewrite:
        words = f"{'⚠ Corrected since: ' if is_stale(passage) else '✎ '}{passage.prose}"
    item = QListWidgetItem(shortened(" ".join(words.split()), 160))
    if passage.is_left_out and not passage.awaits_prose:
        item.setForeground(QColor(theme.current.colours.muted))
    return item


def _warning_for(passages: list[LetterPassage]) -> str:
    return joined(
        " ",
        _SET_ASIDE if any(one.is_set_aside for one in passages) else "",
        _OUTDATED if any(one.awaits_prose for one in passages) else "",
    )


class LetterEditor(QWidget):
    def __init__(self, desk: Desk, notice: Notice) -> None:
        super().__init__()
        self._desk, self._campaign, self._notice = desk, desk.campaign, notice
        self._player = PlayerId(0)
        self._passages: list[LetterPassage] = []
        self._share_is_armed = False
        self.warning = Notice()
        self.greeting = TextBox("Greeting", "A greeting", lines=3)
        self.closing = TextBox("Close", "A close. It is kept for later letters.", lines=3)
        self.list = QListWidget()
        self.list.setAccessibleName("Passages")
        self.list.setWordWrap(True)
        self.list.setAlternatingRowColors(True)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.prose = TextBox(
            "Prose", "Write here to replace the selected lines. True names are masked for the reader."
        )
        for box in (self.greeting, self.prose, self.closing):
            shade_hidden_text(box)
        self.share = button("", self._share, name="Put this prose in their letters too")
        self.greeting.textChanged.connect(lambda: self._frame(greeting=self.greeting.toPlainText()))
        self.closing.textChanged.connect(lambda: self._frame(close=self.closing.toPlainText()))
        self.list.itemSelectionChanged.connect(self._show_prose)
        self.prose.textChanged.connect(self._typed)
        self._commands: list[tuple[str, str, Callable[[], object]]] = [
            ("Write over it", "Return", self.prose.setFocus),
            ("Leave it out", "Delete", self._leave_out),
            ("Bring it back, or go back to the log's words", "Backspace", self._restore),
            ("Use set-aside prose anyway", "Alt+U", self._use_anyway),
            ("Fold the whole fight", "Alt+O", self._fold),
            ("Add a passage below", "Insert", self._add),
            ("Move up", "Alt+Up", partial(self._move, -1)),
            ("Move down", "Alt+Down", partial(self._move, 1)),
        ]
        for _, key, act in self._commands:
            on_keys(self.list, key, partial(self._run, act))
        context_menu(self.list, self._fill_menu)
        self.menu = menu_button("Passage", self._fill_menu)
        self.setLayout(
            column(
                self.greeting,
                (self.list, 5),
                self.warning,
                row(self.menu, 1, self.share),
                (self.prose, 2),
                self.closing,
            )
        )

    def _fill_menu(self, menu: QMenu) -> None:
        for title, key, act in self._commands:
            add_item(menu, title, partial(self._run, act), keys=key)

    def _run(self, action: Callable[[], object]) -> None:
        self._notice.say()
        self._desk.run(action, self._notice.say)

    @property
    def _selected(self) -> list[LetterPassage]:
        return [
            self._passages[place] for place in sorted(index.row() for index in self.list.selectedIndexes())
        ]

    @property
    def _keys(self) -> list[int]:
        return [passage.key for passage in self._selected]

    @property
    def _first_key(self) -> int:
        if not self._keys:
            raise UserError("Select a passage of the letter first.")
        return self._keys[0]

    def show_letter(self, player: PlayerId, passages: list[LetterPassage]) -> None:
        keys = self._keys if player == self._player else []
        self._player, letter = player, reports.letter_for(self._campaign, player)
        self.greeting.show_text(letter.greeting or "")
        self.closing.show_text(letter.close or "")
        self._passages = passages
        self.warning.say(_warning_for(passages))
        scrolled = self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.clear()
            for passage in self._passages:
                self.list.addItem(_row_for(passage))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._select(keys or [passage.key for passage in self._passages[:1]])

    def _select(self, keys: list[int]) -> None:
        with QSignalBlocker(self.list):
            self.list.clearSelection()
            for place, passage in enumerate(self._passages):
                if passage.key in keys:
                    self.list.setCurrentRow(place, QItemSelectionModel.SelectionFlag.Select)
        self._show_prose()

    def _show_prose(self) -> None:
        written = [passage.rewrite.text for passage in self._selected if passage.rewrite]
        self.prose.show_text(joined("\n\n", *written))
        self.prose.setEnabled(bool(self._selected))
        is_set_aside = any(passage.is_set_aside for passage in self._selected)
        self.prose.setReadOnly(is_set_aside)
        self.share.setEnabled(len(self._selected) == len(written) == 1 and not is_set_aside)
        self._arm_share(False)

    def _arm_share(self, armed: bool) -> None:
        self._share_is_armed = armed
        self.share.setText("Press again to replace theirs" if armed else "To all who were there")

    def _frame(self, **parts: str) -> None:
        self._run(lambda: letters.set_frame(self._campaign, self._player, self._desk.typing_run, **parts))

    def _typed(self) -> None:
        text, run = self.prose.toPlainText(), self._desk.typing_run
        self._run(lambda: letters.write_over(self._campaign, self._player, self._selected, text, run))
        if not self._notice.text():
            self._notice.say(masks_in_words(Disguises(self._campaign), text[:5_000]), fault=False)

    def _leave_out(self) -> None:
        letters.leave_out(self._campaign, self._player, self._selected)

    def _restore(self) -> None:
        letters.restore(self._campaign, self._player, self._selected)

    def _use_anyway(self) -> None:
        self._select([letters.use_anyway(self._campaign, self._player, self._first_key)])

    def _fold(self) -> None:
        fight = [one for one in letters.fight_around(self._passages, self._first_key) if not one.is_left_out]
        lines = [event.line for passage in fight for event in passage.events]
        if not any(line.actors and (line.detail or line.harms) for line in lines):
            raise UserError("No blow has been struck in that fight.")
        summary = fight_in_words(view_for(self._campaign, self._player), lines)
        written = [passage.rewrite.text for passage in fight if passage.rewrite]
        keys = [passage.key for passage in fight]
        self._select([letters.rewrite(self._campaign, self._player, keys, joined("\n\n", summary, *written))])

    def _add(self) -> None:
        candidates = reversed((*self._passages, *self._selected))
        after = next((passage.key for passage in candidates if not passage.is_set_aside), None)
        self._select([letters.add(self._campaign, self._player, after)])
        self.prose.setFocus()

    def _move(self, step: int) -> None:
        letters.move(self._campaign, self._player, self._first_key, step)

    def _share(self) -> None:
        def share() -> None:
            given, spared, untold = sharing.share(
                self._campaign, self._player, self._first_key, self._share_is_armed
            )
            names = partial(names_in, self._campaign)
            told = joined(
                " ",
                f"It is now in the letters of {names(given)} too." if given else "",
                f"You have edited that part for {names(spared)}, so it is left as it was." if spared else "",
                f"It has a number that may be news to {names(untold)}, so it is kept back." if untold else "",
            )
            self._notice.say(told or "Nobody else with an unsent letter saw all of that.", fault=bool(spared))
            self._arm_share(bool(spared))

        self._run(share)
