"""The frame of the character sheet, which the Sheet dock and the game's editor both add rows to."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget

from gmrules.character import Finding
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.character_fields import character_binder
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import boxed, column, scrolling
from gmscreen.ui.widgets.rows import Rows


class _FindingsPlace(NamedTuple):
    fields: tuple[str, ...]
    notice: Notice
    page: int


class SheetForm(Panel):
    """Titled rows, bound to the selected character's sheet. A long sheet is parted into pages."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.binder = character_binder(self)
        self.pages = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.pages.tabBar().setAccessibleName("Parts of the sheet")
        self._titles: list[str] = []
        self._notices: list[_FindingsPlace] = []
        self.page("Stats")

    def page(self, title: str) -> int:
        """Start a new page for later rows, and return its index among the `pages`."""
        self.rows = Rows()
        self._titles.append(title)
        return self.pages.addTab(scrolling(boxed(column(self.rows, 1, margin=4))), title)

    def scroll_to_top(self) -> None:
        for page in self.pages.findChildren(QScrollArea):
            page.verticalScrollBar().setValue(0)

    def heading(self, text: str) -> Label:
        label = Label(text, "heading")
        label.setContentsMargins(0, scaled(8), 0, 0)
        self.rows.add(label)
        return label

    def add(self, title: str, field: QWidget | QLayout) -> QWidget:
        widget = boxed(field) if isinstance(field, QLayout) else field
        self.rows.add(widget, title)
        return widget

    def findings(self, *fields: str) -> None:
        """Add the place where faults and notes about these fields appear."""
        notice = Notice()
        self._notices.append(_FindingsPlace(fields, notice, page=self.pages.count() - 1))
        self.rows.add(notice)

    def show_findings(self, found: list[Finding]) -> None:
        faulty_pages = set()
        for fields, notice, page in self._notices:
            own = [finding for finding in found if finding.field in fields]
            faults = [finding.message for finding in own if finding.fault]
            notes = [finding.message for finding in own if not finding.fault]
            notice.say("\n".join(faults + notes), fault=bool(faults))
            if faults:
                faulty_pages.add(page)
        for page, title in enumerate(self._titles):
            self.pages.setTabText(page, f"{title} ⚠" if page in faulty_pages else title)

    def keep_typing(self, name: str, box: LineBox) -> None:
        """Keep a box's half-typed text as a draft for each character, so that it survives a crash."""
        self.desk.drafts.keep_for_each(name, box, lambda: self.desk.selection, self.desk.selected)
