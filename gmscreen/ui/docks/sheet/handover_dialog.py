"""Asking whether a character is changing hands, or two players are really one person."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class HandoverDialog(Dialog):
    """A dialog to hand a character over without secrets (Enter), or to merge the two players (Alt+M)."""

    def __init__(
        self, parent: QWidget, character: str, old: str, new: str, assign: Callable[[bool], object]
    ) -> None:
        super().__init__(parent, "Hand the character over?", width=480, height=170)
        self._assign = assign
        self.question = Label(
            f"{new} is already a player. Handing over gives {new} only {character}.\n\n"
            f"Merge only if {old} and {new} are one person: {old}'s private notes, knowledge, orders "
            f"and address then go to {new}, and {old} is no longer listed.",
            wrap=True,
        )
        self.hand_over = button("Hand over", lambda: self._answer(merge=False), look="primary")
        self.merge = button(
            "&Merge the players", lambda: self._answer(merge=True), name=f"Merge {old} into {new}"
        )
        buttons = row(self.merge, 1, button("Cancel", self.close), self.hand_over)
        self.lay_out((self.question, 1), buttons, default=self.hand_over)
        self.hand_over.setFocus()

    def _answer(self, merge: bool) -> None:
        self.close()
        self._assign(merge)
