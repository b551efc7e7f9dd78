"""The one Import: whatever is chosen, dropped or pasted goes to the reader for its kind."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QWidget

from gmrules import UserError
from gmrules.text import counted
from gmscreen.model.opening import with_campaign
from gmscreen.paths import SUFFIX
from gmscreen.storage.database import is_database
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.command import command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import TextSheet, TickList
from gmscreen.ui.base.picture_chooser import SUFFIXES, has_picture, picture_in
from gmscreen.ui.base.requests import DockKey, ImportTables, MakeMap, ShowPage, TakeMail
from gmscreen.ui.shell.file_commands import FileCommands
from gmscreen.ui.widgets.buttons import Act

if TYPE_CHECKING:
    from gmscreen.transfer.adventure.manuscript import Pasted
    from gmscreen.transfer.vault.vault_import import Imported

_MAIL = (".eml", ".emlx", ".mbox", ".mbx", ".msg")
_TITLE = "Import an adventure, a roster, tables, mail, a map, a pack or a rulebook"


class Importing:
    def __init__(
        self, desk: Desk, window: QWidget, files: FileCommands, switch_to: Callable[[Path], object]
    ) -> None:
        self._desk, self._campaign, self._window = desk, desk.campaign, window
        self._files, self._switch_to = files, switch_to

    @command("import", "File", 20, "Import…", also="adventure roster tables mail pack vault map")
    def choose(self) -> None:
        self.take_all(file_chooser.files_to_open(self._window, _TITLE, "All files (*)"))

    @command(
        "paste",
        "File",
        21,
        "Import what is copied…",
        keys="Ctrl+Shift+V",
        also="paste character adventure map",
    )
    def paste(self) -> None:
        from gmscreen.transfer.adventure.manuscript import Pasted
        from gmscreen.transfer.file_kinds import Kind, kind_of_text
        from gmscreen.transfer.source import from_text
        from gmscreen.ui.dialogs.roster_import import RosterImport

        copied = QApplication.clipboard().mimeData()
        if has_picture(copied):
            self._desk.request_panel(MakeMap(picture_in(copied)))
            return
        if not (text := copied.text()).strip():
            raise UserError("The clipboard holds no text. Copy an adventure, a table or a character first.")
        source = partial(from_text, text, "the pasted text", "")
        match kind_of_text(self._campaign.game, source()):
            case Kind.ROSTER:
                RosterImport(self._desk, self._window, source).show()
            case Kind.TABLES:
                self._desk.request_panel(ImportTables(text))
            case _:
                self._adventure(
                    Pasted(copied.html(), ".html") if re.search("<h[1-6]", copied.html()) else Pasted(text)
                )

    def take_all(self, paths: Sequence[Path]) -> None:
        """Open or import each path, taking all the mail together as one step to undo."""
        if mail := tuple(path for path in paths if path.suffix.lower() in _MAIL):
            self._desk.request_panel(TakeMail(mail))
        for path in paths:
            if path not in mail:
                self._desk.run(partial(self._take, path))

    def _take(self, path: Path) -> None:
        from gmscreen.transfer.file_kinds import Kind, kind_of
        from gmscreen.transfer.packs import import_pack
        from gmscreen.transfer.rulebooks import read_rulebook

        if path.is_dir():
            self.folder(path)
        elif is_database(path) or path.suffix == SUFFIX:
            self._switch_to(path)
        elif path.suffix.lower() in SUFFIXES:
            self._desk.request_panel(MakeMap(path))
        elif (kind := kind_of(self._campaign.game, path)) is Kind.PACK:
            count = import_pack(self._campaign, path)
            self._desk.request_panel(DockKey.CONTENT)
            self._desk.status_message.emit(f"Imported {count} items from {path.name}")
        elif kind is Kind.RULEBOOK:
            self._files.new("", read_rulebook(path))
        elif kind is Kind.TABLES:
            self._desk.request_panel(ImportTables(path))
        else:
            {Kind.ADVENTURE: self._adventure, Kind.ARCHIVE: self._archive, Kind.ROSTER: self._roster}[kind](
                path
            )

    def _adventure(self, source: "Path | Pasted") -> None:
        from gmscreen.ui.dialogs.adventure_import import AdventureImport

        tables = ImportTables(source if isinstance(source, Path) else source.text)
        others: dict[str, Act] = {"Only its tables": partial(self._desk.request_panel, tables)}
        if isinstance(source, Path):
            others["As characters"] = partial(self._roster, source)
            others["Its whole folder, as an Obsidian vault"] = partial(self.folder, source.parent)
        AdventureImport(self._desk, self._window, source, others).show()

    def _roster(self, path: Path) -> None:
        from gmscreen.transfer.source import opener
        from gmscreen.ui.dialogs.roster_import import RosterImport

        RosterImport(self._desk, self._window, opener(path)).show()

    def _archive(self, source: Path) -> None:
        from gmscreen.transfer.archive import restore

        if target := file_chooser.file_to_save(
            self._window, "Save it as", source.stem + SUFFIX, replace=False
        ):
            work = partial(restore, source, target)
            self._files.wait_for(f"Importing {source.name}", work, lambda _: self._switch_to(target))

    def folder(self, folder: Path, overwrite: Sequence[str] = ()) -> None:
        from gmscreen.transfer.vault.vault_import import import_folder

        work = partial(
            with_campaign, self._campaign.path, partial(import_folder, overwrite=overwrite), folder
        )
        self._files.wait_for(
            f"Importing {folder.name}", work, partial(self._show_imported, folder, bool(overwrite))
        )

    def _show_imported(self, folder: Path, has_asked: bool, book: "Imported") -> None:
        self._campaign.notice_other_writers()
        self._desk.request_panel(ShowPage(book.pages[0].target) if book.pages else DockKey.BOOK)
        summary = f"Imported {counted(len(book.pages), 'page')} from {folder.name}. One undo takes it back."
        report = "\n".join(book.warnings) or "Nothing was guessed or left out."
        TextSheet(self._window, "Imported", report, summary).show()
        if book.conflicts and not has_asked:
            question = (
                "These changed both here and in the folder. Tick those whose file should replace the page."
            )
            TickList(self._window, question, book.conflicts, "Replace", partial(self.folder, folder)).show()
