"""One SQLite connection, with its failures put into words."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Executable, StaticPool, create_engine
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.exc import DBAPIError

from gmrules import UserError

BUSY_SECONDS = 10


class StorageError(UserError):
    """The campaign file can't be read or written. `damaged` says whether a backup would help."""

    def __init__(self, message: str, damaged: bool = False) -> None:
        super().__init__(message)
        self.damaged = damaged


def damaged(path: Path, detail: object) -> StorageError:
    return StorageError(f"{path.name} is damaged ({detail}). It has been left as it is.", damaged=True)


def explain(path: Path, error: BaseException) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0)
    causes = {
        sqlite3.SQLITE_FULL: (
            f"The disk is full, so {path.name} was not changed. Free some space and try again."
        ),
        sqlite3.SQLITE_READONLY: f"{path.name} or its folder is read-only, so nothing was changed.",
        sqlite3.SQLITE_READONLY_DBMOVED: (
            f"{path.name} has been moved or deleted. Open it again from its new place."
        ),
        sqlite3.SQLITE_BUSY: (
            f"Another program has kept {path.name} locked, so nothing was changed. Try again."
        ),
        sqlite3.SQLITE_CANTOPEN: f"Can't open or write {path}: check that the file and its folder allow it.",
        sqlite3.SQLITE_IOERR: (
            f"The disk refused to read or write {path.name}; it may be full. Nothing was changed."
        ),
    }
    message = causes.get(code) or causes.get(code & 0xFF)
    return StorageError(message) if message else damaged(path, error)


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. We begin transactions ourselves, or DDL would survive a rollback."""
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=BUSY_SECONDS, isolation_level=None
    )


@cache
def _compiled(statement: ClauseElement, names: tuple[str, ...]) -> tuple[str, Mapping[str, Any]]:
    compiled = statement.compile(dialect=SQLiteDialect_pysqlite(paramstyle="named"), column_keys=names)
    return str(compiled), compiled.params or {}


class Database:
    """Uses the rollback journal, so that a campaign at rest is one file and safe to copy."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._raw = connect(path)
            self._engine = create_engine(
                "sqlite://", creator=lambda: self._raw, poolclass=StaticPool, isolation_level="AUTOCOMMIT"
            )
            self.connection = self._engine.connect()
            # This sends nothing to SQLite. It stops Alembic and SQLAlchemy ending our transactions for us.
            self.connection.begin()
        except (sqlite3.Error, DBAPIError) as error:
            raise explain(path, getattr(error, "orig", error)) from None

    def close(self) -> None:
        self.connection.close()
        self._engine.dispose()

    def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> list[Any]:
        """Always fetches every row, since a half-read cursor would lock other writers out."""
        try:
            result = self.connection.execute(statement, values)
            return list(result.all()) if result.returns_rows else []
        except DBAPIError as error:
            raise explain(self.path, error.orig or error) from None

    def run_often(
        self, statement: ClauseElement, values: Mapping[str, Any] | None = None
    ) -> list[sqlite3.Row]:
        """For the few fixed statements behind every key press, where `run` costs more than SQLite does."""
        values = values or {}
        text, constants = _compiled(statement, tuple(values))
        try:
            cursor = self._raw.execute(text, {**constants, **values})
            return [sqlite3.Row(cursor, row) for row in cursor.fetchall()]
        except sqlite3.Error as error:
            raise explain(self.path, error) from None

    def sql(self, text: str, *values: object) -> list[Any]:
        try:
            return self._raw.execute(text, values).fetchall()
        except sqlite3.Error as error:
            raise explain(self.path, error) from None

    def is_read_only(self) -> bool:
        return not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))

    def is_locked(self) -> bool:
        """Whether another program is committing at this instant. Doesn't wait to find out."""
        self._raw.execute("PRAGMA busy_timeout = 0")
        try:
            self._raw.execute("PRAGMA data_version").fetchall()
        except sqlite3.Error as error:
            return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
        finally:
            self._raw.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
        return False

    def pragma(self, name: str) -> Any:
        return self.sql(f"PRAGMA {name}")[0][0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._raw.in_transaction:
            yield
            return
        self.sql("BEGIN IMMEDIATE")
        try:
            yield
            self.sql("COMMIT")
        except DBAPIError as error:
            raise explain(self.path, error.orig or error) from None
        finally:
            if self._raw.in_transaction:
                self.sql("ROLLBACK")
