"""The full character sheet. Nothing is required, and a fault is named beside its field but blocks nothing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.actions import characters, health, players
from gmscreen.documents.jobs import Job, sheet_job
from gmscreen.model.changes import Changed, Changes
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.command import command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Confirmation
from gmscreen.ui.base.drafts import NPC_BOX
from gmscreen.ui.docks.sheet.belongings import BelongingsEditor
from gmscreen.ui.forms.character_fields import StatRow, points_words
from gmscreen.ui.forms.knowledge_menu import fill_knowledge_menu, knowledge_words
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.games.registry import widgets_for
from gmscreen.ui.widgets.buttons import button, menu_button, no_mnemonic
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import Label, tip
from gmscreen.ui.widgets.layout import boxed, column, row


class SheetPanel(SheetForm):
    """The Sheet dock: the rows that every game has, around those of the game's own `SheetEditor`."""

    follows = Changed.CHARACTERS | Changed.PLAYERS | Changed.PRESENCE | Changed.RULES | Changed.SELECTION

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.name = self.first_focus = self.binder.line("name", "Name", "Unnamed")
        self.name.setProperty("look", "large")
        self.points = Label(look="heading")
        self.derived = Label(wrap=True)
        self.stats = StatRow(self.campaign.game, self.binder, steppers=True)
        self.editor = widgets_for(self.campaign.game).sheet_editor(self)
        self._add_identity()
        self.editor.add_origins()
        self.heading("Stats")
        self.add("", self.stats)
        self.findings("points", *self.campaign.game.stat_names)
        self.add("", self.derived)
        self._add_advancement()
        self.editor.add_sections()
        if self.pages.count() > 1:
            self.page("Possessions and person")
        self.belongings = BelongingsEditor(self)
        self._add_person()
        self._empty = Label(
            "Pick someone in the roster, or press Ctrl+Shift+G for a new player character.",
            "muted",
            wrap=True,
        )
        printer = button("Print…", self._print)
        # Tab goes from the name to the sheet; Ctrl+P prints.
        printer.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        head = row((self.name, 1), self.points, printer)
        self._body = boxed(column(head, self.notice, (self.pages, 1)))
        self.lay_out(self._empty, (self._body, 1))

    def _add_identity(self) -> None:
        self.player = LineBox("Player", "The player's name")
        self.player.editingFinished.connect(self._player_named)
        self.add("Played by", row(self.binder.check("pc", "Player character"), (self.player, 1)))
        self.known = menu_button("", self._fill_knowledge, name="What players know")
        self.alias = self.binder.line("alias", "Alias", "Alias or metaphor, if any")
        self.add("Players know", row(self.known, (self.alias, 1)))
        self.findings("alias")

    def _add_advancement(self) -> None:
        stat = Choice("Stat to advance", self.campaign.game.stat_names.items(), letters=5)
        stat.setCurrentIndex(stat.count() - 1)

        def advance(by: int) -> None:
            self.run(lambda: health.advance(self.campaign, self.desk.selected_id(), stat.chosen, by))

        self.raise_stat = button("Raise", lambda: advance(1), name="Raise it by 1 in play, and log it")
        lower = button("Lower", lambda: advance(-1), name="Lower it by 1 in play, and log it")
        self.add(
            "In play",
            row(stat, self.raise_stat, lower, (Label("Logged as advancement.", "muted", wrap=True), 1)),
        )

    def _add_person(self) -> None:
        self.heading("In person")
        for field, title in (("look", "Look"), ("manner", "Manner"), ("want", "Wants")):
            self.add(title, self.binder.text(field, title))
        self.heading("For the GM only")
        self.add("Secret", self.binder.text("secret", "Secret"))
        self.add("Notes", self.binder.text("notes", "Notes", lines=16))

    def job_to_print(self) -> Job | None:
        return sheet_job(self.desk.character) if self.desk.character else None

    def show_changes(self, changes: Changes) -> None:
        if changes.has(Changed.SELECTION):
            self.scroll_to_top()
        character = self.desk.character
        self._empty.setVisible(character is None)
        self._body.setVisible(character is not None)
        if character:
            self._show(character)

    def _show(self, character: AnyCharacter) -> None:
        game = self.campaign.game
        sheet = character.sheet
        found = game.sheets.check(sheet)
        self.binder.load(sheet)
        self.points.setText(points_words(game, sheet))
        self.stats.show_sheet(sheet, {finding.field for finding in found if finding.fault})
        self.derived.setText(
            " · ".join(f"{label} {value}" for label, value in game.wording.describe(character).derived)
        )
        self.show_findings(found)
        self.belongings.show(character)
        player = self.campaign.players.get(character.player)
        self.player.setEnabled(sheet.pc)
        if not (self.player.hasFocus() and self.player.isModified()):
            self.player.show_text(player.name if player and sheet.pc else "")
        known = knowledge_words(self.campaign, character)
        self.known.setText(no_mnemonic(known, 34))
        self.known.setToolTip(tip(known))
        self.editor.show(character)

    @command("pc", "Edit", 21, "New player character", keys="Ctrl+Shift+G")
    def _add_player_character(self) -> None:
        """Add and select a blank player character, with any name that is waiting in the NPC box."""
        made = characters.add_blank_pc(self.campaign, self.desk.drafts[NPC_BOX])
        self.desk.drafts.discard(NPC_BOX)
        self.desk.select(made.id)
        self.pages.setCurrentIndex(0)
        self.name.selectAll()
        self.name.setFocus()

    def _print(self) -> None:
        if character := self.desk.character:
            self.desk.print_requested.emit(sheet_job(character))

    def _player_named(self) -> None:
        if not (self.player.isModified() and (character := self.desk.character)):
            return
        self.player.setModified(False)
        name = self.player.text()

        def assign(is_same_person: bool = False) -> None:
            self.run(lambda: players.assign(self.campaign, character.id, name, is_same_person))

        if old := players.could_be_one(self.campaign, character.id, name):
            self.player.show_text(old.name)  # until the question is answered
            question = (
                f"Handing over gives {name} only {character.name}.\n\n"
                f"If {old.name} and {name} are one person, {old.name}'s private notes, "
                f"knowledge, orders and address go to {name}, and {old.name} is no longer listed."
            )
            answers = ("Hand over", assign), ("The sa&me person", partial(assign, is_same_person=True))
            Confirmation(self, "Hand the character over?", question, *answers).show()
        else:
            assign()

    def _fill_knowledge(self, menu: QMenu) -> None:
        if character := self.desk.character:
            fill_knowledge_menu(menu, self, character)
