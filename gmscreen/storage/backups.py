"""Dated copies of a campaign, in generations, kept away from the campaign's own folder.

The newest is an ordinary campaign file. Older ones share their blocks in `OlderBackups`.
"""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gmrules import UserError
from gmrules.text import joined, numbered
from gmscreen.files import cause_of, replacing
from gmscreen.paths import SUFFIX, home
from gmscreen.storage import older_backups
from gmscreen.storage.database import FAILURES, StorageError, connect, damaged, explain
from gmscreen.storage.older_backups import OlderBackups

INTERVAL_SECONDS = 600
REPLACED = "replaced"  # the reason for the backup of a version that another has taken the place of
_STAMP = "%Y-%m-%d_%H-%M-%S"
_PAGES_AT_ONCE = 512
# The routine backups may take this many times the campaign's size, though the last few always stay.
_ROOM = 3
_ALWAYS_KEPT = 3

# The newest backup of each of the last so many moments, days, weeks and months.
_GENERATIONS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (6, lambda when: when),
    (7, lambda when: when.date()),
    (5, lambda when: when.isocalendar()[:2]),
    (12, lambda when: (when.year, when.month)),
)


class Backup(NamedTuple):
    """One backup of a campaign. An older one has no file at its `path`, but `restore` accepts that path."""

    when: datetime
    path: Path
    reason: str  # such as a migration. One that has a reason is never pruned.


def folder_for(campaign: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:10]
    return home() / "backups" / f"{campaign.stem[:60]}-{digest}"


def listed(campaign: Path) -> list[Backup]:
    return listed_in(folder_for(campaign))


def listed_in(folder: Path) -> list[Backup]:
    """Return the backups in a folder, newest first."""
    names = {path.name for path in folder.glob(f"*{SUFFIX}")}
    if (folder / older_backups.FILE_NAME).exists():
        with suppress(StorageError), closing(OlderBackups(folder)) as older:
            names.update(older.names())
    found = []
    for name in names:
        stamp, _, reason = name.removesuffix(SUFFIX).partition(" ")
        with suppress(ValueError):
            found.append(Backup(datetime.strptime(stamp, _STAMP), folder / name, reason))
    # Within one second, a rescued version is made after the backup that it builds on.
    return sorted(
        found, key=lambda one: (one.when, one.reason.startswith(REPLACED), one.reason), reverse=True
    )


class _Restarted(Exception):
    """A write sent the stepped copy back to its start. While the GM types, it would never end."""


class _RestartWatch:
    def __init__(self) -> None:
        self._copied = 0

    def __call__(self, status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_OK and total - remaining <= self._copied:
            raise _Restarted
        self._copied = max(self._copied, total - remaining)


def _copy(source: Path, reading: sqlite3.Connection, partial: Path) -> None:
    """Copy a database a little at a time, so as not to hold up a writer. Raise if the copy is damaged."""
    try:
        with closing(connect(partial)) as writing:
            writing.execute("PRAGMA synchronous = OFF")  # `replacing` syncs it, with no lock on the campaign
            try:
                reading.backup(writing, pages=_PAGES_AT_ONCE, sleep=0.02, progress=_RestartWatch())
            except _Restarted:
                reading.backup(writing)
            verdict = writing.execute("PRAGMA quick_check(1)").fetchone()[0]
    except FAILURES as error:
        raise explain(source, error) from None
    if verdict != "ok":
        raise damaged(source, "SQLite's own check fails")


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        connection = connect(path)
    except FAILURES as error:
        raise explain(path, error) from None
    with closing(connection):
        yield connection


def keep(campaign: Path, reason: str, reading: sqlite3.Connection, now: datetime | None = None) -> Path:
    """Back up what `reading` has, as a version of `campaign`."""
    folder, now = folder_for(campaign), now or datetime.now()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stem = joined(" ", now.strftime(_STAMP), reason)
        names = (folder / f"{numbered(stem, number)}{SUFFIX}" for number in count(1))
        target = next(name for name in names if not (reason and name.exists()))
        with replacing(target) as partial:
            _copy(campaign, reading, partial)
        if not reason:
            _tidy(folder, room=_ROOM * target.stat().st_size)
    except OSError as error:
        raise UserError(f"Can't keep backups in {folder}: {cause_of(error)}.") from None
    return target


def remedy_for(error: UserError, campaign: Path) -> Backup | None:
    """Return the latest backup if the error is one that a backup would help with, or else None."""
    return next(iter(listed(campaign)), None) if isinstance(error, StorageError) and error.damaged else None


def with_advice(error: UserError, campaign: Path) -> str:
    latest = remedy_for(error, campaign)
    return f"{error} Its latest backup is {latest.path}: copy that to a new name." if latest else str(error)


def make(campaign: Path, reason: str = "", now: datetime | None = None, source: Path | None = None) -> Path:
    with _reading(source or campaign) as reading:
        return keep(campaign, reason, reading, now)


def _generations(routine: list[Backup]) -> list[Backup]:
    """Return the routine backups that some generation keeps, newest first."""
    kept: set[Backup] = set()
    for how_many, period_of in _GENERATIONS:
        newest: dict[Hashable, Backup] = {}
        for backup in routine:
            newest.setdefault(period_of(backup.when), backup)
        kept.update(list(newest.values())[:how_many])
    return sorted(kept, reverse=True)


def _tidy(folder: Path, room: int) -> None:
    """Drop what no generation needs, move all but the newest into `OlderBackups`, and keep within `room`."""
    routine = [backup for backup in listed_in(folder) if not backup.reason]
    if len(routine) < 2:
        return
    kept = _generations(routine)
    with closing(OlderBackups(folder)) as older:
        for backup in routine[1:]:
            with suppress(FileNotFoundError):  # it is in the store already
                if backup in kept:
                    older.add(backup.path)
                backup.path.unlink()
        older.remove([backup.path.name for backup in routine if backup not in kept])
        room -= kept[0].path.stat().st_size
        while len(kept) > _ALWAYS_KEPT and older.path.stat().st_size > room:
            older.remove([kept.pop().path.name])


def make_if_changed(campaign: Path, at_most_every: float = 0) -> None:
    """Back up a campaign if it has changed, so that merely opening it never pushes older backups out."""
    try:
        newest = next(
            (one.path.stat().st_mtime for one in listed(campaign) if one.path.exists() and not one.reason),
            0.0,
        )
        due = (
            max(campaign.stat().st_mtime, campaign.stat().st_ctime) >= newest
            and datetime.now().timestamp() - newest >= at_most_every
        )
    except OSError as error:
        raise UserError(f"Can't back up {campaign.name}: {cause_of(error)}.") from None
    if due:
        make(campaign)


def restore(backup: Path, target: Path) -> None:
    """Restore a backup to a new file, never over an existing one."""
    with replacing(target, overwrite=False) as partial:
        if backup.exists() or not backup.with_name(older_backups.FILE_NAME).exists():
            with _reading(backup) as reading:
                _copy(backup, reading, partial)
            return
        with closing(OlderBackups(backup.parent)) as older:
            older.write_out(backup.name, partial)
