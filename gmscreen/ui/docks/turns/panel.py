"""Turns by email: orders in, reports out. The app sends nothing itself."""

from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QApplication, QLayout, QTabWidget

from gmrules import UserError
from gmscreen.actions import email_turns, log, players
from gmscreen.documents.export import export, file_stem
from gmscreen.documents.jobs import Job
from gmscreen.documents.plain import as_text
from gmscreen.documents.report import report_document
from gmscreen.model import turn_status
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Player
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import Choice, LineBox, TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, form, row
from gmscreen.visibility import reports

# The steps that ask for a second press.
_Step = Literal["mark", "next"]


_STATES = {"missing": "⚠ missing", "standing": "standing orders", "in": "in", "resolved": "✓ resolved"}


class Turns(Panel):
    watches = ("turns", "players", "characters", "entries", "reports", "handouts", "settings")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        campaign = self.campaign
        self.heading = Label(look="large")
        self.missing = Label(look="muted", wrap=True)
        self.deadline = LineBox("Next deadline", "e.g. Friday 8 May", stored=True)
        self.deadline.textEdited.connect(
            lambda text: self.run(lambda: email_turns.set_deadline(campaign, text, desk.typing_run))
        )
        self.next_turn = button("Next turn", self._next_turn)
        columns = {"Player": 0, "Characters": 0, "Orders": 120, "Report": 80}
        self.players = self.first_focus = Grid(
            "Players", columns, "No players yet. Ctrl+Shift+G makes a player character."
        )
        self.players.itemSelectionChanged.connect(self._show_player)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("Orders or report")
        self.tabs.addTab(boxed(self._orders_page()), "Orders")
        self.tabs.addTab(boxed(self._report_page()), "Report")
        self.tabs.currentChanged.connect(self._show_player)
        self._listed: list[Player] = []
        self._armed: _Step | None = None
        head = row(self.heading, 1, Label("Next deadline"), (self.deadline, 3), self.next_turn)
        self.lay_out(head, (self.players, 1), self.missing, self.notice, (self.tabs, 3))

    def _orders_page(self) -> QLayout:
        def edit(**changes: str) -> None:
            self.run(lambda: players.edit(self.campaign, self._player_id(), self.desk.typing_run, **changes))

        self.name = LineBox("Player's name", stored=True)
        self.address = LineBox("Email address", "For the mail draft", stored=True)
        self.name.textEdited.connect(lambda text: edit(name=text))
        self.address.textEdited.connect(lambda text: edit(address=text))
        self.orders = TextBox("This turn's orders", "Paste their orders here.")
        self.orders.textChanged.connect(
            lambda: self.run(
                lambda: email_turns.set_orders(
                    self.campaign, self._player_id(), self.orders.toPlainText(), self.desk.typing_run
                )
            )
        )
        self.standing = TextBox("Standing orders", "What they do in any turn when no orders come", lines=4)
        self.standing.textChanged.connect(lambda: edit(standing_orders=self.standing.toPlainText()))
        self.private = TextBox(
            "Tell this player",
            "A note for this player alone. Enter logs it.",
            lines=5,
            enter=self._tell,
            stored=False,
        )
        self.private.textChanged.connect(
            lambda: self.run(
                lambda: self.campaign.keep_draft(f"tell {self._player_id()}", self.private.toPlainText())
            )
        )
        self.resolved = check(
            "These orders are resolved",
            lambda ticked: self.run(
                lambda: email_turns.set_resolved(self.campaign, self._player_id(), ticked)
            ),
        )
        telling = row((self.private, 1), button("Log", self._tell, name="Log the private note"))
        who = row(Label("Player"), (self.name, 1), Label("Address"), (self.address, 1))
        return column(
            who,
            (self.orders, 1),
            form(("Standing", self.standing), ("Tell them", telling)),
            self.resolved,
            margin=2,
        )

    def _report_page(self) -> QLayout:
        self.which = Choice[int | None]("Which turn's report", picked=self._show_player, letters=16)
        self.report = TextBox("The report")
        self.report.setReadOnly(True)
        self.copy = button("Copy as text", self._copy)
        self.mail = button("Save mail draft…", self._save_mail)
        pdf = button(
            "PDF…",
            lambda: self.desk.print_requested.emit(self._job()),
            name="Preview, save or print the report",
        )
        self.mark = button("Mark as sent", self._mark, look="primary")
        return column(
            row(self.which, 1), (self.report, 1), row(self.copy, self.mail, pdf, 1, self.mark), margin=2
        )

    def _job(self) -> Job:
        return Job("report", viewer=self._player_id(), number=self.which.value)

    def refresh(self) -> None:
        campaign = self.campaign
        turn = turn_status.current(self.campaign)
        self._listed = campaign.active_players()
        self.heading.setText(f"Turn {turn.number}")
        self.deadline.show_text(turn.deadline)
        self.players.fill(
            [
                (
                    player.name,
                    ", ".join(character.name for character in campaign.characters_of(player.id)),
                    _STATES[turn_status.state(turn, player)],
                    "✓ sent" if reports.sent_report(campaign, player.id, turn.number) else "not sent",
                )
                for player in self._listed
            ]
        )
        waiting = [player.name for player in self._listed if turn_status.state(turn, player) == "missing"]
        self.missing.setText(
            f"Still waiting for {', '.join(waiting)}." if waiting else "Nobody's orders are missing."
        )
        if self._listed and self._player is None:
            self.players.selectRow(0)
        self._show_player()

    def _show_player(self) -> None:
        self._arm(None)
        player = self.campaign.players.get(self._player.id) if self._player else None
        turn = turn_status.current(self.campaign)
        self.tabs.setEnabled(player is not None)
        if player is None:
            return
        self.name.show_text(player.name)
        self.address.show_text(player.address)
        self.orders.show_text(turn.orders.get(player.id, ""))
        self.standing.show_text(player.standing_orders)
        self.private.show_text(self.campaign.draft(f"tell {player.id}"))
        self.resolved.setChecked(player.id in turn.resolved)
        if self.tabs.currentIndex():
            sent = {
                report.turn: f"Turn {report.turn}, sent {report.sent[:10]}"
                for report in self.campaign.reports
                if report.player == player.id
            }
            earlier = [(number, title) for number, title in reversed(sent.items()) if number != turn.number]
            self.which.offer([(None, sent.get(turn.number, f"Turn {turn.number}, draft")), *earlier])
            report = reports.report_for(self.campaign, player.id, self.which.value)
            self.report.show_text(as_text(report_document(report)))
            self.mark.setEnabled(not report.sent)

    def _arm(self, what: _Step | None) -> None:
        """Two steps that are hard to take back each ask for a second press, in place."""
        self._armed = what
        self.mark.setText("Press again to freeze it" if what == "mark" else "Mark as sent")
        self.next_turn.setText("Press again" if what == "next" else "Next turn")

    def _tell(self) -> None:
        text = self.private.toPlainText()
        if self.run(lambda: log.note(self.campaign, text, audience=(self._player_id(),))):
            self.private.clear()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.report.toPlainText())
        self.notice.say("Copied. Paste it into your mail, then mark it as sent.", fault=False)

    def _save_mail(self) -> None:
        def save(path: Path) -> None:
            warnings = export(self.campaign, self._job(), path)
            self.notice.say(
                " ".join((f"Saved {path}. Open it in your mail program to send it.", *warnings)),
                fault=bool(warnings),
            )

        if path := file_chooser.file_to_save(
            self, "Save a mail draft", file_stem(self.campaign, self._job()) + ".eml"
        ):
            self.run(lambda: save(path))

    def _mark(self) -> None:
        if self._armed == "mark":
            self.run(lambda: email_turns.mark_sent(self.campaign, self._player_id()))
        else:
            self._arm("mark")
            self.notice.say(
                "A sent report never changes, and undo can't take it back. Later corrections go in the next.",
                fault=False,
            )

    def _next_turn(self) -> None:
        number = turn_status.current(self.campaign).number
        unsent = [
            player.name
            for player in self._listed
            if not reports.sent_report(self.campaign, player.id, number)
        ]
        if unsent and self._armed != "next":
            self._arm("next")
            self.notice.say(
                f"No report is marked as sent for {', '.join(unsent)}. "
                "Their news will carry over to the next turn."
            )
        elif self.run(lambda: email_turns.begin_next(self.campaign)):
            self.tabs.setCurrentIndex(0)

    @property
    def _player(self) -> Player | None:
        index = self.players.currentRow()
        return self._listed[index] if 0 <= index < len(self._listed) else None

    def _player_id(self) -> PlayerId:
        if self._player is None:
            raise UserError("Select a player first.")
        return self._player.id
