"""What every panel shares: the campaign, the selected character, and word of what changed."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from gmrules import UserError
from gmrules.ids import CharacterId
from gmscreen import preferences
from gmscreen.model import turn_order
from gmscreen.model.campaign import Campaign, Changes
from gmscreen.model.records import AnyCharacter
from gmscreen.storage.database import StorageError
from gmscreen.ui.base.background_jobs import GameRecipe
from gmscreen.ui.base.drafts import Drafts
from gmscreen.ui.base.requests import PanelRequest
from gmscreen.visibility.disguises import cover_name

_WATCH_MS = 500
_NESTING = 8


def settle_layouts() -> None:
    """A change of size climbs one level for each turn of the event loop, and Qt would paint at every one."""
    for _ in range(_NESTING):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class Desk(QObject):
    """The panels' one link to the campaign and to the window. They never talk to each other."""

    changed = Signal(object)  # Changes: an action, an undo or another program has changed the campaign
    selected = Signal()  # another character is selected
    status_message = Signal(str)  # for the status bar
    error_raised = Signal(object)  # UserError: for the banner
    panel_requested = Signal(object)  # PanelRequest: send it with `request_panel`
    print_requested = Signal(object)  # Job: for the print dialog
    command_requested = Signal(str)  # the name of a Command to run

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.is_open = True
        self._last_trouble = ""
        self.selection: CharacterId | None = CharacterId(1)
        self.undo_label, self.redo_label = campaign.history.labels()
        self.follows_turn = preferences.load().follow_turn
        self._turn: CharacterId | None = None
        self.drafts = Drafts(campaign, self)
        self.drafts.replaced.connect(self.error_raised)
        self._held: list[Changes] | None = None
        self.typing_run = uuid.uuid4().hex
        campaign.listeners.append(self._hear)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_for_other_writers)
        self._watch.start()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._end_typing_run)
        self._keep_selection()

    def close(self) -> None:
        self.drafts.close()
        self.is_open = False
        self._watch.stop()
        self.campaign.close()

    def request_panel(self, request: PanelRequest) -> None:
        self.panel_requested.emit(request)

    def selected_id(self) -> CharacterId:
        """For an action that needs someone. Call it inside `run`, which shows the refusal."""
        if self.selection is None:
            raise UserError("Select a character first.")
        return self.selection

    def undo_group(self, field_title: str, typing: bool) -> str:
        """The `run` for an edit. Keys typed into one field share one, and so are undone together."""
        return f"{self.typing_run} {field_title}" if typing else ""

    @property
    def character(self) -> AnyCharacter | None:
        return self.campaign.characters.get(self.selection)

    @property
    def recipe(self) -> GameRecipe:
        settings = self.campaign.settings
        return GameRecipe(
            game_id=settings.game,
            house_rules=settings.house_rules,
            unsuitable=settings.unsuitable,
            house_content=list(self.campaign.house_content),
            rulebook=settings.rulebook,
        )

    def select(self, who: CharacterId | None) -> None:
        if who != self.selection:
            self.selection = who
            self._end_typing_run()
            if self._held is None:
                self.selected.emit()

    @contextmanager
    def announcing_later(self) -> Iterator[None]:
        """For an action that ends by selecting what it made, so that panels redraw once and not twice."""
        self._held = held = list[Changes]()
        try:
            yield
        finally:
            self._held = None
            for changes in held:
                self._announce(changes)

    def run(self, action: Callable[[], object], refused: Callable[[str], object] | None = None) -> bool:
        """The one way that the window changes anything. A refusal is shown where the caller says."""
        if not self.is_open:  # a field can report its last edit as its window is taken down
            return False
        try:
            action()
        except UserError as error:
            if refused and not isinstance(error, StorageError):
                refused(str(error))
            else:
                self.error_raised.emit(error)
            return False
        return True

    def renames_anyone(self, changes: Changes) -> bool:
        """Whether words that were made for the log before this change may now be wrong."""
        if changes.rows is None or changes.touches("players"):
            return True
        game = self.campaign.game
        decode = self.campaign.characters.decode
        for row in changes.of("characters"):
            both = [decode(side["data"]) for side in (row.before, row.after) if side]
            names = {(c.sheet.name, c.sheet.pc, cover_name(game, c)) for c in both}
            if len(names) > 1 or (len(both) == 1 and cover_name(game, both[0])):
                return True
        return False

    def _end_typing_run(self) -> None:
        self.typing_run = uuid.uuid4().hex

    def toggle_following(self) -> None:
        self.follows_turn = not self.follows_turn
        preferences.update(follow_turn=self.follows_turn)
        self._turn = None
        if self._follow_turn():
            self.selected.emit()

    def _follow_turn(self) -> bool:
        """Select whoever has just come up. Returns whether the selection moved."""
        turn = turn_order.whose_turn(self.campaign) if self.follows_turn else None
        has_moved_on, self._turn = turn != self._turn, turn
        if not has_moved_on or turn in (None, self.selection):
            return False
        self.selection = turn
        self._end_typing_run()
        return True

    def _keep_selection(self) -> bool:
        """If the selected character has gone, select a neighbour. Returns whether the selection moved."""
        if self.character and not self.character.deleted:
            return False
        before = self.selection
        ids = [character.id for character in self.campaign.characters.in_play()]
        earlier = [who for who in ids if before is not None and who < before]
        self.selection = earlier[-1] if earlier else next(iter(ids), None)
        return before != self.selection

    def _hear(self, changes: Changes) -> None:
        if self._held is None:
            self._announce(changes)
        else:
            self._held.append(changes)

    def _announce(self, changes: Changes) -> None:
        moved = self._keep_selection() | self._follow_turn()
        self.undo_label, self.redo_label = self.campaign.history.labels()
        self.changed.emit(changes)
        if moved:
            self.selected.emit()
        settle_layouts()

    def _look_for_other_writers(self) -> None:
        # While another program holds the lock nothing is new, and waiting would freeze the window.
        try:
            if not self.campaign.database.is_locked():
                self.campaign.notice_other_writers()
        except UserError as error:
            # A sync program may take a while over a file, so keep looking, but say each thing once.
            if str(error) != self._last_trouble:
                self._last_trouble = str(error)
                self.error_raised.emit(error)
        else:
            self._last_trouble = ""
