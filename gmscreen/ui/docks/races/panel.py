"""The race table. In a game that has no races it shows Glorantha's, for reference only."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QMenu

from gmrules.generation import Request
from gmrules.glorantha import Glorantha
from gmrules.glorantha.constants import RACIAL_STATS
from gmrules.glorantha.content import Race
from gmrules.matching import fold
from gmrules.npc_orders import Order
from gmscreen.actions import campaign_settings, characters, house_content
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.item_form import ItemForm
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, on_keys
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row, scrolling

_UNSUITABLE = len(RACIAL_STATS) + 2


class RaceTable(Panel):
    watches = ("house_content", "settings")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._playable = Race in self.campaign.game.definition.content_kinds
        self.filter = self.first_focus = LineBox(
            "Filter races", "Filter by name, virtue or flaw", self._generate
        )
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self.refresh)
        columns = {
            "Race": 128,
            **{stat.capitalize(): 36 for stat in RACIAL_STATS},
            "Virtues and flaws": 0,
            "Unsuitable": 72,
        }
        self.table = Grid("Races", columns, "No race matches.")
        self.table.centre(range(1, len(RACIAL_STATS) + 1))
        self.table.setWordWrap(True)
        self.table.setAlternatingRowColors(True)
        self.table.setColumnHidden(_UNSUITABLE, not self._playable)
        header = self.table.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.refresh)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.sectionResized.connect(lambda: QTimer.singleShot(0, self, self.table.resizeRowsToContents))
        self.table.doubleClicked.connect(
            lambda index: None if index.column() == _UNSUITABLE else self._generate()
        )
        self.table.itemChanged.connect(lambda item: self._mark(self.races[item.row()]))
        self.table.itemSelectionChanged.connect(self._show_form)
        on_keys(self.table, "Return Enter", self._generate)
        on_keys(self.table, "Space", lambda: self._mark(self.race) if self.race else None)
        on_keys(self.filter, "Down", self.table.setFocus)
        context_menu(self.table, self._fill_menu)
        self.races: list[Race] = []
        self.form = ItemForm(self, Race)
        self._editor = scrolling(self.form)
        self.edit, self.new = (
            button("Edit", self._show_form, name="Edit the race"),
            button("New race", self._new),
        )
        self.edit.setCheckable(True)
        buttons = (
            (button("Make an NPC", self._generate, "primary"), self.edit, self.new) if self._playable else ()
        )
        hint = (
            "Enter or a double-click makes an NPC. Click a heading to sort."
            if self._playable
            else "Glorantha's races, for reference only."
        )
        self.lay_out(
            row((self.filter, 1), *buttons), (self.table, 3), (self._editor, 3), Label(hint, "muted")
        )

    @property
    def race(self) -> Race | None:
        return self.races[self.table.currentRow()] if 0 <= self.table.currentRow() < len(self.races) else None

    def refresh(self) -> None:
        game = self.campaign.game if self._playable else Glorantha()
        chosen, words, header = self.race, fold(self.filter.text()).split(), self.table.horizontalHeader()
        found = [
            race
            for race in game.content.all(Race)
            if all(word in fold(f"{race.name} {race.trait_words}") for word in words)
        ]

        def sort_key(race: Race) -> Any:
            by_column = (fold(race.name), *race.ranges.values(), race.trait_words, race.id in game.unsuitable)
            return by_column[header.sortIndicatorSection()]

        backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.races = sorted(found, key=sort_key, reverse=backwards)
        self.table.fill(
            [(race.name, *map(race.range_words, RACIAL_STATS), race.trait_words, "") for race in self.races]
        )
        with QSignalBlocker(self.table):
            for index, race in enumerate(self.races):
                state = Qt.CheckState.Checked if race.id in game.unsuitable else Qt.CheckState.Unchecked
                self.table.cell(index, _UNSUITABLE).setCheckState(state)
            self._select(chosen.id if chosen else "")
        self._show_form()

    def _select(self, race_id: str) -> None:
        self.table.selectRow(next((index for index, race in enumerate(self.races) if race.id == race_id), 0))

    def _show_form(self) -> None:
        self._editor.setVisible(self.edit.isChecked() and self.race is not None)
        if self.edit.isChecked() and self.race:
            self.form.show_item(self.race)

    def _generate(self, pc: bool = False) -> None:
        if not self._playable:
            self.notice.say(
                f"{self.campaign.game.title} has no races, so this table is for reference only.", fault=False
            )
        elif race := self.race:
            self.run(
                lambda: self.desk.select(
                    characters.generate(self.campaign, Order(Request.of(race=race.name)._replace(pc=pc)))[
                        0
                    ].id
                )
            )

    def _mark(self, race: Race) -> None:
        if self._playable:
            self.run(
                lambda: campaign_settings.set_unsuitable(
                    self.campaign, race, race.id not in self.campaign.game.unsuitable
                )
            )

    def _new(self) -> None:
        self.filter.clear()
        self.edit.setChecked(True)
        if self.run(lambda: self._select(house_content.new_item(self.campaign, Race).id)):
            self._show_form()
            self.form.fields["name"].setFocus()
            self.form.fields["name"].selectAll()

    def _fill_menu(self, menu: QMenu) -> None:
        if (race := self.race) and self._playable:
            add_item(menu, "Make an NPC", self._generate, keys="Enter")
            add_item(menu, "Make a player character", lambda: self._generate(pc=True))
            add_item(
                menu,
                "Unsuitable for this campaign",
                lambda: self._mark(race),
                race.id in self.campaign.game.unsuitable,
                "Space",
            )
            add_item(menu, "Edit", self.edit.click, self.edit.isChecked())
            add_item(
                menu,
                "Remove from this campaign",
                lambda: self.run(lambda: house_content.remove_item(self.campaign, race)),
            )
            menu.addSeparator()
        for index, title in enumerate(("name", *map(str.capitalize, RACIAL_STATS))):
            order = Qt.SortOrder.DescendingOrder if index else Qt.SortOrder.AscendingOrder
            add_item(
                menu,
                f"Sort by {title}",
                partial(self.table.horizontalHeader().setSortIndicator, index, order),
            )
