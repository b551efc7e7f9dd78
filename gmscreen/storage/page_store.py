"""Older backups of one campaign, in one file, where a page that they share is kept once and compressed."""

import hashlib
import sqlite3
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Self

from gmrules import UserError
from gmscreen.storage.database import damaged

FILE_NAME = "older.pages"
_PAGE = 4_096
_HASH = 16
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS pages (hash BLOB PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS backups (name TEXT PRIMARY KEY, hashes BLOB NOT NULL);
"""


def _hash(page: bytes) -> bytes:
    return hashlib.sha256(page).digest()[:_HASH]


def _split(hashes: bytes) -> list[bytes]:
    return [hashes[start : start + _HASH] for start in range(0, len(hashes), _HASH)]


class PageStore:
    """Use it in a `with` block. Its methods raise `sqlite3.Error`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection = sqlite3.connect(self.path, timeout=30)
        try:
            self._connection.executescript(_SCHEMA)
        except sqlite3.Error:
            self._connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def names(self) -> list[str]:
        return [name for (name,) in self._connection.execute("SELECT name FROM backups")]

    def add(self, backup: Path) -> None:
        hashes = []
        with self._connection, backup.open("rb") as file:
            self._connection.execute("BEGIN IMMEDIATE")
            known = {key for (key,) in self._connection.execute("SELECT hash FROM pages")}
            while page := file.read(_PAGE):
                hashes.append(key := _hash(page))
                if key not in known:
                    known.add(key)
                    self._connection.execute("INSERT INTO pages VALUES (?, ?)", (key, zlib.compress(page, 3)))
            self._connection.execute(
                "INSERT OR REPLACE INTO backups VALUES (?, ?)", (backup.name, b"".join(hashes))
            )

    def remove(self, names: Collection[str]) -> None:
        if not names:
            return
        with self._connection:
            self._connection.executemany("DELETE FROM backups WHERE name = ?", [(name,) for name in names])
            unused = {key for (key,) in self._connection.execute("SELECT hash FROM pages")}
            for (hashes,) in self._connection.execute("SELECT hashes FROM backups"):
                unused.difference_update(_split(hashes))
            self._connection.executemany("DELETE FROM pages WHERE hash = ?", [(key,) for key in unused])

    def write_out(self, name: str, target: Path) -> None:
        found = self._connection.execute("SELECT hashes FROM backups WHERE name = ?", (name,)).fetchone()
        if found is None:
            raise UserError(f"There is no backup called {name} any more.")
        with target.open("wb") as file:
            for key in _split(found[0]):
                row = self._connection.execute("SELECT data FROM pages WHERE hash = ?", (key,)).fetchone()
                try:
                    page = zlib.decompress(row[0]) if row else b""
                except zlib.error:
                    page = b""
                if _hash(page) != key:
                    raise damaged(self.path, "a page of that backup is not as it was")
                file.write(page)
