"""The full character sheet. Nothing is required, and a fault is named beside its field but blocks nothing."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLayout, QWidget

from gmscreen.actions import characters, health
from gmscreen.documents.jobs import Job
from gmscreen.model.records import KNOWN, AnyCharacter
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.character_fields import StatRow, character_binder, points_words
from gmscreen.ui.games.registry import game_part
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import boxed, column, row, scrolling
from gmscreen.ui.widgets.rows import Rows


class SheetPanel(Panel):
    """A game's `Editor` adds its own rows with `heading`, `add` and `findings`."""

    watches = ("characters", "players", "settings", "house_content")
    follows_selection = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.binder = character_binder(self)
        self.rows = Rows()
        self._findings: list[tuple[tuple[str, ...], Notice]] = []
        self._portrait_shown: str | None = None
        self.name = self.first_focus = self.binder.line("name", "Name", "Unnamed")
        self.name.setProperty("look", "large")
        self.points, self.derived = Label(look="heading"), Label(wrap=True)
        self.stats = StatRow(self.campaign.game, self.binder, steppers=True)
        self.editor: Any = game_part(self.campaign.game.id, "sheet_editor").Editor(self)
        self._add_identity()
        self.editor.add_origins()
        self.heading("Stats")
        self.add("", self.stats)
        self.findings("points", *self.campaign.game.stat_names)
        self.add("", self.derived)
        self._add_advancement()
        self.editor.add_sections()
        self._add_person()
        self._empty = Label(
            "Pick someone in the roster, or press Ctrl+Shift+G for a new player character.", "muted", True
        )
        self._scroller, self._shown = scrolling(boxed(column(self.rows, 1, margin=4))), 0
        printer = button(
            "Print…", lambda: desk.print_requested.emit(Job("sheets", only=(desk.selection or 0,)))
        )
        printer.setFocusPolicy(
            Qt.FocusPolicy.ClickFocus
        )  # Tab goes from the name to the sheet; Ctrl+P prints
        head = row((self.name, 1), self.points, printer)
        self._body = boxed(column(head, self.notice, (self._scroller, 1)))
        self.lay_out(self._empty, (self._body, 1))

    def heading(self, text: str) -> Label:
        label = Label(text, "heading")
        label.setContentsMargins(0, scaled(8), 0, 0)
        self.rows.add(label)
        return label

    def add(self, title: str, field: QWidget | QLayout) -> QWidget:
        widget = boxed(field) if isinstance(field, QLayout) else field
        self.rows.add(widget, title)
        return widget

    def findings(self, *fields: str) -> None:
        self._findings.append((fields, notice := Notice()))
        self.rows.add(notice)

    def _add_identity(self) -> None:
        self.player = LineBox("Player", "The player's name")
        self.player.editingFinished.connect(self._player_named)
        self.add("Played by", row(self.binder.check("pc", "Player character"), (self.player, 1)))
        self.known = Choice("What players know", KNOWN.items(), self._known_picked, 22)
        self.alias = self.binder.line("alias", "Alias", "Alias or metaphor, if any")
        self.add("Players know", row(self.known, (self.alias, 1)))
        self.findings("alias")

    def _add_advancement(self) -> None:
        stat = Choice("Stat to advance", self.campaign.game.stat_names.items(), letters=5)
        stat.setCurrentIndex(stat.count() - 1)

        def advance(by: int) -> None:
            self.run(lambda: health.advance(self.campaign, self.desk.selection or 0, stat.value, by))

        self.raise_stat = button("Raise", lambda: advance(1), name="Raise it by 1 in play, and log it")
        lower = button("Lower", lambda: advance(-1), name="Lower it by 1 in play, and log it")
        self.add(
            "In play", row(stat, self.raise_stat, lower, (Label("Logged as advancement.", "muted", True), 1))
        )

    def _add_person(self) -> None:
        self.heading("In person")
        for field, title in (("look", "Look"), ("manner", "Manner"), ("want", "Wants")):
            self.add(title, self.binder.text(field, title))
        self.portrait = Label()
        self._remove_portrait = button(
            "Remove", lambda: self._set_portrait(False), name="Remove the portrait"
        )
        self.add(
            "Portrait",
            row(
                self.portrait,
                button("Choose…", lambda: self._set_portrait(True), name="Choose a portrait"),
                self._remove_portrait,
                1,
            ),
        )
        self.heading("For the GM only")
        self.add("Secret", self.binder.text("secret", "Secret"))
        self.add("Notes", self.binder.text("notes", "Notes", lines=16))

    def refresh(self) -> None:
        character = self.desk.character
        self._empty.setVisible(character is None)
        self._body.setVisible(character is not None)
        if character:
            self._show(character)

    def _show(self, character: AnyCharacter) -> None:
        game, sheet = self.campaign.game, character.sheet
        found = game.sheets.check(sheet)
        self.binder.load(sheet)
        self.points.setText(points_words(game, sheet))
        self.stats.show_sheet(sheet, {finding.field for finding in found if finding.fault})
        self.derived.setText(
            " · ".join(f"{label} {value}" for label, value in game.wording.describe(character).derived)
        )
        for fields, notice in self._findings:
            own = sorted(
                (finding for finding in found if finding.field in fields),
                key=lambda finding: not finding.fault,
            )
            notice.say("\n".join(finding.message for finding in own), fault=bool(own) and own[0].fault)
        player = self.campaign.players.get(character.player)
        self.player.setEnabled(sheet.pc)
        if not (self.player.hasFocus() and self.player.isModified()):
            self.player.show_text(player.name if player and sheet.pc else "")
        self.known.choose(character.known)
        if character.portrait != self._portrait_shown:
            self._portrait_shown, picture = character.portrait, QPixmap()
            if picture.loadFromData(self.campaign.pictures.read(character.portrait)):
                smooth = Qt.TransformationMode.SmoothTransformation
                picture = picture.scaled(scaled(160), scaled(96), Qt.AspectRatioMode.KeepAspectRatio, smooth)
            self.portrait.setPixmap(picture)
        self.portrait.setVisible(bool(character.portrait))
        self._remove_portrait.setVisible(bool(character.portrait))
        self.editor.show(character)
        if character.id != self._shown:
            self._shown = character.id
            self._scroller.verticalScrollBar().setValue(0)

    def reveal(self, what: object) -> None:
        self.name.setFocus()
        if what == "name":
            self.name.selectAll()

    def _player_named(self) -> None:
        if self.player.isModified():
            self.player.setModified(False)
            self.run(
                lambda: characters.set_player(self.campaign, self.desk.selection or 0, self.player.text())
            )

    def _known_picked(self) -> None:
        self.run(lambda: characters.set_known(self.campaign, self.desk.selection or 0, self.known.value))

    def _set_portrait(self, choose: bool) -> None:
        path = file_chooser.file_to_open(self, "Choose a portrait", file_chooser.PICTURES) if choose else None
        if path or not choose:
            who = self.desk.selection or 0
            self.run(
                lambda: characters.set_portrait(
                    self.campaign, who, self.campaign.pictures.add(path) if path else ""
                )
            )
