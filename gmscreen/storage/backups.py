"""Dated copies of a campaign, in generations, kept away from the campaign's own folder."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gmrules import UserError
from gmscreen.files import cause_of, replacing
from gmscreen.paths import SUFFIX, home
from gmscreen.storage.database import StorageError, connect, damaged, explain

INTERVAL_SECONDS = 600
_STAMP = "%Y-%m-%d_%H-%M-%S"
_PAGES_AT_ONCE = 512
# The newest backup of each of the last so many moments, days, weeks and months.
_GENERATIONS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (6, lambda when: when),
    (7, lambda when: when.date()),
    (5, lambda when: when.isocalendar()[:2]),
    (12, lambda when: (when.year, when.month)),
)


class Backup(NamedTuple):
    """One with a `reason` was made before a migration, and is never pruned."""

    when: datetime
    path: Path
    reason: str


def folder_for(campaign: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:10]
    return home() / "backups" / f"{campaign.stem[:60]}-{digest}"


def listed(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_for(campaign).glob(f"*{SUFFIX}"):
        stamp, _, reason = path.stem.partition(" ")
        try:
            found.append(Backup(datetime.strptime(stamp, _STAMP), path, reason))
        except ValueError:
            continue
    return sorted(found, reverse=True)


def remedy_for(error: UserError, campaign: Path) -> Backup | None:
    """The latest backup, if the error is one that a backup would help with."""
    return next(iter(listed(campaign)), None) if isinstance(error, StorageError) and error.damaged else None


def with_advice(error: UserError, campaign: Path) -> str:
    latest = remedy_for(error, campaign)
    return f"{error} Its latest backup is {latest.path}: copy that to a new name." if latest else str(error)


def _copy(source: Path, target: Path, overwrite: bool) -> None:
    """Copies a little at a time so as not to hold up a writer, and keeps the copy only if it is sound."""
    with replacing(target, overwrite) as partial:
        try:
            with closing(connect(source)) as reading, closing(connect(partial)) as writing:
                reading.backup(writing, pages=_PAGES_AT_ONCE, sleep=0.02)
                verdict = writing.execute("PRAGMA quick_check(1)").fetchone()[0]
        except sqlite3.Error as error:
            raise explain(source, error) from None
        if verdict != "ok":
            raise damaged(source, "SQLite's own check fails")


def make(campaign: Path, reason: str = "", now: datetime | None = None) -> Path:
    folder = folder_for(campaign)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target = folder / (f"{(now or datetime.now()).strftime(_STAMP)} {reason}".strip() + SUFFIX)
        _copy(campaign, target, overwrite=True)
        _prune(campaign)
    except OSError as error:
        raise UserError(f"Can't keep backups in {folder}: {cause_of(error)}.") from None
    return target


def make_if_changed(campaign: Path, at_most_every: float = 0) -> None:
    """Opening an unchanged campaign again and again must not push older backups out."""
    try:
        newest = next((backup.path.stat().st_mtime for backup in listed(campaign)), 0.0)
        due = campaign.stat().st_mtime >= newest and datetime.now().timestamp() - newest >= at_most_every
    except OSError as error:
        raise UserError(f"Can't back up {campaign.name}: {cause_of(error)}.") from None
    if due:
        make(campaign)


def _prune(campaign: Path) -> None:
    routine = [backup for backup in listed(campaign) if not backup.reason]
    kept: set[Backup] = set()
    for count, period_of in _GENERATIONS:
        newest: dict[Hashable, Backup] = {}
        for backup in routine:
            newest.setdefault(period_of(backup.when), backup)
        kept.update(list(newest.values())[:count])
    for backup in set(routine) - kept:
        backup.path.unlink(missing_ok=True)


def restore(backup: Path, target: Path) -> None:
    """Always to a new file."""
    _copy(backup, target, overwrite=False)
