"""Bringing a file up to today's format. Importing Alembic is slow, so this loads only when it is needed."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config

from gmscreen.storage import journal, schema, upgrader
from gmscreen.storage.database import UNREADABLE, Database, damaged

SCRIPTS = Path(__file__).parent / "migrations"
_ROWS_AT_ONCE = 1_000


def migrate(database: Database) -> None:
    """Tables, records and undo history, in one transaction: a failure or a kill leaves the file as it was."""
    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    with database.transaction():
        # Read under the lock, since another program may have migrated it a moment ago.
        version = database.pragma("user_version")
        command.upgrade(config, "head")
        try:
            _upgrade_records(database, version)
            _upgrade_history(database, version)
        except (*UNREADABLE, zlib.error) as error:
            raise damaged(database.path, error) from None
        # Two copies of one old file may be upgraded apart, and are then two versions.
        database.sql("INSERT INTO commits (token) VALUES (random())")
        database.writes = []
        database.sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        database.sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")


def _rewrite(database: Database, table: str, column: str, change: Callable[[Any], object]) -> None:
    """Pass one column of every row through `change`, a page at a time."""
    last = -1
    query = f"SELECT id, {column} FROM {table} WHERE id > ? ORDER BY id LIMIT {_ROWS_AT_ONCE}"
    while rows := database.sql(query, last):
        for row_id, old in rows:
            if (new := change(old)) != old:
                database.sql(f"UPDATE {table} SET {column} = ? WHERE id = ?", new, row_id)
        last = rows[-1][0]


def _upgrade_records(database: Database, version: int) -> None:
    for kind in sorted(upgrader.kinds_changed_since(version)):
        _rewrite(database, kind, "data", partial(upgrader.upgrade_json, kind, version))


def _upgrade_history(database: Database, version: int) -> None:
    """Undo and redo put rows back as they are, so those must be of today's format too."""
    changed = upgrader.kinds_changed_since(version)

    def upgraded_row(kind: str, row: journal.Row | None) -> journal.Row | None:
        if row is None or kind not in changed:
            return row
        return row | {"data": upgrader.upgrade_json(kind, version, row["data"])}

    def upgraded_step(packed: bytes) -> bytes:
        old = journal.unpack(database, packed)
        new = [
            change._replace(
                before=upgraded_row(change.table, change.before),
                after=upgraded_row(change.table, change.after),
            )
            for change in old
        ]
        return packed if new == old else journal.pack(database, new)

    _rewrite(database, "journal", "changes", upgraded_step)
