"""The turn order: who is up, health, distance and conditions. A letter by each picks them as target."""

from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import QItemSelection, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from gmrules.character import STATE_MARKS, Condition, state_by, state_words
from gmrules.ids import CharacterId
from gmrules.text import joined
from gmscreen.actions import encounters, health
from gmscreen.model import turn_order, whereabouts
from gmscreen.model.records import AnyCharacter, Member
from gmscreen.ui import theme
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.knowledge_menu import fill_knowledge_menu
from gmscreen.ui.forms.state_menu import fill_state_menu
from gmscreen.ui.widgets.buttons import add_item, context_menu, on_keys
from gmscreen.ui.widgets.grids import Grid, Index
from gmscreen.ui.widgets.health_bar import SHARE, HealthDelegate
from gmscreen.ui.widgets.labels import elide_mode, tip

_NAME, _SIDE, _HEALTH, _FIRST_BAND = range(4)
_LEAST_ROWS = 4
_TALLEST = 1.8  # times a usual row
_SLACK = 64  # pixels that may stay empty below the rows
_ANY_HEIGHT = 16_777_215  # Qt's own maximum
_LEAST_NAME_WIDTH, _LEAST_CONDITIONS_WIDTH = 176, 100
_ROOMY = 900  # pixels of the window's height
_BAND_WIDTH, _SHORT_BAND_WIDTH = 46, 30
ASIDE = Qt.ItemDataRole.UserRole


def _condition_words(condition: Condition) -> str:
    is_brief = condition.until not in ("", "fight")
    return f"{condition.as_typed} ({condition.until})" if is_brief else condition.as_typed


def _band_mark(distance: int, reach: int) -> str:
    """Return the mark for a band: ● if the fighter is in it, ○ if within this turn's reach, or else ·."""
    if distance == 0:
        return "●"
    return "○" if distance <= reach else "·"


