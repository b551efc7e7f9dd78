"""The files in a folder, found without ever leaving it."""

import os
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from posixpath import normpath

from gmrules import UserError
from gmrules.matching import fold
from gmscreen.files import cause_of

MAX_NOTES = 10_000
MAX_FILES = 50_000
MAX_DEPTH = 20
MAX_TEXT_BYTES = 100_000_000
NOTE_ENDINGS = (".md", ".markdown")


class Folder:
    """A listing of a folder's files. Links are looked up only in the listing, so none can lead outside."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: list[PurePosixPath] = []
        self.other_files: list[PurePosixPath] = []
        self.warnings: list[str] = []
        self._by_path: dict[str, PurePosixPath] = {}
        self._by_name: dict[str, list[PurePosixPath]] = defaultdict(list)
        self._seen = self._text_bytes = 0
        self._walk(PurePosixPath())

    def _refusal(self, what: str) -> UserError:
        return UserError(
            f"{self.root.name} has more than {what}, the most for one import. Choose a folder inside it."
        )

    def _entries(self, folder: PurePosixPath) -> list[os.DirEntry[str]]:
        entries = []
        try:
            with os.scandir(self.root / folder) as listing:
                for entry in listing:
                    self._seen += 1
                    if self._seen > MAX_FILES:
                        raise self._refusal(f"{MAX_FILES:,} files")
                    entries.append(entry)
        except OSError as error:
            self.warnings.append(f"The folder {self.root.name}/{folder} was skipped: {cause_of(error)}.")
        return sorted(entries, key=lambda entry: _in_natural_order(entry.name))

    def _walk(self, folder: PurePosixPath) -> None:
        if len(folder.parts) > MAX_DEPTH:
            raise self._refusal(f"{MAX_DEPTH} levels of folders")
        for entry in self._entries(folder):
            path = folder / entry.name
            if (
                entry.name.startswith(".") or entry.name == "__MACOSX"
            ):  # such as Obsidian's settings and its bin
                continue
            if entry.is_symlink() or _is_junction(entry):
                self.warnings.append(f"{path} is a link to somewhere else, and was not followed.")
            elif entry.is_dir():
                self._walk(path)
            elif entry.is_file():
                self._add(path, entry)

    def _add(self, path: PurePosixPath, entry: os.DirEntry[str]) -> None:
        is_note = path.suffix.lower() in NOTE_ENDINGS
        (self.notes if is_note else self.other_files).append(path)
        for spelling in (path, path.with_suffix("")) if is_note else (path,):
            self._by_path.setdefault(fold(str(spelling)), path)
            self._by_name[fold(spelling.name)].append(path)
        self._text_bytes += entry.stat().st_size if is_note else 0
        if len(self.notes) > MAX_NOTES:
            raise self._refusal(f"{MAX_NOTES:,} Markdown files")
        if self._text_bytes > MAX_TEXT_BYTES:
            raise self._refusal(f"{MAX_TEXT_BYTES // 1_000_000} MB of Markdown")

    def find(self, link: str, beside: PurePosixPath) -> PurePosixPath | None:
        """Find a link's file as Obsidian does: beside the note, from the top, or by the end of its path."""
        wanted = fold(link)
        if "/" not in wanted and len(only := self._by_name.get(wanted, [])) < 2:
            return only[0] if only else None
        for spelling in (normpath(f"{fold(str(beside.parent))}/{wanted}"), wanted.lstrip("/")):
            if spelling in self._by_path:
                return self._by_path[spelling]
        folders, _, name = wanted.rpartition("/")
        ending = (
            one
            for one in self._by_name.get(name, ())
            if f"/{fold(str(one.parent))}".endswith(f"/{folders}") or not folders
        )
        return next(ending, None)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Return whether an entry is a junction, which is Windows' other kind of link to a folder."""
    return os.name == "nt" and bool(
        getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == 0xA0000003
    )


def _in_natural_order(name: str) -> str:
    """Return a sort key that puts "Scene 2" before "Scene 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), fold(name))
