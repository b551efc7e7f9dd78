"""Titled rows. QFormLayout misjudges its height when wrapped text sits beside lists that grow."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.labels import Label, Notice


class Rows(QGridLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setVerticalSpacing(4)
        self.setColumnStretch(1, 1)
        self.fields: list[QWidget] = []
        self._titles: dict[QWidget, Label] = {}

    def add(self, field: QWidget, title: str = "") -> None:
        """Add a row with a title and a field. Without a title, the field takes the whole width."""
        line = len(self.fields)
        self.fields.append(field)
        if title:
            self._titles[field] = label = Label(title)
            label.setContentsMargins(0, scaled(5), 0, 0)
            self.addWidget(label, line, 0, Qt.AlignmentFlag.AlignTop)
            self.addWidget(field, line, 1)
        else:
            self.addWidget(field, line, 0, 1, 2)

    def show_row(self, field: QWidget, shown: bool) -> None:
        field.setVisible(shown and not (isinstance(field, Notice) and not field.text()))
        if title := self._titles.get(field):
            title.setVisible(shown)
