"""House content: add or change anything that the checker and the generator use."""

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from gmrules.content import Item
from gmscreen.actions import house_content
from gmscreen.model.changes import Changed
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.item_form import ItemForm
from gmscreen.ui.widgets.buttons import add_item, button, context_menu, menu_button, on_keys
from gmscreen.ui.widgets.grids import PickList
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column, row, scrolling
from gmscreen.ui.widgets.tab_order import tab_as_laid_out


class HouseContent(Panel):
    follows = Changed.RULES

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        kinds = self.campaign.game.definition.content_kinds
        self.kind = self.first_focus = Choice(
            "Kind of content", ((kind, kind.noun.capitalize()) for kind in kinds), picked=self.refresh
        )
        self.items = PickList[str]("Items", self._show_item, "None. Press New.")
        self.forms: dict[type[Item], ItemForm] = {}
        self._stack = QStackedWidget()
        self._origin = Label(look="muted", wrap=True)
        on_keys(self.items, "Delete", self._remove)
        context_menu(self.items, self._fill_menu)
        self.new = button("New", self._new, look="primary")
        left = column(self.kind, (self.items, 1), row(self.new, menu_button("More", self._fill_menu)))
        self.lay_out((row((left, 1), (column(self._origin, self.notice, (self._stack, 1)), 2)), 1))

    @property
    def item(self) -> Item | None:
        item_id = self.items.value
        return None if item_id is None else self.campaign.game.content.by_id(self.kind.chosen, item_id)

    def refresh(self) -> None:
        own = {(row.kind, row.item_id) for row in self.campaign.house_content}
        listed = self.campaign.game.content.all(self.kind.chosen)
        self.items.offer(
            (item.id, f"{item.name} ✎" if (item.key, item.id) in own else item.name) for item in listed
        )
        self._show_item()

    def _show_item(self) -> None:
        item = self.item
        kind = self.kind.chosen
        self._stack.setVisible(item is not None)
        if item is None:
            return
        if kind not in self.forms:
            self.forms[kind] = ItemForm(self, kind)
            self._stack.addWidget(scrolling(self.forms[kind]))
            tab_as_laid_out(self)
        self._stack.setCurrentIndex(list(self.forms).index(kind))
        self.forms[kind].show_item(item)
        source = (
            "This campaign's own."
            if house_content.is_house(self.campaign, item)
            else "As it comes with gmscreen."
        )
        self._origin.setText(
            f"{source} Characters keep their own copies, so editing or removing it harms none of them."
        )

    def _select(self, item: Item) -> None:
        self.items.choose(item.id)
        self.forms[type(item)].select_name()

    def _new(self) -> None:
        self.run(lambda: self._select(house_content.new_item(self.campaign, self.kind.chosen)))

    def _remove(self) -> None:
        if item := self.item:
            self.run(lambda: house_content.remove_item(self.campaign, item))

    def _fill_menu(self, menu: QMenu) -> None:
        if item := self.item:
            copy = replace(item, name=f"{item.name} (copy)", id="")
            add_item(
                menu,
                "Duplicate",
                lambda: self.run(lambda: self._select(house_content.save_item(self.campaign, copy))),
            )
            add_item(menu, "Remove", self._remove, keys="Del")
        menu.addSeparator()
        self.desk.add_command(menu, "import", "Import a content pack…")
        self.desk.add_command(menu, "export-pack")
