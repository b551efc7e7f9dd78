"""A picture of the book, to pan and zoom."""

from PySide6.QtWidgets import QWidget

from gmscreen.storage import pictures
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row
from gmscreen.ui.widgets.map_canvas import MapCanvas


class PictureViewer(Dialog):
    def __init__(self, parent: QWidget, data: bytes) -> None:
        super().__init__(parent, "Picture", width=1100, height=760)
        self.canvas = MapCanvas("The picture")
        self.canvas.show_picture(pictures.size_of(data), lambda: pictures.on_white(pictures.opened(data)))
        hint = Label("Drag or the arrows pan. The wheel, + and - zoom.", "muted")
        self.lay_out((self.canvas, 1), row(hint, 1, button("Close", self.close)))
