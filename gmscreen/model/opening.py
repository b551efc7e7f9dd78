"""Making and opening campaign files."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from gmrules import UserError
from gmscreen.files import cause_of, replacing
from gmscreen.model.campaign import Campaign
from gmscreen.storage import backups, schema
from gmscreen.storage.database import Database, StorageError, damaged, not_a_campaign

# Checking every page of a larger file would slow the launch. Its backup, made in the background, checks it.
_CHECK_ON_OPENING = 8_000_000


R = TypeVar("R")


@contextmanager
def building(path: Path, game_id: str) -> Iterator[Campaign]:
    """Yield an empty campaign to fill, which appears at `path` only if the block succeeds."""
    from gmscreen.storage.migration import migrate

    with replacing(path, overwrite=False) as partial:
        database = Database(partial)
        try:
            migrate(database)
            campaign = Campaign(database, game_id)
            with campaign.action("Start", undoable=False):
                yield campaign
        finally:
            database.close()


def _check_file(path: Path) -> None:
    try:
        path.stat()
        if not path.is_file():
            raise IsADirectoryError(errno.EISDIR, "")
        if not os.access(path, os.R_OK):
            raise PermissionError(errno.EACCES, "")
    except OSError as error:
        raise StorageError(f"Can't open {path}: {cause_of(error)}.") from None
    if not path.stat().st_size:
        raise not_a_campaign(path)


def open_campaign(path: Path) -> Campaign:
    _check_file(path)
    database = Database(path.resolve())
    try:
        if database.pragma("application_id") != schema.APPLICATION_ID:
            raise StorageError(f"{path.name} is a database, but not a gmscreen campaign.")
        version = database.pragma("user_version")
        if version > schema.FORMAT_VERSION:
            raise StorageError(
                f"{path.name} is from a newer version of gmscreen (format {version}; this one reads up to "
                f"{schema.FORMAT_VERSION}). Update gmscreen to open it. The file is untouched."
            )
        if path.stat().st_size <= _CHECK_ON_OPENING and database.pragma("quick_check(1)") != "ok":
            raise damaged(path, "SQLite's own check fails")
        if version < schema.FORMAT_VERSION:
            from gmscreen.storage.migration import migrate

            if database.is_read_only():
                database.use_a_copy(migrate)
            else:
                backups.make(path, f"format-{version}")
                migrate(database)
        campaign = Campaign(database)
        campaign.was_upgraded = version < schema.FORMAT_VERSION
        return campaign
    except UserError:
        database.close()
        raise


def with_campaign(path: Path, work: Callable[[Campaign, Path], R], other: Path) -> R:
    """Open a campaign and call `work` with it and `other`, the file or folder to read or write."""
    with open_campaign(path) as campaign:
        return work(campaign, other)
