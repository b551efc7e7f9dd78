"""The import preview for rosters."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication, QWidget

from gmrules.content import Item
from gmrules.errors import quoted
from gmrules.names import UnsureName
from gmrules.text import capitalised, counted, joined
from gmscreen.actions.characters import Newcomer
from gmscreen.documents.character_form import friendly_reply
from gmscreen.transfer.rosters import roster_import, roster_reader, unsure_names
from gmscreen.transfer.rosters.roster_reader import ADDRESS, IGNORED, TO_NOTES, Roster
from gmscreen.transfer.rosters.unsure_names import NameKey
from gmscreen.transfer.source import OpenSource, Source
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.forms.import_preview import ImportPreview
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.choice_form import ChoiceForm, Question
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.layout import row

_PREVIEW_ROWS = 200
_COLUMNS = {"Name": 130, "Who": 150, "Stats": 100, "Faults and GM notes": 0}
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
            _COLUMNS,
            "Nothing can be imported yet.",
        )
        self.all_pcs = check("These are all player characters", lambda _: self.reread())
        self.reply = button("Copy a reply", self._copy_reply, name="Copy the checker's findings as a reply")
        self._newcomers: list[Newcomer] = []
        self._has_proposed = False
        self.begin(
            [row((self.columns, 4), (self.names, 5)), (self.preview, 1)], extras=[self.all_pcs, self.reply]
        )

    def _copy_reply(self) -> None:
        game = unsure_names.with_new_content(self._game, self._answers)
        QApplication.clipboard().setText(friendly_reply(game, self._newcomers[0].sheet))
        self.notice.say("Copied. Paste it into your mail.", fault=False)

    def read(self, source: Source) -> list[str]:
        game = self._game
        self.roster = roster = roster_reader.read(game, source, may_create=True)
        if (
            roster.from_a_player and not self._has_proposed
        ):  # players bring their own cults, skills and spells
            self._has_proposed = True
            self._answers = unsure_names.proposed(game, roster_import.typed_cells(roster), source.lines)
            self.all_pcs.setChecked(roster.all_pcs)
        roster.all_pcs = self.all_pcs.isChecked()
        self.all_pcs.setEnabled(not roster.whole)
        self._ask_about_columns()
        unsure = unsure_names.unsure_names(game, roster_import.typed_cells(roster))
        self._asked = [unsure_names.key_of(name) for _, name in unsure]
        self._answers = {key: meant for key, meant in self._answers.items() if key in self._asked}
        self.names.ask([self._question(field, name) for field, name in unsure])
        newcomers, problems = roster_import.plan(game, roster, self._answers)
        self.faulty_lines = {problem.line for problem in problems if problem.line}
        self.preview.set_columns(list(_COLUMNS), list(_COLUMNS.values()))
        self.preview.fill([self._preview_row(new) for new in newcomers[:_PREVIEW_ROWS]])
        self.confirm.setText(f"Import {counted(len(newcomers), 'character')}")
        self.confirm.setEnabled(not problems)
        self._newcomers = newcomers
        self.reply.setVisible(len(newcomers) == 1)
        if roster.from_a_player and newcomers:
            self._show_whole(newcomers[0])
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
        if field == "race":  # there are few, and players have many names for them
            races = (race.name for race in self._game.content.all(name.kinds[0]))
            options += [(race, race) for race in races if race not in name.near]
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

    def _show_whole(self, new: Newcomer) -> None:
        cells = roster_import.cells_of(self._game, new) | {ADDRESS: new.address}
        stats = " · ".join(f"{name} {cells.pop(key)}" for key, name in self._game.stat_names.items())
        rows = [
            (key.capitalize(), text) for key, text in cells.items() if text not in ("", "no") and key != "pc"
        ]
        findings = [
            ("⚠ Fault" if one.fault else "Note", one.message) for one in self._game.sheets.check(new.sheet)
        ]
        self.preview.set_columns(["Field", "Read as"], [100, 0])
        self.preview.fill([rows[0], ("Stats", stats), *rows[1:], *findings])
