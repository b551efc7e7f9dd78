"""Asking before players are told something that was the GM's alone."""

from PySide6.QtWidgets import QWidget

from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import Act, button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class ConfirmTelling(Dialog):
    """Names who will get it. Enter and Esc both keep the secret; telling takes Alt+T or its own button."""

    def __init__(self, parent: QWidget, what: str, names: str, tell: Act) -> None:
        super().__init__(parent, "Tell the players?", width=440, height=130)
        self._tell = tell
        self.question = Label(
            f"{what} will go to {names}. Once they have read it, undo can't help.", wrap=True
        )
        self.keep = button("Keep it back", self.close, look="primary")
        self.tell = button("&Tell them", self._confirmed, name=f"Tell {names}")
        self.lay_out((self.question, 1), row(self.tell, 1, self.keep), default=self.keep)
        self.keep.setFocus()

    def _confirmed(self) -> None:
        self.close()
        self._tell()
