"""Noticing that the file has been swapped for another version, as a sync program does, and saving ours.

SQLite can't tell: two versions with as many commits look the same to it, and it would mix their pages.
So each commit leaves a random mark. Another writer adds to our marks; another version lacks our last.
"""

import os
import secrets
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gmrules import UserError
from gmscreen.storage import backups, schema
from gmscreen.storage.database import FAILURES, Database, StorageError, Write, connect, explain

_MARKS_KEPT = 2_000
# Far more than is written between two backups.
_MOST_REMEMBERED = 30_000_000
CommitMark = tuple[int, int]  # a commit's number, and its random token
_commits = schema.commits
_LAST_MARK = _commits.select().order_by(_commits.c.id.desc()).limit(1)
_ADD_MARK = _commits.insert()


def _last_mark(database: Database) -> CommitMark:
    rows = database.run(_LAST_MARK)
    return (rows[0][0], rows[0][1]) if rows else (0, 0)


class Replaced(StorageError):
    """The error that the file is now another version. That is loaded, and the action was not done."""

    def __init__(self, path: Path, ours: Path | None) -> None:
        kept = (
            f"What this window had is safe in the backup {ours}."
            if ours
            else "This window had made no changes; the version that it had open may be among the backups."
        )
        super().__init__(
            f"{path.name} was replaced by another version, perhaps by a sync program. "
            f"That version is kept, and is now open. {kept} If an action was under way, do it again."
        )
        self.ours = ours


class _Commit(NamedTuple):
    number: int
    writes: list[Write]
    size: int


def _fingerprint(path: Path) -> tuple[int, ...] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Lineage:
    """A detector of a swapped file. Call `look` before each transaction, `mark` in it, `committed` after."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen = _fingerprint(database.path)
        self._marks = [_last_mark(self._database)]
        self._marking: CommitMark = self._marks[-1]
        self._commits: deque[_Commit] = deque()
        self._remembered = 0
        self._saved_at: CommitMark | None = None

    def look(self) -> bool:
        """Return whether the file has changed. If it is another version, save ours and raise `Replaced`."""
        path, now = self._database.path, _fingerprint(self._database.path)
        if self._database.in_transaction or (now == self._seen and self._has_our_last_mark()):
            return False
        if now is None:
            raise StorageError(
                f"{path.name} has been moved or deleted. Put it back, or open it from its new place."
            )
        same_file = self._seen is not None and now[:2] == self._seen[:2]
        try:
            is_ours = self._file_follows_from_ours()
        except StorageError as error:
            raise self._unusable(error, same_file) from None
        rescued = None if is_ours else self._rescue(same_file)
        self._database.reconnect()
        self._seen = now
        if is_ours:
            self._marks.append(_last_mark(self._database))
            return True
        self._marks, self._commits, self._remembered = [_last_mark(self._database)], deque(), 0
        raise Replaced(path, rescued)

    def _has_our_last_mark(self) -> bool:
        """Return whether the file ends with our mark. Some disks' times are too coarse to show a change."""
        self._database.sql("PRAGMA shrink_memory")  # so that this reads the file itself
        return _last_mark(self._database) == self._marks[-1]

    def _unusable(self, error: StorageError, same_file: bool) -> StorageError:
        """Return the error for an unusable new file, first backing up our version if that isn't done yet."""
        if self._saved_at != self._marks[-1] and self._commits and not self._database.is_locked():
            with suppress(UserError):
                ours = self._rescue(same_file)
                self._saved_at = self._marks[-1]
                return StorageError(
                    f"{error} What this window had is safe in the backup {ours}.", error.damaged
                )
        return error

    def _file_follows_from_ours(self) -> bool:
        """Return whether the file holds our last mark. It connects afresh, as ours may cache old pages."""
        path, (number, token) = self._database.path, self._marks[-1]
        with closing(Database(path)) as fresh:
            kind = fresh.pragma("application_id"), fresh.pragma("user_version")
            if kind != (schema.APPLICATION_ID, schema.FORMAT_VERSION):
                raise StorageError(
                    f"{path.name} has been replaced by a file that is incomplete, or of another format. "
                    "Nothing was changed. Try again once it is whole, or open it again."
                )
            found = fresh.run(_commits.select().where(_commits.c.id == number, _commits.c.token == token))
        # If another writer has gone on so long that our mark is no longer kept, this plays safe.
        return bool(number == 0 or found)

    def mark(self) -> None:
        self._marking = _last_mark(self._database)[0] + 1, secrets.randbits(62)
        self._database.run(_ADD_MARK, id=self._marking[0], token=self._marking[1])
        if self._marking[0] % 100 == 0:
            self._database.run(_commits.delete().where(_commits.c.id < self._marking[0] - _MARKS_KEPT))

    def committed(self) -> None:
        writes = self._database.writes
        if not writes:
            return
        self._seen = _fingerprint(self._database.path)
        self._marks.append(self._marking)
        values = (
            write.values.values() if isinstance(write.values, Mapping) else write.values for write in writes
        )
        size = sum(len(value) for own in values for value in own if isinstance(value, str | bytes))
        self._commits.append(_Commit(self._marks[-1][0], writes, size))
        self._remembered += size
        while self._remembered > _MOST_REMEMBERED and len(self._commits) > 1:
            self._remembered -= self._commits.popleft().size

    def _rescue(self, same_file: bool) -> Path | None:
        """Save our version as a backup that is never pruned. Return its path, or None if none was made."""
        path = self._database.path
        if not same_file:  # it was replaced by a rename, and our connection still has the old file whole
            with suppress(UserError):
                return backups.keep(path, backups.REPLACED, self._database.raw)
        if not self._commits:
            return None
        base, since = next(self._backups_of_ours(), (path, 0))
        rescued = backups.make(path, backups.REPLACED, source=base)
        try:
            with closing(connect(rescued)) as copy:
                copy.execute(
                    "PRAGMA recursive_triggers = ON"
                )  # so that a replaced entry leaves the search index
                copy.execute("BEGIN")
                for commit in self._commits:
                    for sql, values in commit.writes if commit.number > since else ():
                        copy.execute(sql.replace("INSERT INTO", "INSERT OR REPLACE INTO", 1), values)
                copy.execute("COMMIT")
        except FAILURES as error:
            raise explain(rescued, error) from None
        return rescued

    def _backups_of_ours(self) -> Iterator[tuple[Path, int]]:
        """Yield the path and last commit number of each backup of our version, newest first."""
        for backup in backups.listed(self._database.path):
            with suppress(StorageError), closing(Database(backup.path)) as copy:
                if (last := _last_mark(copy))[0] and last in self._marks:
                    yield backup.path, last[0]
