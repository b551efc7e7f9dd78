"""The strip that a first launch shows above the example."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.buttons import Act, button, menu_button
from gmscreen.ui.widgets.labels import Caption
from gmscreen.ui.widgets.layout import row


class Welcome(QFrame):
    def __init__(self, desk: Desk, copy_menu: Callable[[str, QMenu], None], close: Act) -> None:
        super().__init__()
        self.setProperty("look", "title")
        words = Caption("heading", elide=True)
        words.setText("This is an example to play with. Or drop an adventure on the window.")
        self.setLayout(
            row(
                (words, 1),
                menu_button("Other examples", partial(copy_menu, "File/Open an example")),
                menu_button("A new game", partial(copy_menu, "File/New")),
                desk.command_button("import", "Import an adventure…"),
                button("Hide this", close),
                margin=3,
            )
        )
