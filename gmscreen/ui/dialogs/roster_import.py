"""Importing characters, with a look first at how the columns were matched."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmrules.text import counted, joined
from gmscreen.transfer.rosters import roster_import, roster_reader
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, form, row, scrolling

_PREVIEW_ROWS = 200


class RosterImport(Dialog):
    def __init__(self, desk: Desk, path: Path, parent: QWidget) -> None:
        game = desk.campaign.game
        self.roster = roster_reader.read_file(game, path)
        super().__init__(parent, f"Import {path.name}", width=900, height=520)
        self._desk = desk
        titles = {
            key: game.stat_names.get(key, "PC" if key == "pc" else key.capitalize())
            for key in roster_reader.known_fields(game)
        }
        options = [("", "Add to the GM's notes"), *titles.items()]
        self.columns = [
            Choice(f"Column {heading}", options, picked=partial(self._matched, index), letters=16)
            for index, heading in enumerate(self.roster.headings)
        ]
        for choice, field in zip(self.columns, self.roster.fields, strict=True):
            choice.choose(field)
        matches = form(
            *(
                (heading[:24] or "(no heading)", choice)
                for heading, choice in zip(self.roster.headings, self.columns, strict=True)
            )
        )
        left = scrolling(boxed(column(Label("Each column goes to", "heading"), matches, 1, margin=2)))
        left.setFixedWidth(scaled(310))
        if not self.columns:
            left.hide()
        self.preview = Grid(
            "Characters to import",
            {"Name": 130, "Who": 130, "Stats": 110, "Faults and GM notes": 0},
            "Nothing can be imported yet.",
        )
        self.all_pcs = check("These are all player characters", lambda _: self._show())
        self.all_pcs.setEnabled(bool(self.columns))
        self.confirm = button("Import", self._import, look="primary")
        self.lay_out(
            (row(left, (self.preview, 1)), 1),
            self.notice,
            row(self.all_pcs, 1, button("Cancel", self.close), self.confirm),
            default=self.confirm,
        )
        self._show()

    def _matched(self, index: int) -> None:
        self.roster.fields[index] = self.columns[index].chosen
        self._show()

    def _show(self) -> None:
        self.roster.all_pcs = self.all_pcs.isChecked()
        self.preview.fill([])
        self.confirm.setEnabled(self._desk.run(self._fill_preview, self.notice.say))

    def _fill_preview(self) -> None:
        game = self._desk.campaign.game
        sheets = [new.sheet for new in roster_import.newcomers(game, self.roster)]
        self.preview.fill(
            [
                (
                    f"{sheet.name} (PC)" if sheet.pc else sheet.name,
                    game.wording.summary(sheet),
                    " ".join(str(sheet.stats[key]) for key in game.stat_names),
                    joined(" · ", *game.faults(sheet), *sheet.notes.splitlines()),
                )
                for sheet in sheets[:_PREVIEW_ROWS]
            ]
        )
        self.confirm.setText(f"Import {counted(len(sheets), 'character')}")
        self.notice.say(" ".join(roster_import.blanks(game, self.roster)), fault=False)

    def _import(self) -> None:
        def add() -> None:
            added = roster_import.add_all(self._desk.campaign, self.roster)
            self._desk.select(added[0].id)
            self._desk.status_message.emit(
                f"Imported {len(added):,} from {self.roster.name}. One undo takes them all out."
            )

        if self._desk.run(add, self.notice.say):
            self.close()
