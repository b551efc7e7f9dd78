"""The frame of the character sheet, which the Sheet dock and the game's editor both add rows to."""

from PySide6.QtWidgets import QLayout, QWidget

from gmrules.character import Finding
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.character_fields import character_binder
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import boxed
from gmscreen.ui.widgets.rows import Rows


class SheetForm(Panel):
    """Titled rows, bound to the selected character's sheet."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.binder = character_binder(self)
        self.rows = Rows()
        self._notices: list[tuple[tuple[str, ...], Notice]] = []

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
        self._notices.append((fields, notice))
        self.rows.add(notice)

    def show_findings(self, found: list[Finding]) -> None:
        for fields, notice in self._notices:
            own = [finding for finding in found if finding.field in fields]
            faults = [finding.message for finding in own if finding.fault]
            notes = [finding.message for finding in own if not finding.fault]
            notice.say("\n".join(faults + notes), fault=bool(faults))
