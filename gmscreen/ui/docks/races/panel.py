"""The race table: the game's catalogue. A game that has none shows another's, for reference only."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QMenu

from gmrules.content import Item
from gmrules.game.catalogue import CatalogueRow
from gmrules.games import catalogue_for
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


class RaceTable(Panel):
    watches = ("house_content", "settings")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._catalogue, owner = catalogue_for(self.campaign.game)
        self._playable = owner is self.campaign.game
        self._unsuitable_column = len(self._catalogue.number_columns) + 2
        self.rows: list[CatalogueRow] = []
        self.filter = self.first_focus = LineBox(
            "Filter races", "Filter by name, virtue or flaw", enter=self._generate
        )
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self.refresh)
        self.table = self._make_table()
        on_keys(self.filter, "Down", self.table.setFocus)
        self.form = ItemForm(self, self._catalogue.kind)
        self._editor = scrolling(self.form)
        self.edit = button("Edit", self._show_form, name="Edit the race")
        self.edit.setCheckable(True)
        self.new = button("New race", self._new)
        if self._playable:
            buttons = [button("Make an NPC", self._generate, look="primary"), self.edit, self.new]
            hint = "Enter or a double-click makes an NPC. Click a heading to sort."
        else:
            buttons = []
            hint = f"{owner.title.split()[0]}'s races, for reference only."
        self.lay_out(
            row((self.filter, 1), *buttons), (self.table, 3), (self._editor, 3), Label(hint, "muted")
        )

    def _make_table(self) -> Grid:
        numbers = self._catalogue.number_columns
        columns = {
            "Race": 128,
            **dict.fromkeys(numbers, 36),
            self._catalogue.text_column: 0,
            "Unsuitable": 72,
        }
        table = Grid("Races", columns, "No race matches.")
        table.centre(range(1, len(numbers) + 1))
        table.setWordWrap(True)
        table.setAlternatingRowColors(True)
        table.setColumnHidden(self._unsuitable_column, not self._playable)
        header = table.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.refresh)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.sectionResized.connect(lambda: QTimer.singleShot(0, self, table.resizeRowsToContents))
        table.doubleClicked.connect(self._double_clicked)
        table.itemChanged.connect(lambda cell: self._toggle_unsuitable(self.rows[cell.row()].item))
        table.itemSelectionChanged.connect(self._show_form)
        on_keys(table, "Return Enter", self._generate)
        on_keys(table, "Space", self._toggle_current)
        context_menu(table, self._fill_menu)
        return table

    @property
    def current(self) -> CatalogueRow | None:
        index = self.table.currentRow()
        return self.rows[index] if 0 <= index < len(self.rows) else None

    def refresh(self) -> None:
        catalogue, game = catalogue_for(self.campaign.game)
        before = self.current
        words = fold(self.filter.text()).split()
        header = self.table.horizontalHeader()

        def matches(race: CatalogueRow) -> bool:
            text = fold(f"{race.item.name} {race.text}")
            return all(word in text for word in words)

        def sort_key(race: CatalogueRow) -> str | bool | tuple[int, ...]:
            by_column: list[str | bool | tuple[int, ...]] = [
                fold(race.item.name),
                *race.sort_keys,
                race.text,
                race.item.id in game.unsuitable,
            ]
            return by_column[header.sortIndicatorSection()]

        backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.rows = sorted(filter(matches, catalogue.rows(game.content)), key=sort_key, reverse=backwards)
        self.table.fill([(race.item.name, *race.numbers, race.text, "") for race in self.rows])
        with QSignalBlocker(self.table):
            for index, race in enumerate(self.rows):
                state = Qt.CheckState.Checked if race.item.id in game.unsuitable else Qt.CheckState.Unchecked
                self.table.cell(index, self._unsuitable_column).setCheckState(state)
            self._select(before.item if before else None)
        self._show_form()

    def _select(self, item: Item | None) -> None:
        """Falls back on the first row."""
        places = (index for index, race in enumerate(self.rows) if item and race.item.id == item.id)
        self.table.selectRow(next(places, 0))

    def _show_form(self) -> None:
        self._editor.setVisible(self.edit.isChecked() and self.current is not None)
        if self.edit.isChecked() and self.current:
            self.form.show_item(self.current.item)

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() != self._unsuitable_column:
            self._generate()

    def _generate(self, pc: bool = False) -> None:
        if not self._playable:
            self.notice.say(
                f"{self.campaign.game.title} has no races, so this table is for reference only.", fault=False
            )
        elif race := self.current:
            order = Order(race.request._replace(pc=pc))
            self.run(lambda: self.desk.select(characters.generate(self.campaign, order)[0].id))

    def _toggle_current(self) -> None:
        if race := self.current:
            self._toggle_unsuitable(race.item)

    def _toggle_unsuitable(self, item: Item) -> None:
        if self._playable:
            unsuitable = item.id not in self.campaign.game.unsuitable
            self.run(lambda: campaign_settings.set_unsuitable(self.campaign, item, unsuitable))

    def _new(self) -> None:
        self.filter.clear()
        self.edit.setChecked(True)
        if self.run(lambda: self._select(house_content.new_item(self.campaign, self._catalogue.kind))):
            self._show_form()
            self.form.select_name()

    def _fill_menu(self, menu: QMenu) -> None:
        if self.current and self._playable:
            item = self.current.item
            add_item(menu, "Make an NPC", self._generate, keys="Enter")
            add_item(menu, "Make a player character", lambda: self._generate(pc=True))
            add_item(
                menu,
                "Unsuitable for this campaign",
                partial(self._toggle_unsuitable, item),
                ticked=item.id in self.campaign.game.unsuitable,
                keys="Space",
            )
            add_item(menu, "Edit", self.edit.click, ticked=self.edit.isChecked())
            remove = partial(house_content.remove_item, self.campaign, item)
            add_item(menu, "Remove from this campaign", partial(self.run, remove))
            menu.addSeparator()
        header = self.table.horizontalHeader()
        for index, title in enumerate(("name", *self._catalogue.number_columns)):
            order = Qt.SortOrder.DescendingOrder if index else Qt.SortOrder.AscendingOrder
            add_item(menu, f"Sort by {title}", partial(header.setSortIndicator, index, order))
