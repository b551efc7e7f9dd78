"""The strip that a first launch shows above the example."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.buttons import Act, button, menu_button
from gmscreen.ui.widgets.labels import Caption
from gmscreen.ui.widgets.layout import row


class Welcome(QFrame):
    def __init__(self, desk: Desk, close: Act) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("look", "title")
        words = Caption("heading", elide=True)
        words.setText("This is an example to play with. Or drop an adventure on the window.")
        self.setLayout(
            row(
                (words, 1),
                menu_button("Other examples", partial(self._fill, "example-")),
                menu_button("A new game", partial(self._fill, "new-")),
                desk.command_button("import", "Import an adventure…"),
                button("Hide this", close),
                margin=3,
            )
        )

    def _fill(self, start: str, menu: QMenu) -> None:
        names = (name for name in self._desk.actions if name.startswith(start))
        menu.addActions([self._desk.actions[name] for name in names if name not in ("new-page", "new-map")])
