"""What an import did, and what it had to guess or leave out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class ImportReport(Dialog):
    def __init__(self, parent: QWidget, summary: str, warnings: Sequence[str]) -> None:
        super().__init__(parent, "Imported", width=640, height=340)
        self.summary = Label(summary, wrap=True)
        self.warnings = TextBox("Warnings")
        self.warnings.setReadOnly(True)
        self.warnings.show_text("\n".join(warnings) or "Nothing was guessed or left out.")
        close = button("Close", self.close, look="primary")
        self.lay_out(self.summary, (self.warnings, 1), row(1, close), default=close)
        close.setFocus()
