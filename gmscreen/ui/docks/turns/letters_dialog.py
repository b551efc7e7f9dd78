"""This turn's letters, each beside what its player will get. Earlier ones can be read here too."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gmrules.text import counted, joined
from gmscreen.actions import email_turns
from gmscreen.actions.post import letters
from gmscreen.documents.export import export, export_drafts, file_stem, save_attachments
from gmscreen.documents.html import as_web_page
from gmscreen.documents.jobs import Job
from gmscreen.documents.plain import as_text, chat_parts
from gmscreen.documents.report import report_document
from gmscreen.model import turn_status
from gmscreen.model.audiences import names_in
from gmscreen.model.ids import PlayerId
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.docks.turns.letter_editor import LetterEditor
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.buttons import add_item, button, menu_button
from gmscreen.ui.widgets.inputs import Choice, LineBox, TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row
from gmscreen.visibility import reports
from gmscreen.visibility.views import Report

_FROZEN = "A sent letter never changes, and undo can't take it back. Later corrections go in the next."


class LettersDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, player: PlayerId, turn: int | None = None) -> None:
        super().__init__(parent, "Letters", width=1180, height=700)
        self._desk, self._campaign = desk, desk.campaign
        self._armed = False
        self.player = Choice[PlayerId]("Whose letter", picked=self.refresh, letters=20)
        self.which = Choice[int | None]("Which turn's letter", picked=self.refresh, letters=18)
        self.deadline = LineBox("Next deadline", "e.g. Friday 8 May", stored=True)
        self.deadline.textEdited.connect(
            lambda text: desk.run(
                lambda: email_turns.set_deadline(self._campaign, text, desk.typing_run), self.notice.say
            )
        )
        policy = self.notice.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the editor's buttons would move as the GM types a name
        self.notice.setSizePolicy(policy)
        self.editor = LetterEditor(desk, self.notice)
        self.orders = TextBox("The orders that it answers", "They sent no orders.")
        self.orders.setReadOnly(True)
        self.preview = BlockView("The letter as they will get it")
        self.preview.document().setDocumentMargin(12)
        self.one = menu_button("This letter", self._fill_menu)
        self.copy = menu_button("Copy", self._fill_copying, name="Copy this letter, for webmail or chat")
        self._attachments: Path | None = None
        self.open_folder = button("Open its attachments", self._open_attachments)
        self.save_all = button("Save every draft…", self._save_all, look="primary")
        self.mark_all = button("", self._mark_all, name="Mark every letter as sent")
        self.lay_out(
            row(self.player, self.which, 1, Label("Next deadline"), (self.deadline, 1)),
            (row((self.orders, 2), (self.editor, 3), (self.preview, 3)), 1),
            self.notice,
            row(
                self.copy,
                self.open_folder,
                self.one,
                1,
                self.save_all,
                self.mark_all,
                button("Close", self.close),
            ),
        )
        for key, travel in (("Ctrl+Z", desk.campaign.undo), ("Ctrl+Shift+Z", desk.campaign.redo)):
            QShortcut(QKeySequence(key), self, partial(desk.run, travel, self.notice.say))
        desk.changed.connect(self._changed)
        self._offer_players()
        self.player.choose(player)
        self.refresh()
        self.which.choose(turn)
        self.refresh()
        self.editor.list.setFocus()

    def _offer_players(self) -> None:
        self.player.offer((player.id, player.name) for player in self._campaign.known_players())

    def _changed(self) -> None:
        self._offer_players()
        self.refresh()

    def refresh(self) -> None:
        campaign, turn = self._campaign, turn_status.current(self._campaign)
        self._armed = False
        self.open_folder.hide()
        self.mark_all.setText("Mark all as sent")
        if (player := self.player.value) is None:
            self.close()
            return
        sent = {
            one.turn: f"Turn {one.turn}, sent {one.sent[:10]}"
            for one in campaign.reports
            if one.player == player
        }
        earlier = [(number, title) for number, title in reversed(sent.items()) if number != turn.number]
        self.which.offer([(None, sent.get(turn.number, f"Turn {turn.number}, draft")), *earlier])
        self.deadline.show_text(turn.deadline)
        answered = next((one for one in campaign.turns if one.number == self.which.value), turn)
        self.orders.show_text(answered.orders.get(player, ""))
        if self.which.value is None and turn.number not in sent:
            report, passages = reports.draft_with_passages(campaign, player)
        else:
            report, passages = reports.report_for(campaign, player, self.which.value), []
        scrolled = self.preview.verticalScrollBar().value()
        self.preview.show_blocks(report_document(report).blocks)
        self.preview.verticalScrollBar().setValue(scrolled)
        self.editor.setVisible(not report.sent)
        if not report.sent:
            self.editor.show_letter(player, passages)

    def _job(self) -> Job:
        return Job("report", viewer=self.player.chosen, turn=self.which.value)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "Save its mail draft…", partial(self._desk.run, self._save_one, self.notice.say))
        add_item(menu, "Print, or save as PDF…", lambda: self._desk.print_requested.emit(self._job()))
        if self.editor.isVisible():
            mark = partial(email_turns.mark_sent, self._campaign, self.player.chosen)
            add_item(
                menu.addMenu("Mark it as sent"),
                "Yes: it can't be changed again",
                partial(self._desk.run, mark),
            )

    def _report(self) -> Report:
        return reports.report_for(self._campaign, self.player.chosen, self.which.value)

    def _fill_copying(self, menu: QMenu) -> None:
        document = report_document(self._report())
        add_item(
            menu, "For webmail, as rich text", partial(self._copy, as_text(document), as_web_page(document))
        )
        parts = chat_parts(document)
        for number, part in enumerate(parts, 1):
            title = f"For chat: part {number} of {len(parts)}" if parts[1:] else "For chat, as Markdown"
            add_item(menu, title, partial(self._copy, part))

    def _copy(self, text: str, html: str = "") -> None:
        def copy() -> None:
            data = QMimeData()
            data.setText(text)
            if html:
                data.setHtml(html)
            QApplication.clipboard().setMimeData(data)
            folder = save_attachments(self._report(), self._job())
            attach = f" Its attachments are in {folder}." if folder else ""
            self.notice.say(f"Copied. Paste it, then mark it as sent.{attach}", fault=False)
            self._attachments = folder
            self.open_folder.setVisible(bool(folder))

        self._desk.run(copy, self.notice.say)

    def _open_attachments(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._attachments)))

    def _saved(self, what: str, warnings: list[str]) -> None:
        self.notice.say(
            " ".join((f"Saved {what}, for your mail program to open.", *warnings)), fault=bool(warnings)
        )

    def _save_one(self) -> None:
        if path := file_chooser.file_to_save(
            self, "Save a mail draft", file_stem(self._campaign, self._job()) + ".eml"
        ):
            self._saved(str(path), export(self._campaign, self._job(), path))

    def _doubts(self) -> list[str]:
        who = letters.needing_a_look(self._campaign)
        return [f"Look at the marked passages for {names_in(self._campaign, who)}."] if who else []

    def _save_all(self) -> None:
        def save() -> None:
            if folder := file_chooser.folder_to_use(self, "Where to save the drafts"):
                paths, warnings = export_drafts(self._campaign, folder)
                self._saved(f"{counted(len(paths), 'draft')} in {folder}", [*warnings, *self._doubts()])

        self._desk.run(save, self.notice.say)

    def _mark_all(self) -> None:
        if self._armed:
            self.notice.say()
            self._desk.run(lambda: email_turns.mark_all_sent(self._campaign), self.notice.say)
        else:
            self._armed = True
            self.mark_all.setText("Press again to freeze them")
            doubts = self._doubts()
            self.notice.say(joined(" ", *doubts, _FROZEN), fault=bool(doubts))
