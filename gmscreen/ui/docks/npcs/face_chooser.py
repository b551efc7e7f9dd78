"""Choosing a face: an emblem by searching, or a portrait from the GM's folder by its file's name."""

from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gmrules.ids import CharacterId
from gmrules.matching import searchable
from gmrules.npcs.vocabulary import known_terms
from gmscreen import emblems, preferences
from gmscreen.actions import characters
from gmscreen.emblems import Emblem
from gmscreen.storage import pictures
from gmscreen.storage.pictures import SUFFIXES
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.picture_chooser import store_picture
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button, on_keys
from gmscreen.ui.widgets.inputs import SearchBox
from gmscreen.ui.widgets.layout import row
from gmscreen.ui.widgets.portraits import emblem_picture, square

_SIDE = 56
_MOST_FILES = 20_000  # looked at in the folder
_MOST_PORTRAITS = 200  # shown at once
_FACE = Qt.ItemDataRole.UserRole


def set_portrait(panel: Panel, who: CharacterId, source: Path | bytes) -> None:
    store_picture(
        panel, source, partial(characters.set_portrait, panel.campaign, who), pictures.PORTRAIT_SIDE
    )


class FaceChooser(Dialog):
    def __init__(self, panel: Panel, who: CharacterId) -> None:
        super().__init__(panel, "Choose a face", width=700, height=520)
        self._panel, self._who = panel, who
        self._words = {name: name.replace("-", " ") for name in emblems.names()}
        for word, term in known_terms(panel.campaign.game).items():
            for name in self._words.keys() & term.emblem.split():
                self._words[name] += f" {word}"
        self.search = SearchBox(
            "Search for a face", "Search: troll, nurse, sword, or a file's name", self._choose
        )
        self.search.textChanged.connect(self._fill)
        self.faces = QListWidget()
        self.faces.setViewMode(QListWidget.ViewMode.IconMode)
        self.faces.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.faces.setAccessibleName("Faces")
        self.faces.setMovement(QListWidget.Movement.Static)
        self.faces.setIconSize(QSize(scaled(_SIDE), scaled(_SIDE)))
        self.faces.setGridSize(QSize(scaled(_SIDE + 36), scaled(_SIDE + 28)))
        self.faces.itemActivated.connect(self._choose)
        on_keys(self.search, "Down", self.faces.setFocus)
        self._undrawn: list[QListWidgetItem] = []
        self._drawing = QTimer(self)  # one picture at a time, so that typing goes on
        self._drawing.timeout.connect(self._draw_next)
        self.choose = button("Choose", self._choose, look="primary")
        sources = (
            button("Folder of portraits…", self._ask_for_folder),
            button("One file…", self._ask_for_file),
        )
        self.lay_out(self.search, (self.faces, 1), self.notice, row(*sources, 1, self.choose))
        self._read_folder(preferences.load().portraits)

    def _read_folder(self, folder: str) -> None:
        files = islice(Path(folder).rglob("*"), _MOST_FILES) if folder else ()
        self._portraits = sorted(path for path in files if path.suffix.lower() in SUFFIXES)
        self._fill()

    def _ask_for_folder(self) -> None:
        if folder := file_chooser.folder_to_use(self, "Your folder of portraits"):
            preferences.update(portraits=str(folder))
            self._read_folder(str(folder))

    def _ask_for_file(self) -> None:
        if path := file_chooser.file_to_open(self, "Choose a portrait", file_chooser.PICTURES):
            self.close()
            set_portrait(self._panel, self._who, path)

    def _fill(self) -> None:
        wanted = searchable(self.search.text()).split()
        portraits = (
            path for path in self._portraits if all(word in searchable(path.stem) for word in wanted)
        )
        names = [
            name for name, words in self._words.items() if all(f" {word}" in f" {words}" for word in wanted)
        ]
        names.sort(key=lambda name: not all(word in name for word in wanted))
        self._undrawn = []
        self.faces.clear()
        blank = QPixmap(self.faces.iconSize())
        blank.fill(Qt.GlobalColor.transparent)
        for face in (*islice(portraits, _MOST_PORTRAITS), *names):
            item = QListWidgetItem(
                blank, face.stem if isinstance(face, Path) else str(face).replace("-", " "), self.faces
            )
            item.setData(_FACE, face)
            self._undrawn.append(item)
        self.faces.setCurrentRow(0)
        self.notice.say("" if self._undrawn else "No face matches.", fault=False)
        self._drawing.start()

    def _draw_next(self) -> None:
        if not self._undrawn:
            self._drawing.stop()
            return
        item, side = self._undrawn.pop(0), round(scaled(_SIDE) * self.devicePixelRatioF())
        face = item.data(_FACE)
        item.setIcon(
            square(face, side) if isinstance(face, Path) else emblem_picture(Emblem.of(face, self._who), side)
        )

    def _choose(self) -> None:
        if not (item := self.faces.currentItem()) or not self.isVisible():
            return
        panel, face = self._panel, item.data(_FACE)
        self.close()
        if isinstance(face, Path):
            set_portrait(panel, self._who, face)
        else:
            panel.run(lambda: characters.set_emblem(panel.campaign, [self._who], face))
