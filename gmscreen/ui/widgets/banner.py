"""A message across the top, for trouble that concerns the whole window."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QFrame,
    QSizePolicy,
)

from gmscreen.ui.widgets.buttons import Act, button, no_mnemonic
from gmscreen.ui.widgets.labels import Caption
from gmscreen.ui.widgets.layout import row

_PASSING_MS = 10_000


class Banner(QFrame):
    shown = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._act: Act = self.hide
        # A toolbar would size a wrapping label as if it were one word wide.
        self.message = Caption()
        self._passing = QTimer(self, singleShot=True, interval=_PASSING_MS)
        self._passing.timeout.connect(lambda: self.shown.emit(False))
        self.remedy = button("Remedy", lambda: self._act(), look="primary")
        self.setLayout(
            row((self.message, 1), self.remedy, button("Dismiss", lambda: self.shown.emit(False)), margin=6)
        )

    def say(self, text: str, remedy: tuple[str, Act] | None = None) -> None:
        """Show an error until the GM dismisses it."""
        self._passing.stop()
        self.message.setText(f"⚠ {text}")
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setText(no_mnemonic(remedy[0]))
            self.remedy.setAccessibleName(remedy[0])
            self._act = remedy[1]
        self.shown.emit(True)

    def refuse(self, text: str) -> None:
        """Show briefly why something couldn't be done."""
        self.say(text)
        self._passing.start()

    def drop_refusal(self) -> None:
        """Hide a refusal early, once it no longer applies. An error stays."""
        if self._passing.isActive():
            self._passing.stop()
            self.shown.emit(False)
