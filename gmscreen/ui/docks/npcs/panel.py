"""NPC stats: an NPC in one keystroke, the roster, and the stat block."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu

from gmrules.ids import CharacterId
from gmrules.npc_orders import Order
from gmscreen.actions import characters, encounters
from gmscreen.actions.characters import Newcomer
from gmscreen.documents.jobs import Job
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import DockKey, NpcsRequest, PanelRequest, SheetRequest, ShowCharacter
from gmscreen.ui.docks.npcs.roster_view import RosterView
from gmscreen.ui.docks.npcs.stat_block import StatBlock
from gmscreen.ui.forms.knowledge_menu import fill_knowledge_menu
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, menu_button, on_keys
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.layout import boxed, column, row


class NpcStats(Panel):
    watches = ("characters", "settings", "house_content")
    follows_selection = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.order = LineBox(
            "New NPC",
            f"A name, “{self.campaign.game.wording.example_order}”, or nothing",
            enter=self._generate,
        )
        self.search = LineBox("Search the roster", "Search the roster", enter=lambda: self.roster.setFocus())
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._searched)
        self.roster = RosterView(desk)
        self.block = StatBlock(self)
        self.roster.selectionModel().currentRowChanged.connect(self._moved)
        self.roster.pressed.connect(self._moved)
        self.roster.doubleClicked.connect(self._open_sheet)
        on_keys(self.roster, "Return Enter", self._open_sheet)
        on_keys(self.roster, "Delete Backspace", self._delete_listed)
        on_keys(self.search, "Down", self.roster.setFocus)
        context_menu(self.roster, self._fill_menu)
        self.fight = button("To fight", self._join, name="Add to the encounter, with its group")
        buttons = row(
            button("Sheet", self._open_sheet, name="Open the full sheet"),
            self.fight,
            menu_button("More", self._fill_menu),
        )
        self._lower = boxed(column((self.block, 1), buttons))
        self.lay_out(
            row((self.order, 1), button("Generate", self._generate, look="primary")),
            self.notice,
            row((self.search, 1), menu_button("New PC", self._fill_pc_menu, name="New player character")),
            (self.roster, 2),
            (self._lower, 5),
        )
        self.first_focus = self.order
        self._followed: CharacterId | None = None

    def refresh(self) -> None:
        view = self.roster
        who = self.desk.selection
        with QSignalBlocker(view.selectionModel()):
            before = view.roster.ids
            view.roster.load(self.search.text())
            if who not in view.roster.ids:
                view.selectionModel().clear()
            elif who != self._followed or before is not view.roster.ids:
                view.selectRow(view.roster.ids.index(who))
                view.scrollTo(view.currentIndex())
        self._followed = who
        view.hint = (
            "Nobody matches."
            if self.search.text()
            else "Nobody here yet. Press Enter in the box above for an NPC."
        )
        view.redraw()
        self._lower.setVisible(self.desk.character is not None)
        if self.desk.character:
            self.block.show_character(self.desk.character)

    def reveal(self, request: PanelRequest) -> None:
        match request:
            case ShowCharacter(who):
                self.search.clear()
                self.desk.select(who)
                self.roster.setFocus()
            case NpcsRequest.NEW_PLAYER_CHARACTER:
                self._blank_pc()
            case NpcsRequest.SAVE_TEMPLATE:
                self._make_template()
            case NpcsRequest.SEARCH:
                self.search.setFocus()
            case _:
                self.order.setFocus()

    def _searched(self) -> None:
        self.refresh()
        if self.roster.roster.ids and self.desk.selection not in self.roster.roster.ids:
            self.desk.select(self.roster.roster.ids[0])

    def _moved(self) -> None:
        if (index := self.roster.currentIndex()).isValid():
            self.desk.select(self.roster.roster.ids[index.row()])

    def _show_new(self, who: CharacterId) -> None:
        self.order.clear()
        self.search.clear()
        self.desk.select(who)

    def _generate(self, pc: bool = False) -> None:
        def generate() -> None:
            order = characters.read(self.campaign, self.order.text())
            with self.desk.announcing_later():
                made = characters.generate(
                    self.campaign, Order(order.request._replace(pc=True)) if pc else order
                )
                self._show_new(made[0].id)
            if len(made) > 1:
                self.roster.scrollTo(self.roster.currentIndex(), RosterView.ScrollHint.PositionAtTop)
            names = f"{made[0].name} to {made[-1].name}" if len(made) > 1 else made[0].name
            self.desk.status_message.emit(f"Made {names}")

        self.run(generate)

    def _blank_pc(self) -> None:
        def add() -> None:
            typed = self.order.text().strip() or f"Player character {self.campaign.characters.next_id()}"
            self._show_new(
                characters.add(
                    self.campaign, [Newcomer(replace(self.campaign.game.sheets.blank(typed), pc=True))]
                )[0].id
            )
            self.desk.request_panel(SheetRequest.RENAME)

        self.run(add)

    def _fill_pc_menu(self, menu: QMenu) -> None:
        add_item(menu, "Blank, to fill in", self._blank_pc, keys="Ctrl+Shift+G")
        add_item(menu, "Generated, ready to play", partial(self._generate, pc=True))

    def _open_sheet(self) -> None:
        self.desk.request_panel(DockKey.SHEET)

    def _join(self, alone: bool = False) -> None:
        def join() -> None:
            who = self.desk.selected_id()
            encounters.join(self.campaign, [who] if alone else characters.group_of(self.campaign, who))

        if self.run(join):
            self.desk.request_panel(DockKey.COMBAT)

    def _delete_listed(self) -> None:
        """The key must not reach someone whom the search is hiding."""
        if self.desk.selection in self.roster.roster.ids:
            self._delete()

    def _delete(self, group: bool = False) -> None:
        if character := self.desk.character:
            ids = characters.group_of(self.campaign, character.id) if group else [character.id]
            if self.run(lambda: characters.delete(self.campaign, ids)):
                deleted = f"{character.name} and its group" if group else character.name
                self.desk.status_message.emit(f"Deleted {deleted}. Undo brings it back.")

    def _make_template(self) -> None:
        def make() -> None:
            name = characters.make_template(self.campaign, self.desk.selected_id())
            self.desk.status_message.emit(
                f"Saved a template. Type “{name}” or “3 {name}” in the NPC box to use it."
            )

        self.run(make)

    def _fill_menu(self, menu: QMenu) -> None:
        if not (character := self.desk.character):
            return
        campaign = self.campaign
        who = character.id
        add_item(menu, "Open the sheet", self._open_sheet, keys="Enter")
        add_item(menu, "Add to the encounter", partial(self._join, alone=True))
        add_item(
            menu,
            "Duplicate",
            lambda: self.run(lambda: self.desk.select(characters.duplicate(campaign, who).id)),
            keys="Ctrl+D",
        )
        add_item(menu, "Reroll, with locks…", lambda: self.desk.request_panel(DockKey.GENERATOR))
        add_item(menu, "Save as a template", self._make_template)
        add_item(menu, "Print…", lambda: self.desk.print_requested.emit(Job("sheets", only=(who,))))
        menu.addSeparator()
        fill_knowledge_menu(menu, self, character)
        menu.addSeparator()
        add_item(menu, "Delete", self._delete, keys="Del")
        if character.number:
            add_item(menu, "Delete the whole group", partial(self._delete, group=True))
