"""Messages as they came, as plain text."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmscreen.model.records import Message
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import TextBox
from gmscreen.ui.widgets.layout import row


class Originals(Dialog):
    def __init__(self, parent: QWidget, messages: Sequence[Message]) -> None:
        super().__init__(parent, "As it came", width=680, height=520)
        self.text = TextBox("The original mail")
        self.text.setReadOnly(True)
        self.text.show_text(f"\n\n{'─' * 40}\n\n".join(message.original for message in messages))
        close = button("Close", self.close)
        self.lay_out((self.text, 1), row(1, close), default=close)
