"""The preview of a file whose kind is unclear, which asks what it holds."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gmscreen.transfer.importers import Importer
from gmscreen.transfer.incoming import Incoming
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import Act, button
from gmscreen.ui.widgets.inputs import TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row

_LINES_SHOWN = 200


class UnclearImport(Dialog):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        file: Incoming,
        kinds: Sequence[Importer],
        previews: Mapping[str, Act],
    ) -> None:
        super().__init__(parent, f"Import {file.name}", width=720, height=400)
        self._desk = desk
        self.text = TextBox("The start of it")
        self.text.setReadOnly(True)
        self.text.show_text("\n".join(line[:500] for line in file.source.lines[:_LINES_SHOWN]))
        self.kinds = {one.key: button(one.title, partial(self._take, previews[one.key])) for one in kinds}
        self.lay_out(
            Label("What does this hold? You will see how it is read before anything is added.", wrap=True),
            (self.text, 1),
            row(*self.kinds.values(), 1, button("Cancel", self.close)),
        )
        self.kinds[kinds[0].key].setFocus()

    def _take(self, preview: Act) -> None:
        self.close()
        self._desk.run(preview)
