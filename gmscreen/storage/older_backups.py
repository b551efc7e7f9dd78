"""The older backups of one campaign, in one file, where a shared block is kept once, compressed."""

import hashlib
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, bindparam, select
from sqlalchemy.schema import CreateTable

from gmrules import UserError
from gmscreen.storage.database import Database, damaged

FILE_NAME = "older.pages"
_BLOCK = 4_096
_HASH = 16
_metadata = MetaData()
_blocks = Table(
    "pages", _metadata, Column("hash", LargeBinary, primary_key=True), Column("data", LargeBinary)
)
_backups = Table("backups", _metadata, Column("name", Text, primary_key=True), Column("hashes", LargeBinary))
_is_wanted = _blocks.c.hash == bindparam("key")
_ADD, _READ, _DROP = (
    _blocks.insert(),
    select(_blocks.c.data).where(_is_wanted),
    _blocks.delete().where(_is_wanted),
)


def _hash(block: bytes) -> bytes:
    return hashlib.sha256(block).digest()[:_HASH]


def _split(hashes: bytes) -> list[bytes]:
    return [hashes[start : start + _HASH] for start in range(0, len(hashes), _HASH)]


class OlderBackups(Database):
    def __init__(self, folder: Path) -> None:
        if not (folder / FILE_NAME).exists():
            (folder / FILE_NAME).touch()
        super().__init__(folder / FILE_NAME)
        self.sql("PRAGMA auto_vacuum = FULL")
        for table in (_blocks, _backups):
            self.sql(str(CreateTable(table, if_not_exists=True)))

    def names(self) -> list[str]:
        return [name for (name,) in self.run(select(_backups.c.name))]

    def _hashes(self) -> set[bytes]:
        return {key for (key,) in self.run(select(_blocks.c.hash))}

    def add(self, backup: Path) -> None:
        hashes = []
        with self.transaction(), backup.open("rb") as file:
            known = self._hashes()
            while block := file.read(_BLOCK):
                hashes.append(key := _hash(block))
                if key not in known:
                    known.add(key)
                    self.run(_ADD, hash=key, data=zlib.compress(block, 3))
            self.run(_backups.insert().prefix_with("OR REPLACE"), name=backup.name, hashes=b"".join(hashes))

    def remove(self, names: Collection[str]) -> None:
        if not names:
            return
        with self.transaction():
            self.run(_backups.delete().where(_backups.c.name.in_(names)))
            used = (_split(hashes) for (hashes,) in self.run(select(_backups.c.hashes)))
            for key in self._hashes().difference(*used):
                self.run(_DROP, key=key)

    def write_out(self, name: str, target: Path) -> None:
        if not (found := self.run(select(_backups.c.hashes).where(_backups.c.name == name))):
            raise UserError(f"There is no backup called {name} any more.")
        with target.open("wb") as file:
            for key in _split(found[0][0]):
                block = b""
                with suppress(IndexError, zlib.error):
                    block = zlib.decompress(self.run(_READ, key=key)[0][0])
                if _hash(block) != key:
                    raise damaged(self.path, "a block of that backup is not as it was")
                file.write(block)
