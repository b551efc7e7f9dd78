"""A message across the top, for trouble that concerns the whole window."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QFrame,
    QSizePolicy,
)

from gmscreen.ui.widgets.buttons import Act, button, no_mnemonic
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class Banner(QFrame):
    shown = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._act: Act = self.hide
        self.message = Label(wrap=True)
        self.remedy = button("Remedy", lambda: self._act(), look="primary")
        self.setLayout(
            row((self.message, 1), self.remedy, button("Dismiss", lambda: self.shown.emit(False)), margin=6)
        )

    def say(self, text: str, remedy: tuple[str, Act] | None = None) -> None:
        self.message.setText(f"⚠ {text}")
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setText(no_mnemonic(remedy[0]))
            self.remedy.setAccessibleName(remedy[0])
            self._act = remedy[1]
        self.shown.emit(True)
