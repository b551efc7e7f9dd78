"""The race table: the game's catalogue. A game with no races can switch to another's, for reference."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QMenu, QWidget

from gmrules.content import Item
from gmrules.game import AnyGame
from gmrules.game.catalogue import Catalogue, CatalogueRow
from gmrules.games import catalogue_for
from gmrules.matching import searchable
from gmrules.npcs.orders import Order
from gmscreen.actions import campaign_settings, house_content, npcs
from gmscreen.model.changes import Changed
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.item_form import ItemForm
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, on_keys
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import Choice, SearchBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, row, scrolling
from gmscreen.ui.widgets.tab_order import tab_as_laid_out


class RaceTable(Panel):
    follows = Changed.RULES

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.rows: list[CatalogueRow] = []
        own, (_, lender) = self.campaign.game.definition.catalogue, catalogue_for(self.campaign.game)
        lists = [(True, own.title)] if own else []
        if lender is not self.campaign.game:
            lists.append((False, f"{lender.title.split()[0]}'s races"))
        self.shows_own = Choice("What is listed", lists, picked=self._show_columns, letters=17)
        self.filter = self.first_focus = SearchBox("Filter the table", "Filter", enter=self._generate)
        self.filter.textChanged.connect(self.refresh)
        self.table = self._make_table()
        on_keys(self.filter, "Down", self.table.setFocus)
        self.form: ItemForm | None = None
        self._editor = scrolling(QWidget())
        self.edit = button("Edit", self._show_form, name="Edit the selected row")
        self.edit.setCheckable(True)
        self.new = button(f"New {self._catalogue.kind.noun}", self._new)
        self._buttons = boxed(row(button("Make an NPC", self._generate, look="primary"), self.edit, self.new))
        self._hint = Label(look="muted")
        switch = [self.shows_own] if lists[1:] else []
        self.lay_out(
            row((self.filter, 1), self._buttons, *switch), (self.table, 3), (self._editor, 3), self._hint
        )
        self._show_columns()

    @property
    def _playable(self) -> bool:
        return self.shows_own.chosen

    def _listed(self) -> tuple[Catalogue, AnyGame]:
        game = self.campaign.game
        own = game.definition.catalogue
        return (own, game) if own and self._playable else catalogue_for(game)

    @property
    def _catalogue(self) -> Catalogue:
        return self._listed()[0]

    @property
    def _has_unsuitable(self) -> bool:
        return self._playable and not self._catalogue.title

    @property
    def _unsuitable_column(self) -> int:
        return len(self._catalogue.number_columns) + 2

    def _show_columns(self) -> None:
        catalogue, table = self._catalogue, self.table
        numbers = catalogue.number_columns
        table.setRowCount(0)
        table.set_columns(
            [
                "Name" if catalogue.title else catalogue.kind.noun.capitalize(),
                *numbers,
                catalogue.text_column,
                "Unsuitable",
            ],
            [128, *(max(36, 8 * len(title) + 10) for title in numbers), 0, 72],
        )
        table.centre(range(1, len(numbers) + 1))
        for column in range(table.columnCount()):
            table.setColumnHidden(column, column == self._unsuitable_column and not self._has_unsuitable)
        with QSignalBlocker(table.horizontalHeader()):
            table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self._buttons.setVisible(self._playable)
        self._hint.setText(
            "Enter or a double-click makes an NPC. Click a heading to sort."
            if self._playable
            else f"For reference only: {self.campaign.game.title} has no races."
        )
        self.refresh()

    def _make_table(self) -> Grid:
        table = Grid("Races", {}, "Nothing matches.")
        table.setWordWrap(True)
        table.setAlternatingRowColors(True)
        header = table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.refresh)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        fitting = QTimer(self, singleShot=True, interval=0)  # once for all the columns
        fitting.timeout.connect(table.resizeRowsToContents)
        header.sectionResized.connect(lambda: fitting.start())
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
        catalogue, game = self._listed()
        before = self.current
        words = searchable(self.filter.text()).split()
        header = self.table.horizontalHeader()

        def matches(race: CatalogueRow) -> bool:
            text = searchable(f"{race.item.name} {race.text}")
            return all(word in text for word in words)

        def sort_key(race: CatalogueRow) -> str | bool | tuple[int, ...]:
            by_column: list[str | bool | tuple[int, ...]] = [
                searchable(race.item.name),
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
        """Select an item's row, or the first row if the item isn't listed."""
        places = (index for index, race in enumerate(self.rows) if item and race.item.id == item.id)
        self.table.selectRow(next(places, 0))

    def _show_form(self) -> None:
        current = self.current if self.edit.isChecked() and self._playable else None
        self._editor.setVisible(current is not None)
        if current:
            if not (self.form and self.form.kind is type(current.item)):
                self.form = ItemForm(self, type(current.item))
                self._editor.setWidget(self.form)
                tab_as_laid_out(self)
            self.form.show_item(current.item)

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() != self._unsuitable_column:
            self._generate()

    def _generate(self, pc: bool = False) -> None:
        if self._playable and (race := self.current):
            order = Order(race.request._replace(pc=pc))
            self.run(lambda: self.desk.select(npcs.generate(self.campaign, order)[0].id))

    def _toggle_current(self) -> None:
        if race := self.current:
            self._toggle_unsuitable(race.item)

    def _toggle_unsuitable(self, item: Item) -> None:
        if self._has_unsuitable:
            unsuitable = item.id not in self.campaign.game.unsuitable
            self.run(lambda: campaign_settings.set_unsuitable(self.campaign, item, unsuitable))

    def _new(self) -> None:
        self.filter.clear()
        self.edit.setChecked(True)
        if self.run(lambda: self._select(house_content.new_item(self.campaign, self._catalogue.kind))):
            self._show_form()
            if self.form:
                self.form.select_name()

    def _fill_menu(self, menu: QMenu) -> None:
        if self.current and self._playable:
            item = self.current.item
            add_item(menu, "Make an NPC", self._generate, keys="Enter")
            add_item(menu, "Make a player character", lambda: self._generate(pc=True))
            if self._has_unsuitable:
                toggle, ticked = (
                    partial(self._toggle_unsuitable, item),
                    item.id in self.campaign.game.unsuitable,
                )
                add_item(menu, "Unsuitable for this campaign", toggle, ticked=ticked, keys="Space")
            add_item(menu, "Edit", self.edit.click, ticked=self.edit.isChecked())
            remove = partial(house_content.remove_item, self.campaign, item)
            add_item(menu, "Remove from this campaign", partial(self.run, remove))
            menu.addSeparator()
        header = self.table.horizontalHeader()
        for index, title in enumerate(("name", *self._catalogue.number_columns)):
            order = Qt.SortOrder.DescendingOrder if index else Qt.SortOrder.AscendingOrder
            add_item(menu, f"Sort by {title}", partial(header.setSortIndicator, index, order))
