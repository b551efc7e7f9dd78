"""Asking for a file to open or save."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen import preferences
from gmscreen.paths import SUFFIX, home
from gmscreen.storage.pictures import SUFFIXES

CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"
PICTURES = f"Pictures (*{' *'.join(SUFFIXES)})"


class _Last:
    folder: Path | None = None


def _folder() -> Path:
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    recent = (Path(name).parent for name in preferences.load().recent)
    beside = next((folder for folder in recent if not folder.is_relative_to(home().resolve())), documents)
    return _Last.folder or next(
        folder for folder in (beside, documents, Path.home(), Path()) if folder.is_dir()
    )


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder or _folder()), kinds)
    if name and not folder:
        _Last.folder = Path(name).parent
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, suggestion: str, replace: bool = True) -> Path | None:
    """Ask for a file to save, adding any missing extension. Without `replace`, the caller must refuse an
    existing file.
    """
    suffix = Path(suggestion).suffix
    options = QFileDialog.Option(0) if replace else QFileDialog.Option.DontConfirmOverwrite
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(_folder() / suggestion), f"*{suffix}", options=options
    )
    if not name:
        return None
    _Last.folder = Path(name).parent
    if name.lower().endswith(suffix):
        return Path(name)
    # The dialog asked about replacing the name as typed, not this one.
    return (
        file_to_save(parent, title, Path(name).name + suffix)
        if replace and Path(name + suffix).exists()
        else Path(name + suffix)
    )


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder()))
    return Path(name) if name else None


def files_to_open(parent: QWidget, title: str, kinds: str) -> tuple[Path, ...]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder()), kinds)
    return tuple(map(Path, names))
