"""The import preview for rosters."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gmrules.content import Item
from gmrules.errors import quoted
from gmrules.names import UnsureName
from gmrules.text import capitalised, counted, joined
from gmscreen.actions.characters import Newcomer
from gmscreen.transfer.rosters import roster_import, roster_reader, unsure_names
from gmscreen.transfer.rosters.roster_reader import IGNORED, TO_NOTES, Roster
from gmscreen.transfer.rosters.unsure_names import NameKey
from gmscreen.transfer.source import Source
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.forms.import_preview import ImportPreview, OpenSource
from gmscreen.ui.widgets.buttons import check
from gmscreen.ui.widgets.choice_form import ChoiceForm, Question
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.layout import row

_PREVIEW_ROWS = 200
Meaning = str | Item | None


class RosterImport(ImportPreview):
    roster: Roster

    def __init__(self, desk: Desk, parent: QWidget, open_source: OpenSource) -> None:
        super().__init__(desk, parent, open_source)
        self._game = desk.campaign.game
        self._asked: list[NameKey] = []
        self._answers: dict[NameKey, str | Item] = {}
        self.columns = ChoiceForm[str]("Each column goes to", self._columns_changed)
        self.names = ChoiceForm[Meaning]("Names that this campaign lacks", self._name_answered)
        self.preview = Grid(
            "Characters to import",
            {"Name": 130, "Who": 150, "Stats": 100, "Faults and GM notes": 0},
            "Nothing can be imported yet.",
        )
        self.all_pcs = check("These are all player characters", lambda _: self.reread())
        self.begin([row((self.columns, 4), (self.names, 5)), (self.preview, 1)], extras=[self.all_pcs])

    def read(self, source: Source) -> list[str]:
        game = self._game
        self.roster = roster = roster_reader.read(game, source)
        roster.all_pcs = self.all_pcs.isChecked()
        self.all_pcs.setEnabled(not roster.whole)
        self._ask_about_columns()
        unsure = unsure_names.unsure_names(game, roster_import.typed_cells(roster))
        self._asked = [unsure_names.key_of(name) for _, name in unsure]
        self._answers = {key: meant for key, meant in self._answers.items() if key in self._asked}
        self.names.ask([self._question(field, name) for field, name in unsure])
        newcomers, problems = roster_import.plan(game, roster, self._answers)
        self.faulty_lines = {problem.line for problem in problems if problem.line}
        self.preview.fill([self._preview_row(new) for new in newcomers[:_PREVIEW_ROWS]])
        self.confirm.setText(f"Import {counted(len(newcomers), 'character')}")
        self.confirm.setEnabled(not problems)
        remarks = [capitalised(problem.message) for problem in problems]
        if self.faulty_lines:
            remarks.insert(
                0, f"{counted(len(self.faulty_lines), 'row')} to settle or untick before importing."
            )
        return remarks + roster_import.blanks(game, roster)

    def clear(self) -> None:
        self.preview.fill([])
        self.names.ask([])

    def add(self) -> None:
        added = roster_import.add_all(self.desk.campaign, self.roster, self._answers)
        self.desk.select(added[0].id)
        self.desk.status_message.emit(
            f"Imported {len(added):,} from {self.roster.name}. One undo takes them all out."
        )

    def _preview_row(self, new: Newcomer) -> tuple[str, ...]:
        game, sheet = self._game, new.sheet
        return (
            f"{sheet.name} (PC)" if sheet.pc else sheet.name,
            game.wording.summary(sheet),
            " ".join(str(sheet.stats[key]) for key in game.stat_names),
            joined(" · ", *game.faults(sheet), *sheet.notes.splitlines()),
        )

    def _ask_about_columns(self) -> None:
        titles = {"pc": "PC", **self._game.stat_names}
        fields = [(key, titles.get(key, key.capitalize())) for key in roster_reader.known_fields(self._game)]
        options = [(TO_NOTES, "Add to the GM's notes"), (IGNORED, "Ignored"), *fields]
        columns = enumerate(zip(self.roster.headings, self.roster.fields, strict=True), 1)
        self.columns.ask(
            [Question(heading or f"Column {n}", options, field) for n, (heading, field) in columns]
        )

    def _question(self, field: str, name: UnsureName) -> Question[Meaning]:
        reading = self._game.fields.as_read(field, name.typed).partition(";")[0].removeprefix("was ")
        options: list[tuple[Meaning, str]] = [(None, capitalised(reading) if reading else "Choose…")]
        options += [(near, near) for near in name.near]
        options += [(new.item, new.title) for new in name.new]
        answer = self._answers.get(unsure_names.key_of(name))
        return Question(f"{capitalised(name.noun)} {quoted(name.typed)}", options, answer)

    def _columns_changed(self) -> None:
        self.choices = replace(self.choices, columns={None: self.columns.answers})
        self.reread()

    def _name_answered(self) -> None:
        self._answers = {
            key: meant for key, meant in zip(self._asked, self.names.answers, strict=True) if meant
        }
        self.reread()
