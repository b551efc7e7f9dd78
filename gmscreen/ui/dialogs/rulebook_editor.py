"""Writing the campaign's rulebook. It is checked as it is typed, and changes nothing until it is applied."""

import json
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import QLayout, QTextEdit, QWidget

from gmrules import UserError
from gmrules.game import Game
from gmrules.matching import words_of
from gmrules.rulebook.faults import RulebookError
from gmrules.rulebook.game import definition_from
from gmscreen.actions import campaign_settings
from gmscreen.storage.exporting import write_export
from gmscreen.transfer.rulebooks import read_rulebook
from gmscreen.ui import theme
from gmscreen.ui.base import background_jobs, file_chooser
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.worker import Worker, stop_workers_in
from gmscreen.ui.games.rulebook.trial import Trial
from gmscreen.ui.widgets.buttons import Act, button, check
from gmscreen.ui.widgets.inputs import LineBox, NumberBox, TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row

_CHECK_MS = 350
_DRAFT = "rulebook"


class RulebookEditor(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "The rulebook", width=1260, height=700)
        self._desk, self._campaign = desk, desk.campaign
        self.text = TextBox("The rulebook's text", stored=False)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setStyleSheet(f'font-family: "{self.text.font().family()}", monospace')
        self.text.show_text(desk.drafts[_DRAFT] or self._campaign.settings.rulebook)
        self.trial: Trial | None = None
        self._right = column()
        self._worker = Worker(self)
        self.finished.connect(lambda: stop_workers_in(self))
        self._soon = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._soon.timeout.connect(self.check)
        self.text.textChanged.connect(self._typed)
        self.apply = button(
            "Apply", lambda: self._run(self._apply), look="primary", name="Play by this rulebook"
        )
        self.lay_out(
            (row((column((self.text, 1), *self._forms()), 6), (self._right, 5)), 1),
            self.notice,
            row(
                button("Open a file…", lambda: self._run(self._open)),
                button("Export…", lambda: self._run(self._export)),
                button("Back to the one in play", lambda: self._replace(self._campaign.settings.rulebook)),
                1,
                button("Close", self.close),
                self.apply,
            ),
        )
        self.check()

    def _forms(self) -> tuple[QLayout, QLayout]:
        self.stat = LineBox("New stat", "A stat, such as Might")
        self.low, self.high = NumberBox("Lowest", -99, 999, 1), NumberBox("Highest", -99, 999, 6)
        self.add_stat = button("Add stat", lambda: self._run(self._add_stat))
        self.track = LineBox("New track", "A track, such as Luck")
        self.most = LineBox("Its maximum", "Starts at: 3, or might + 4")
        self.down = check("Down at 0")
        self.add_track = button("Add track", lambda: self._run(self._add_track))
        return (
            row((self.stat, 1), Label("from"), self.low, Label("to"), self.high, self.add_stat),
            row((self.track, 1), (self.most, 1), self.down, self.add_track),
        )

    def _run(self, action: Act) -> None:
        self._desk.run(action, self._refuse)

    def _refuse(self, reason: str) -> None:
        self._worker.cancel()  # or its verdict would replace the reason
        self.notice.say(reason)

    def _replace(self, text: str) -> None:
        """Replace the whole text in a way that Ctrl+Z can undo."""
        self.text.selectAll()
        self.text.insertPlainText(text)
        self.check()

    def _append(self, table: str, box: LineBox, lines: str) -> None:
        if not (key := "_".join(words_of(box.text()))):
            raise UserError("Give it a name first.")
        name = json.dumps(box.text().strip(), ensure_ascii=False)
        text = f'{self.text.toPlainText().rstrip()}\n\n[{table}."{key}"]\nname = {name}\n{lines}\n'
        definition_from(text)
        self._replace(text)
        box.clear()

    def _add_stat(self) -> None:
        self._append("stats", self.stat, f"range = [{self.low.value()}, {self.high.value()}]")

    def _add_track(self) -> None:
        most = json.dumps(self.most.text().strip() or "3", ensure_ascii=False)
        self._append("tracks", self.track, f"max = {most}\ndown = {json.dumps(self.down.isChecked())}")

    def _typed(self) -> None:
        text = self.text.toPlainText()
        self._desk.drafts[_DRAFT] = "" if text == self._campaign.settings.rulebook else text
        self._soon.start()

    def check(self) -> None:
        self._soon.stop()
        self._worker.cancel()
        self.text.setExtraSelections([])
        try:
            game = Game(definition_from(self.text.toPlainText()))
        except UserError as error:
            self.notice.say(str(error))
            if self.trial:  # its odds are those of the last text that made sense
                self.trial.setEnabled(False)
            if isinstance(error, RulebookError):
                self._point_at(error.line)
            return
        self.notice.say("Trying every outcome…", fault=False)
        job = partial(background_jobs.rulebook_warnings, self.text.toPlainText())
        self._worker.submit(job, done=self._warn, refused=self.notice.say)
        old, self.trial = self.trial, Trial(game, self.trial)
        self._right.addWidget(self.trial)
        if old:
            stop_workers_in(old)
            old.hide()
            old.deleteLater()

    def _warn(self, found: list[str]) -> None:
        self.notice.say(" ".join(found[:4]) or "It all makes sense.", fault=bool(found))

    def _point_at(self, line: int) -> None:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
        mark.format.setBackground(QColor(theme.current.colours.tint))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.text.setExtraSelections([mark])

    def _apply(self) -> None:
        campaign_settings.set_rulebook(self._campaign, self.text.toPlainText())
        self._desk.drafts[_DRAFT] = ""
        self.close()

    def _open(self) -> None:
        if path := file_chooser.file_to_open(self, "Open a rulebook", "Rulebooks (*.toml)"):
            self._replace(read_rulebook(path))

    def _export(self) -> None:
        name = "-".join(words_of(definition_from(self.text.toPlainText()).id))
        if path := file_chooser.file_to_save(self, "Export the rulebook", f"{name}.toml"):
            write_export(path, self.text.toPlainText().encode())
            self.notice.say(f"Saved {path}", fault=False)
