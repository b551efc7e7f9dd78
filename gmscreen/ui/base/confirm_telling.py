"""Asking before players are told something that was kept from them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmrules.text import listed
from gmscreen.model.audiences import left_out
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, Audience, Entry
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import Act, button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class ConfirmTelling(Dialog):
    """A dialog that names who would learn a secret. Enter and Esc keep it; Alt+T or its button tells."""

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


def ask_before_telling(
    parent: QWidget, campaign: Campaign, entries: Sequence[Entry], audience: Audience, tell: Act
) -> None:
    """Call `tell`, asking first if anyone in the audience hasn't had all these entries."""
    secrets = [
        entry
        for entry in entries
        if left_out(campaign, entry.audience, audience) or entry.audience == GM_ONLY != audience
    ]
    if not secrets:
        tell()
        return
    kind = "GM-only" if all(entry.audience == GM_ONLY for entry in secrets) else "private"
    what = f"{len(secrets)} {kind} entries" if secrets[1:] else f"A {kind} entry"
    learners = {one.id: one.name for entry in secrets for one in left_out(campaign, entry.audience, audience)}
    ConfirmTelling(parent, what, listed(list(learners.values())) or "the players", tell).show()
