"""What the last exchange did, kept apart from the odds of the next."""

from PySide6.QtWidgets import QFrame

from gmrules.exchange import Result
from gmrules.text import shortened
from gmscreen.ui.widgets.faces import FacesStrip
from gmscreen.ui.widgets.labels import Caption, set_look
from gmscreen.ui.widgets.layout import column, row


class LastExchange(QFrame):
    """A frame that shows the last exchange's result. A game may add its own controls to `follow_ups`."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.title = Caption("heading", elide=True)
        self.words = Caption(lines=2)
        self.faces = FacesStrip("The exchange's dice")
        self.follow_ups = row((self.title, 1))
        texts = column(self.follow_ups, self.words)
        texts.setSpacing(0)
        self.setLayout(row((texts, 1), self.faces, margin=5))

    def show_result(self, title: str, words: str, result: Result | None, is_urgent: bool = False) -> None:
        set_look(self.title, "large" if is_urgent else "heading")
        self.title.setText(title)
        self.words.setText(shortened(words, 260))
        groups = [*(side.faces for side in result.sides), result.faces] if result else []
        self.faces.show_groups([faces for faces in groups if faces])
