"""Any rulebook's part of the character sheet: the kind, words, tracks, lists and named faults."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter

from gmrules.matching import fold, split_list
from gmrules.rulebook.game import rules_of
from gmrules.rulebook.schema import Kind
from gmrules.rulebook.sheet import RulebookSheet
from gmscreen.actions import health
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.forms.list_editor import NameBox
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.forms.track_boxes import TrackBoxes
from gmscreen.ui.widgets.buttons import button, on_keys
from gmscreen.ui.widgets.grids import EditGrid
from gmscreen.ui.widgets.inputs import Choice, LineBox, named
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class _ListRows:
    """One list: its entries, edited in place, and a box that adds to it."""

    def __init__(self, panel: SheetForm, key: str) -> None:
        self._panel, self._key, self._sheets = panel, key, rules_of(panel.campaign.game).sheets
        self._reader, self._title = self._sheets.lists[key], self._sheets.book.title_for(key)
        known = list(map(self._reader.in_words, self._reader.known.values()))
        self.box = NameBox(
            f"Add to {self._title}", ", ".join(known[:2]) or "Type one, and press Enter", self._add
        )
        self.box.suggest(known)
        panel.keep_typing(f"new {key}", self.box.line)
        self.grid = EditGrid(
            self._title, {self._title: 0}, choices=lambda *_: None, edited=self._edited, hint="None yet."
        )
        self.grid.horizontalHeader().hide()
        on_keys(self.grid, "Delete", self._remove)
        self._words: list[str] = []
        panel.heading(self._title)
        panel.add("", self.grid)
        remove = button("Remove", self._remove, name=f"Remove the selected row of {self._title}")
        panel.add("", row((self.box, 1), button("Add", self._add, name=f"Add it to {self._title}"), remove))

    def _store(self, texts: list[str]) -> None:
        def change(sheet: RulebookSheet) -> RulebookSheet:
            changed: RulebookSheet = self._panel.campaign.game.fields.read(
                sheet, {self._key: "\n".join(texts)}
            )
            return changed

        self._panel.binder.commit(change, self._title, typing=False)

    def _add(self) -> None:
        before, typed = self._words, split_list(self.box.currentText())
        names = {fold(self._reader.read(text).name) for text in typed}
        # A skill that is typed again takes the place of the old one. A second spear is a second spear.
        is_kept = self._reader.listing.possessions
        self._store(
            [*(one for one in before if is_kept or fold(self._reader.read(one).name) not in names), *typed]
        )
        if not self._panel.notice.text():
            self.box.empty()

    def _edited(self, place: int, _: int, text: str) -> None:
        self._store([text if n == place else one for n, one in enumerate(self._words)])

    def _remove(self) -> None:
        place = self.grid.currentRow() if self.grid.currentRow() >= 0 else len(self._words) - 1
        self._store([one for n, one in enumerate(self._words) if n != place])

    def show(self, sheet: RulebookSheet) -> None:
        self._words = list(sheet.lists.get(self._key, ()))
        self.grid.fill([(self._reader.in_words(self._reader.read(text)),) for text in self._words])
        self.grid.fit_height()


class RulebookSheetEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._panel, self._campaign = panel, panel.campaign
        self._sheets = rules_of(self._campaign.game).sheets

    def add_origins(self) -> None:
        binder, book = self._panel.binder, self._sheets.book
        self.kind: Choice[str] = Choice(
            "Kind", picked=lambda: binder.set("kind", self.kind.chosen, "Kind"), letters=12
        )
        self._panel.add("Kind", row((self.kind, 1), (binder.line("role", "Role", "Role or calling"), 1)))
        self.words = {key: LineBox(book.title_for(key), stored=True) for key in book.words}
        rows = {fold(table.name): table.rows for table in book.tables}
        for key, box in self.words.items():
            completer = QCompleter(list(rows.get(fold(book.words[key].table), ())), box)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            box.setCompleter(completer)
            box.textEdited.connect(partial(self._word_edited, key))
            completer.activated.connect(partial(self._word_edited, key))
            self._panel.add(book.title_for(key), box)

    def _word_edited(self, key: str, text: str) -> None:
        self._panel.binder.commit(lambda old: replace(old, words={**old.words, key: text}), key, typing=True)

    def add_sections(self) -> None:
        self._panel.findings("checks")
        self.tracks: dict[str, Label | TrackBoxes] = {}
        for key, track in self._sheets.tracks.items():
            title = self._sheets.book.title_for(key)
            if track.fills:
                self.tracks[key] = boxes = TrackBoxes(self._panel)
                self._panel.add(title, boxes)
                continue
            self.tracks[key] = label = Label(look="heading")
            lose = button("Lose 1", partial(self._adjust, key, 1), name=f"Lose 1 {title}")
            regain = button("Regain 1", partial(self._adjust, key, -1), name=f"Regain 1 {title}")
            self._panel.add(title, row(label, 1, lose, regain))
        self.lists = {key: _ListRows(self._panel, key) for key in self._sheets.lists}

    def _adjust(self, key: str, amount: int) -> None:
        track = self._sheets.stored_as(key)
        self._panel.run(lambda: health.adjust(self._campaign, self._panel.desk.selected_id(), amount, track))

    def show(self, character: AnyCharacter) -> None:
        kinds = [kind.name for kind in self._campaign.game.content.all(Kind)]
        self.kind.offer(
            [("", "No kind"), *named(filter(None, dict.fromkeys((*kinds, character.sheet.kind))))]
        )
        self.kind.choose(character.sheet.kind)
        for key, box in self.words.items():
            box.show_text(character.sheet.words.get(key, ""))
        for shown, meter in zip(self.tracks.values(), self._sheets.meters(character), strict=False):
            if isinstance(shown, TrackBoxes):
                shown.show_meter(meter)
            else:
                shown.setText(f"{meter.value} of {meter.most}")
        for rows in self.lists.values():
            rows.show(character.sheet)
