"""One SQLite connection, with its failures put into words."""

import os
import sqlite3
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ClauseElement, Executable, StaticPool, create_engine
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.exc import DBAPIError

from gmrules import UserError
from gmrules.errors import quoted

BUSY_SECONDS = 10
# What the driver raises. A damaged schema can put bytes that aren't text into SQLite's own message.
FAILURES = (sqlite3.Error, DBAPIError, UnicodeDecodeError)
# What reading a stored record can raise, if it isn't as it was written.
UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, LookupError)
_WRITING = ("INSERT", "UPDATE", "DELETE")
_SIGNS_OF_DAMAGE = (
    "malformed",
    "no such ",
    "has no column",
    "could not decode",
    "unsupported file format",
    "fts5",
    "vtable",
)
Values = Mapping[str, object] | Sequence[object]


class Write(NamedTuple):
    """A statement that changed the file."""

    sql: str
    values: Values


class StorageError(UserError):
    """The campaign file can't be read or written. `damaged` says whether a backup would help."""

    def __init__(self, message: str, damaged: bool = False) -> None:
        super().__init__(message)
        self.damaged = damaged


def damaged(path: Path, detail: object) -> StorageError:
    return StorageError(f"{path.name} is damaged ({detail}). It has been left as it is.", damaged=True)


def explain(path: Path, failure: BaseException) -> StorageError:
    error = getattr(failure, "orig", None) or failure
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
    if message := causes.get(code) or causes.get(code & 0xFF):
        return StorageError(message)
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_campaign(path)
    if isinstance(error, UnicodeDecodeError):
        return damaged(path, "it holds bytes that are not text")
    if code & 0xFF == sqlite3.SQLITE_CORRUPT or any(sign in str(error).lower() for sign in _SIGNS_OF_DAMAGE):
        return damaged(path, quoted(str(error), 80))
    return StorageError(f"SQLite can't use {path.name}: {quoted(str(error), 120)}. Nothing was changed.")


def not_a_campaign(path: Path) -> StorageError:
    return StorageError(
        f"{path.name} is not a gmscreen campaign, or is damaged beyond reading.", damaged=True
    )


def uri_of(path: PurePath, mode: str = "rw") -> str:
    """SQLite takes no host in a URI, so the server of a Windows network path goes in the path."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address}?mode={mode}" if address.startswith("/") else f"file:////{address}?mode={mode}"


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. We begin transactions ourselves, or DDL would survive a rollback."""
    return sqlite3.connect(uri_of(path.resolve()), uri=True, timeout=BUSY_SECONDS, isolation_level=None)


def is_database(path: Path) -> bool:
    """SQLite itself must look: to open and close the file beside it would drop this process's locks on it."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return False
    try:
        with closing(sqlite3.connect(uri_of(path.resolve(), "ro"), uri=True, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version").fetchall()
    except FAILURES as error:
        return getattr(error, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
    return True


@cache
def _compiled(statement: ClauseElement, names: tuple[str, ...]) -> tuple[str, Mapping[str, object]]:
    compiled = statement.compile(dialect=SQLiteDialect_pysqlite(paramstyle="named"), column_keys=names)
    return str(compiled), compiled.params or {}


class Database:
    """Uses the rollback journal, so that a campaign at rest is one file and safe to copy."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Those of the running transaction, or else of the last.
        self.writes: list[Write] = []
        self._connect()

    def _connect(self) -> None:
        try:
            self.raw = connect(self.path)
            self._engine = create_engine(
                "sqlite://", creator=lambda: self.raw, poolclass=StaticPool, isolation_level="AUTOCOMMIT"
            )
            self.connection = self._engine.connect()
            # This sends nothing to SQLite. It stops Alembic and SQLAlchemy ending our transactions for us.
            self.connection.begin()
        except FAILURES as error:
            raise explain(self.path, error) from None
        try:
            # A commit is the deletion of the journal, so it lasts only once the folder is synced too.
            self.sql("PRAGMA synchronous = EXTRA")
            self.sql("PRAGMA fullfsync = ON")  # macOS's ordinary sync stops at the drive's own cache
        except StorageError:
            self.close()
            raise

    def reconnect(self) -> None:
        """To the file that is at the path now, with nothing remembered of the old one."""
        old_connection, old_engine, old_raw = self.connection, self._engine, self.raw
        try:
            self._connect()
        except StorageError:
            self.connection, self._engine, self.raw = old_connection, old_engine, old_raw
            raise
        old_connection.close()
        old_engine.dispose()

    def close(self) -> None:
        self.connection.close()
        self._engine.dispose()

    def run(self, query: Executable) -> list[Any]:
        """Always fetches every row, since a half-read cursor would lock other writers out."""
        if self.connection.closed:
            raise StorageError(f"{self.path.name} is no longer open here.")
        try:
            return list(self.connection.execute(query).all())
        except FAILURES as error:
            raise explain(self.path, error) from None

    def run_often(
        self, statement: ClauseElement, values: Mapping[str, object] | None = None
    ) -> list[sqlite3.Row]:
        """For the few fixed statements behind every key press, where `run` costs more than SQLite does."""
        values = values or {}
        text, constants = _compiled(statement, tuple(values))
        cursor, rows = self._execute(text, {**constants, **values})
        return [sqlite3.Row(cursor, row) for row in rows]

    def sql(self, text: str, *values: object) -> list[Any]:
        return self._execute(text, values)[1]

    def stream(self, text: str) -> Generator[Any, None, None]:
        """For more rows than should be held at once. Until it is closed, it locks other writers out."""
        try:
            with closing(self.raw.execute(text)) as cursor:
                yield from cursor
        except FAILURES as error:
            raise explain(self.path, error) from None

    def _execute(self, text: str, values: Values) -> tuple[sqlite3.Cursor, list[Any]]:
        try:
            cursor = self.raw.execute(text, values)
            rows = cursor.fetchall()
        except FAILURES as error:
            raise explain(self.path, error) from None
        if text.startswith(_WRITING):
            self.writes.append(Write(text, values))
        return cursor, rows

    def is_read_only(self) -> bool:
        return not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))

    def is_locked(self) -> bool:
        """Whether another program is committing at this instant. Doesn't wait to find out."""
        self.sql("PRAGMA busy_timeout = 0")
        try:
            self.raw.execute("PRAGMA data_version").fetchall()
        except FAILURES as error:
            return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        finally:
            self.raw.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
        return False

    def pragma(self, name: str) -> Any:
        return self.sql(f"PRAGMA {name}")[0][0]

    @property
    def in_transaction(self) -> bool:
        return not self.connection.closed and self.raw.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.sql("BEGIN IMMEDIATE")
        self.writes = []
        try:
            yield
            self.sql("COMMIT")
        except DBAPIError as error:
            raise explain(self.path, error) from None
        finally:
            if self.raw.in_transaction:
                self.sql("ROLLBACK")