class _NamePainter(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = elide_mode(option.text)


class _ConditionsPainter(QStyledItemDelegate):
    """A delegate that paints the conditions, and then the `ASIDE` in whatever room they leave."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if aside := index.data(ASIDE):
            box = option.rect.adjusted(option.fontMetrics.horizontalAdvance(index.data()) + 16, 0, -4, 0)
            painter.save()
            painter.setFont(theme.font(0.88))
            painter.setPen(QColor(theme.current.colours.muted))
            words = painter.fontMetrics().elidedText(aside, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, words)
            painter.restore()


class TurnOrderTable(Grid):
    def __init__(self, panel: Panel) -> None:
        bands = panel.campaign.game.definition.bands
        harm_title = panel.campaign.game.wording.bar_title
        least = 92 if panel.campaign.game.sheets.has_temporary_points else 70
        columns = {
            "Turn order": _LEAST_NAME_WIDTH,
            "Side": 62 if panel.campaign.game.definition.initiative else 42,
            harm_title: min(140, max(least, 8 * len(harm_title) + 16 + 44 * ("·" in harm_title))),
            **dict.fromkeys(bands, _BAND_WIDTH),
            "Conditions": 0,
        }
        super().__init__(
            "Turn order",
            columns,
            "Nobody is in this encounter. Add them from the Add menu above, or pick any two below and roll.",
        )
        self._panel = panel
        self._campaign = panel.campaign
        self._desk = panel.desk
        self.centre(range(_HEALTH, _FIRST_BAND + len(bands)))
        self.setItemDelegateForColumn(_NAME, _NamePainter(self))
        self.setItemDelegateForColumn(_HEALTH, HealthDelegate(self))
        self.setItemDelegateForColumn(self.columnCount() - 1, _ConditionsPainter(self))
        self.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        self.setIconSize(QSize(theme.scaled(19), theme.scaled(19)))
        self._bold = -1
        self._has_short_bands = False
        self._shown: list[tuple[Member, AnyCharacter, bool, bool, bool]] = []
        letters = self.verticalHeader()
        letters.show()
        letters.setSectionsMovable(True)
        letters.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        letters.setHighlightSections(False)
        letters.setToolTip("Type a letter in the exchange box to pick that target. Drag one to rearrange.")
        letters.sectionMoved.connect(self._dragged)
        self.itemSelectionChanged.connect(self._select_member)
        self.cellClicked.connect(self._clicked)
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1)):
            on_keys(self, keys, partial(self.shift, step))
        for keys, step in (("Left", -1), ("Right", 1)):
            on_keys(self, keys, partial(self._step, step, False))
            on_keys(self, f"Shift+{keys}", partial(self._step, step, True))
        on_keys(self, "Delete", self._leave)
        context_menu(self, self.fill_menu)
        self._usual_row = letters.defaultSectionSize()
        self._takes_spare_room = False
        self._text_scale = 1.0
        self._fit_rows()

    def take_spare_room(self, takes: bool) -> None:
        """Let the rows grow into the room that the exchange leaves, or else keep to their usual height."""
        if takes != self._takes_spare_room:
            self._takes_spare_room = takes
            self._fit_rows()

    def _fit_rows(self) -> None:
        usual, rows = self._usual_row, max(_LEAST_ROWS, self.rowCount())
        # On a big screen, who is up and how hurt they are gets its share before the matrix takes the rest.
        share = min(self._height_for(round(rows * _TALLEST)), self.window().height() * 2 // 5)
        is_roomy = self.window().height() > theme.scaled(_ROOMY) and share > self._height_for(rows)
        most = share if is_roomy else self._height_for(rows)
        self.setMaximumHeight(_ANY_HEIGHT if self._takes_spare_room else most)
        grows = self._takes_spare_room or is_roomy
        spare = (self.height() - self._height_for(0)) // rows if grows else usual
        height = min(max(usual, spare), round(usual * _TALLEST))
        growth = height - self.verticalHeader().defaultSectionSize()
        # Rows that made way for a question stay as they are once it has gone, or they would jump each time.
        if growth < 0 or growth * rows > theme.scaled(_SLACK):
            self.verticalHeader().setDefaultSectionSize(height)
            self._text_scale = 1 + (height / usual - 1) * 0.4
            self.setIconSize(QSize(height - 5, height - 5))
            for index, state in enumerate(self._shown[: self.rowCount()]):
                self._show_row(index, *state)

    def sizeHint(self) -> QSize:
        """Return a small size, so a crowd scrolls this table and not the dock. It stretches to its rows."""
        return QSize(400, self._height_for(3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()
        if event.size().width() != event.oldSize().width():
            self.setColumnWidth(_NAME, max(theme.scaled(_LEAST_NAME_WIDTH), self.width() * 3 // 10))
            self._fit_bands()

    def _fit_bands(self) -> None:
        """Shorten the distance bands' headings while the table is narrow and has conditions to show."""
        bands, last = self._campaign.game.definition.bands, self.columnCount() - 1
        taken = sum(map(self.columnWidth, range(_FIRST_BAND))) + theme.scaled(_BAND_WIDTH) * len(bands)
        is_tight = self.viewport().width() - taken < theme.scaled(_LEAST_CONDITIONS_WIDTH)
        is_short = is_tight and any(self.cell(place, last).text() for place in range(self.rowCount()))
        if is_short == self._has_short_bands:
            return
        for column, band in enumerate(bands, _FIRST_BAND):
            self.setColumnWidth(column, theme.scaled(_SHORT_BAND_WIDTH if is_short else _BAND_WIDTH))
            if heading := self.horizontalHeaderItem(column):
                heading.setText(band[:3] if is_short else band)
                heading.setToolTip(tip(band))
        self._has_short_bands = is_short

    def _height_for(self, rows: int) -> int:
        return rows * self._usual_row + self.horizontalHeader().sizeHint().height() + 4

    @property
    def member(self) -> Member | None:
        members = self._campaign.encounter.members
        chosen = self.selectionModel().selectedRows()
        return members[chosen[0].row()] if chosen and chosen[0].row() < len(members) else None

    @property
    def chosen_ids(self) -> list[CharacterId]:
        members = self._campaign.encounter.members
        places = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [members[place].who for place in places if place < len(members)]

    def choose_side(self, party: bool) -> None:
        """Select everyone who is standing on one side."""
        standing, model = turn_order.standing(self._campaign), self.selectionModel()
        chosen = QItemSelection()
        for place, member in enumerate(self._campaign.encounter.members):
            if member.party == party and member.who in standing:
                chosen.select(self.model().index(place, 0), self.model().index(place, 0))
        model.select(chosen, model.SelectionFlag.ClearAndSelect | model.SelectionFlag.Rows)

    def _notes(self, character: AnyCharacter) -> str:
        game = self._campaign.game
        state = game.sheets.state(character)
        notes = [
            _condition_words(one)
            for one in sorted(character.conditions, key=lambda one: state_by([one]) != state)
        ]
        if state != "up" and state_by(character.conditions) == state:  # as "beaten" says how they are down
            notes[0] = f"{STATE_MARKS[state]} {notes[0]}"
        elif state != "up":
            notes = [state_words(state), *(note for note in notes if note not in STATE_MARKS)]
        notes += ["hidden"] if character.least_known == "hidden" else []
        notes += game.wording.reminders(character)
        return ", ".join(notes)

    def _select_member(self) -> None:
        if member := self.member:
            self._desk.select(member.who)

    def _show_row(
        self, index: int, member: Member, character: AnyCharacter, up: bool, chosen: bool, absent: bool
    ) -> None:
        game = self._campaign.game
        reach = game.sheets.speed(character.sheet) if up or chosen else 0
        strip = (_band_mark(abs(band - member.band), reach) for band in range(len(game.definition.bands)))
        side = joined(
            " ",
            "party" if member.party else "foe",
            "" if member.initiative is None else str(member.initiative),
        )
        share, health = game.wording.bar(character)
        name = f"▶ {character.name}" if up else character.name
        if absent:  # before the name, where a narrow window can't cut it off
            name = f"(absent) {name}"
        # What is always true of them is faint, and only for those in play, so that real conditions stand out.
        notes, flaws = self._notes(character), ", ".join(game.wording.standing_reminders(character.sheet))
        self.fill_row(index, (name, side, health, *strip, notes))
        cell = self.cell(index, self.columnCount() - 1)
        cell.setData(ASIDE, flaws if up or chosen else "")
        cell.setToolTip(tip(joined("\n", notes, flaws)))
        self.cell(index, _HEALTH).setFont(theme.font(self._text_scale))
        self.cell(index, _HEALTH).setData(SHARE, share)
        self.cell(index, _NAME).setIcon(self._desk.face_of(character, self.iconSize().height()))
        self.cell(index, _NAME).setFont(
            theme.font(self._text_scale, bold=up, struck=game.sheets.is_out(character))
        )

    def refresh(self) -> None:
        members = self._campaign.encounter.members
        turn = turn_order.whose_turn(self._campaign)
        chosen = self._desk.selection
        places = {member.who: index for index, member in enumerate(members)}
        away = whereabouts.absent_from(self._campaign, self._campaign.encounter)
        rows = [
            (m, self._campaign.characters[m.who], m.who == turn, m.who == chosen, m.who in away)
            for m in members
        ]
        with QSignalBlocker(self):
            if len(rows) != len(self._shown):
                self.setRowCount(len(rows))
                self._fit_rows()
                self.setVerticalHeaderLabels([ascii_lowercase[n : n + 1] for n in range(len(rows))])
            for index, state in enumerate(rows):
                if [state] != self._shown[index : index + 1]:
                    self._show_row(index, *state)
            if chosen is None or chosen not in places:
                self.clearSelection()
            elif chosen not in self.chosen_ids:
                # `selectRow` would add to the selection if a Ctrl or Shift key were down.
                flags = self.selectionModel().SelectionFlag
                self.setCurrentCell(places[chosen], _NAME, flags.ClearAndSelect | flags.Rows)
        self._shown = rows
        self._fit_bands()
        up = -1 if turn is None else places.get(turn, -1)
        if up != self._bold and up >= 0:
            self.scrollToItem(self.cell(up, _NAME))
        self._bold = up

    def _dragged(self, _: int, source: int, target: int) -> None:
        with QSignalBlocker(self.verticalHeader()):
            self.verticalHeader().moveSection(target, source)
        self._panel.run(
            lambda: encounters.reorder(self._campaign, self._campaign.encounter.members[source].who, target)
        )

    def _clicked(self, place: int, column: int) -> None:
        if _FIRST_BAND <= column < _FIRST_BAND + len(self._campaign.game.definition.bands):
            who = self._campaign.encounter.members[place].who
            self._panel.run(lambda: encounters.move(self._campaign, who, column - _FIRST_BAND))

    def shift(self, step: int) -> None:
        if member := self.member:
            place = self._campaign.encounter.members.index(member) + step
            self._panel.run(lambda: encounters.reorder(self._campaign, member.who, place))

    def _step(self, direction: int, at_speed: bool) -> None:
        if member := self.member:
            bands = (
                self._campaign.game.sheets.speed(self._campaign.characters[member.who].sheet)
                if at_speed
                else 1
            )
            self._panel.run(
                lambda: encounters.move(self._campaign, member.who, member.band + direction * bands)
            )

    def _leave(self) -> None:
        if member := self.member:
            self._panel.run(lambda: encounters.leave(self._campaign, member.who))

    def fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "Select all the foes", partial(self.choose_side, False))
        add_item(menu, "Select the whole party", partial(self.choose_side, True))
        menu.addSeparator()
        if not (member := self.member):
            menu.addAction("Select someone in the turn order first").setEnabled(False)
            return
        campaign = self._campaign
        run = self._panel.run
        character = self._campaign.characters[member.who]
        add_item(menu, "Earlier in the order", partial(self.shift, -1), keys="Alt+Up")
        add_item(menu, "Later in the order", partial(self.shift, 1), keys="Alt+Down")
        add_item(
            menu,
            "Join the foes" if member.party else "Join the party",
            partial(run, partial(encounters.switch_side, campaign, member.who)),
        )
        add_item(menu, "Take out of the encounter", self._leave, keys="Del")
        menu.addSeparator()
        self._desk.add_command(menu, "check")
        fill_state_menu(menu, self._panel, self.chosen_ids)
        for condition in character.conditions:
            add_item(
                menu,
                f"No longer {condition.text}",
                partial(run, partial(health.remove_condition, campaign, member.who, condition.text)),
            )
        menu.addSeparator()
        fill_knowledge_menu(menu, self._panel, character)
