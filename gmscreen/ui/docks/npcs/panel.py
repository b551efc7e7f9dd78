"""NPC stats: an NPC in one keystroke, the roster, and the stat block."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from gmrules.ids import CharacterId
from gmrules.npc_orders import Order
from gmscreen.actions import characters, encounters, retirement
from gmscreen.documents.jobs import sheet_job
from gmscreen.model.changes import Changed, Changes
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.command import command, has_a_character
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.drafts import NPC_BOX
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.read_ahead import ReadAhead
from gmscreen.ui.base.requests import DockKey, PanelRequest, ShowCharacter
from gmscreen.ui.docks.npcs.rename_dialog import RenameGroupDialog
from gmscreen.ui.docks.npcs.roster_view import RosterView
from gmscreen.ui.docks.npcs.stat_block import StatBlock
from gmscreen.ui.forms.knowledge_menu import fill_knowledge_menu
from gmscreen.ui.widgets.buttons import (
    add_item,
    button,
    context_menu,
    more_button,
    no_mnemonic,
    on_keys,
)
from gmscreen.ui.widgets.drawer import Drawer
from gmscreen.ui.widgets.inputs import LineBox, SearchBox
from gmscreen.ui.widgets.layout import row

_FOR_THE_SELECTED = {"enabled": has_a_character, "unseen": True}


class NpcStats(Panel):
    follows = Changed.CHARACTERS | Changed.CAST | Changed.RULES | Changed.SELECTION

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        hint = f"A name, “{self.campaign.game.wording.example_order}”…"
        self.order = self.first_focus = LineBox("New NPC", hint, enter=self._generate)
        desk.drafts.keep(NPC_BOX, self.order)
        self.roster = RosterView(desk)
        self.roster.doubleClicked.connect(self._open_listed_sheet)
        on_keys(self.roster, "Return Enter", self._enter_listed)
        on_keys(self.roster, "Delete Backspace", self._delete_listed)
        context_menu(self.roster, self._fill_character_menu)
        self.search = SearchBox("Search the roster", "Search the roster", enter=self.roster.setFocus)
        self.search.textChanged.connect(self._searched)
        on_keys(self.search, "Down", self.roster.setFocus)
        self._searching = Drawer(row(self.search), wanted=self.search.text)
        self._reading = ReadAhead(desk, self.campaign.characters.one_by_one(), self._searched, self)
        self.fight = button("To fight", self._join, name="Add to the encounter, with its group")
        self.block = StatBlock(self, beside_name=self.fight)
        find = desk.command_button("search-roster", picture="search")
        generate = button("New", self._generate, look="primary", name=desk.actions["npc"].toolTip())
        self.lay_out(
            row((self.order, 1), generate, find, more_button("More", self._fill_menu)),
            self.notice,
            self._searching,
            (self.roster, 3),
            (self.block, 5),
        )

    def refresh(self) -> None:
        query = self.search.text()
        self.roster.refresh("" if query and self._reading.is_pending() else query)

    def show_changes(self, changes: Changes) -> None:
        self.refresh()
        if changes.has(Changed.SELECTION | Changed.RULES) or changes.touch(self.desk.selection):
            self.block.setVisible(self.desk.character is not None)
            if self.desk.character:
                self.block.show_character(self.desk.character)

    def reveal(self, request: PanelRequest) -> None:
        if isinstance(request, ShowCharacter):
            self.search.clear()
            self.desk.select(request.who)
            self.roster.setFocus()
        else:
            self.ask_for_npc()

    @command("npc", "Edit", 20, "New NPC", keys="Ctrl+G")
    def ask_for_npc(self) -> None:
        self.order.setFocus()

    @command("search-roster", "Edit", 12, "Search the roster", keys="Ctrl+Shift+F")
    def open_search(self) -> None:
        self._searching.open(self.search)

    @command("duplicate", "Edit", 24, "Duplicate the character", keys="Ctrl+D", **_FOR_THE_SELECTED)
    def duplicate(self) -> None:
        self.desk.select(characters.duplicate(self.campaign, self.desk.selected_id()).id)

    @command("delete", "Edit", 26, "Delete the character", **_FOR_THE_SELECTED)
    def delete_selected(self) -> None:
        self._delete([self.desk.selected_id()])

    @command(
        "join", "Fight", 12, "Add the selected character or group", keys="Ctrl+Shift+A", **_FOR_THE_SELECTED
    )
    def join_selected(self) -> None:
        encounters.join(self.campaign, characters.group_of(self.campaign, self.desk.selected_id()))

    @command(
        "follow",
        "Fight",
        4,
        "The stat block follows the turn",
        ticked=lambda desk: desk.follows_turn,
        unseen=True,
    )
    def toggle_following(self) -> None:
        self.desk.toggle_following()

    def _searched(self) -> None:
        self._searching.settle()
        self.refresh()
        if (
            self.search.text().strip()
            and not self._reading.is_pending()
            and self.roster.roster.rows
            and not self.roster.current
        ):
            self.desk.select(self.roster.roster.rows[0].ids[0])

    def _open_listed_sheet(self) -> None:
        if self.roster.current and not self.roster.current.title:
            self._open_sheet()

    def _enter_listed(self) -> None:
        self._open_listed_sheet()
        self.roster.fold()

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
            names = f"{made[0].name} to {made[-1].name}" if len(made) > 1 else made[0].name
            self.desk.status_message.emit(f"Made {names}")

        self.run(generate)

    def _open_sheet(self) -> None:
        self.desk.request_panel(DockKey.SHEET)

    def _join(self, ids: Sequence[CharacterId] = ()) -> None:
        """Add characters to the encounter: by default, the selected character with its group."""

        def join() -> None:
            encounters.join(self.campaign, ids or characters.group_of(self.campaign, self.desk.selected_id()))

        if self.run(join):
            self.desk.request_panel(DockKey.COMBAT)

    def _delete_listed(self) -> None:
        """Delete the characters of the roster's current row, never one that a search or fold is hiding."""
        if listed := self.roster.current:
            self._delete(listed.ids)

    def _delete(self, ids: Sequence[CharacterId]) -> None:
        if ids and self.run(lambda: characters.delete(self.campaign, ids)):
            others = f" and {len(ids) - 1} more" if ids[1:] else ""
            name = self.campaign.characters[ids[0]].name
            self.desk.status_message.emit(f"Deleted {name}{others}. Undo brings them back.")

    @command("template", "Edit", 25, "Save the character as a template", enabled=has_a_character)
    def _make_template(self) -> None:
        def make() -> None:
            name = characters.make_template(self.campaign, self.desk.selected_id())
            self.desk.status_message.emit(
                f"Saved a template. Type “{name}” or “3 {name}” in the NPC box to use it."
            )

        self.run(make)

    def _fill_menu(self, menu: QMenu) -> None:
        self.desk.add_command(menu, "pc", "New player character, blank")
        add_item(menu, "New player character, ready to play", partial(self._generate, pc=True))
        self.desk.add_command(menu, "follow")
        self._fill_character_menu(menu)

    def _fill_character_menu(self, menu: QMenu) -> None:
        if not (character := self.desk.character):
            return
        campaign = self.campaign
        who = character.id
        # On a group's line, the menu is about all whom that line stands for.
        line = self.roster.current
        ids, title = (line.ids, line.title) if line and line.title and line.ids else ((who,), character.name)
        menu.addSeparator()
        menu.addAction(no_mnemonic(f"{title} × {len(ids)}:" if ids[1:] else f"{title}:")).setEnabled(False)
        self.desk.add_command(menu, "show-sheet", "Open the sheet")
        add_item(menu, "Add to the encounter", partial(self._join, ids))
        self.desk.add_command(menu, "duplicate", "Duplicate")
        if characters.group_of(campaign, who)[1:]:
            add_item(menu, "Rename the group…", lambda: RenameGroupDialog(self, who).show())
        add_item(menu, "Reroll, with locks…", lambda: self.desk.request_panel(DockKey.GENERATOR))
        self.desk.add_command(menu, "template", "Save as a template")
        add_item(
            menu, "Print…", partial(self.desk.print_requested.emit, sheet_job(character)._replace(only=ids))
        )
        menu.addSeparator()
        fill_knowledge_menu(menu, self, *(campaign.characters[one] for one in ids))
        menu.addSeparator()
        self._fill_partings(menu, character, ids)

    def _fill_partings(self, menu: QMenu, character: AnyCharacter, ids: Sequence[CharacterId]) -> None:
        campaign = self.campaign
        group = characters.group_of(campaign, character.id)
        has_others = len(group) > len(ids)
        if not character.sheet.pc:
            is_retired = retirement.is_retired(character)
            title, change = (
                ("Bring back", retirement.bring_back) if is_retired else ("Retire", retirement.retire)
            )
            effect = "" if is_retired else ": out of every encounter, and under Finished"
            add_item(menu, title + effect, partial(self.run, partial(change, campaign, ids)))
            if has_others:
                add_item(
                    menu, f"{title} the whole group", partial(self.run, partial(change, campaign, group))
                )
        add_item(menu, "Delete", partial(self._delete, ids), keys="Del")
        if has_others:
            add_item(menu, "Delete the whole group", partial(self._delete, group))
