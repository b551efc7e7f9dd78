"""Bringing a file up to today's format. Importing Alembic is slow, so this loads only when it is needed."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from msgspec import json
from sqlalchemy import Connection, StaticPool, bindparam, create_engine, func, select

from gmrules.matching import searchable
from gmscreen.storage import schema, undo_history, upgrader
from gmscreen.storage.database import UNREADABLE, Database, damaged
from gmscreen.storage.undo_history import Row

SCRIPTS = Path(__file__).parent / "migrations"
_ROWS_AT_ONCE = 1_000


def connection_of(database: Database) -> Connection:
    """Wrap the database's own connection for Alembic."""
    engine = create_engine(
        "sqlite://",
        creator=lambda: database.raw,
        poolclass=StaticPool,
        isolation_level="AUTOCOMMIT",
        pool_reset_on_return=None,
    )
    connection = engine.connect()
    connection.begin()  # this sends nothing to SQLite, but stops Alembic ending our transaction
    return connection


def migrate(database: Database) -> None:
    """Upgrade tables, records and undo history in one transaction, so a failure leaves the file as it was."""
    config = Config(attributes={"connection": connection_of(database)})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    with database.transaction():
        # Read under the lock, since another program may have migrated it a moment ago.
        version = database.pragma("user_version")
        command.upgrade(config, "head")
        try:
            _upgrade_records(database, version)
            _upgrade_history(database, version)
            _mend_recoveries(database)
        except (*UNREADABLE, zlib.error) as error:
            raise damaged(database.path, error) from None
        # Two copies of one old file may be upgraded apart, and are then two versions.
        database.run(schema.commits.insert().values(token=func.random()))
        database.writes = []
        database.sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        database.sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")


def _rewrite(database: Database, table: str, column: str, change: Callable[[Any], object]) -> None:
    """Pass one column of every row through `change`, a batch at a time."""
    last = -1
    own = schema.metadata.tables[table]
    query = select(own.c.id, own.c[column]).where(own.c.id > bindparam("last")).order_by(own.c.id)
    while rows := database.run(query.limit(_ROWS_AT_ONCE), last=last):
        for row_id, old in rows:
            if (new := change(old)) != old:
                database.run(undo_history.statements(own).change, wanted=row_id, **{column: new})
        last = rows[-1][0]


def _upgrade_records(database: Database, version: int) -> None:
    for kind in sorted(upgrader.kinds_changed_since(version)):
        _rewrite(database, kind, "data", partial(upgrader.upgrade_json, kind, version))
    _rewrite(database, "entries", "words", _folded_again)


def _folded_again(words: str) -> str:
    """Fold an entry's search words as today's searches do. The index has always ignored ASCII's case."""
    return words if words.isascii() else searchable(words)


def _upgrade_history(database: Database, version: int) -> None:
    """Upgrade the rows in the undo history, since undo and redo put them back as they are."""
    changed = upgrader.kinds_changed_since(version)

    def upgraded_row(kind: str, row: Row) -> Row:
        if kind == "entries":
            row = row | {"words": _folded_again(row["words"])}
        if kind not in changed:
            return row
        return row | {"data": upgrader.upgrade_json(kind, version, row["data"])}

    _rewrite_history(database, upgraded_row)


def _rewrite_history(database: Database, change_row: Callable[[str, Row], Row]) -> None:
    def changed_step(packed: bytes) -> bytes:
        old = undo_history.unpack(database, packed)
        new = [
            one._replace(
                before=one.before and change_row(one.table, one.before),
                after=one.after and change_row(one.table, one.after),
            )
            for one in old
        ]
        return packed if new == old else undo_history.pack(database, new)

    _rewrite(database, "journal", "changes", changed_step)


def _mend_recoveries(database: Database) -> None:
    data = schema.metadata.tables["entries"].c.data
    rows = database.run(select(data).where(data.contains('"conditions"') | data.contains('"recovered"')))
    if not (mended := upgrader.mended_recoveries(json.decode(row[0]) for row in rows)):
        return

    def mend(text: str) -> str:
        return json.encode(upgrader.with_mending(json.decode(text), mended)).decode()

    _rewrite(database, "entries", "data", mend)
    _rewrite_history(
        database, lambda kind, row: row | {"data": mend(row["data"])} if kind == "entries" else row
    )
