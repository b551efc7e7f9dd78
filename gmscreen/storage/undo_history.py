"""Undo and redo. The history keeps each row before and after, so no action writes its own undo."""

import hashlib
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ClauseElement, Table, bindparam, false, select, true

from gmrules import UserError
from gmscreen.storage import schema
from gmscreen.storage.database import UNREADABLE, Database, damaged

Row = dict[str, Any]
# A random table can be a megabyte long, and be edited a cell at a time. So its steps share unchanged pieces.
_IN_PIECES = "random_tables"
_LONG = 16_000
_ROWS_A_PIECE = 64


class RowChange(NamedTuple):
    """What one action did to one row. A row that isn't there is None."""

    table: str
    id: int
    before: Row | None
    after: Row | None


class _Statements(NamedTuple):
    read: ClauseElement
    add: ClauseElement
    change: ClauseElement
    remove: ClauseElement


@cache
def statements(table: Table) -> _Statements:
    wanted = table.c.id == bindparam("wanted")
    return _Statements(
        table.select().where(wanted),
        table.insert(),
        table.update().where(wanted),
        table.delete().where(wanted),
    )


_steps = schema.journal
_LAST_DONE = _steps.select().where(_steps.c.undone == false()).order_by(_steps.c.id.desc()).limit(1)
_FIRST_UNDONE = _steps.select().where(_steps.c.undone == true()).order_by(_steps.c.id).limit(1)
_LABELS = [query.with_only_columns(_steps.c.label) for query in (_LAST_DONE, _FIRST_UNDONE)]
_LAST_RUN = (
    _steps.select().with_only_columns(_steps.c.run, _steps.c.undone).order_by(_steps.c.id.desc()).limit(1)
)
_PIECE_ID = select(schema.journal_pieces.c.id).where(schema.journal_pieces.c.hash == bindparam("key"))
_DROP_UNDONE = _steps.delete().where(_steps.c.undone == true())


class UndoHistory:
    """The writer of rows, which keeps each action's as one undo step, inside the campaign's transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.pending: dict[tuple[str, int], RowChange] | None = None

    def write(self, table: Table, row_id: int, row: Row | None) -> None:
        assert self.pending is not None, "rows change only inside Campaign.action()"
        found = self._database.run(statements(table).read, wanted=row_id)
        change = RowChange(str(table.name), row_id, dict(found[0]) if found else None, row)
        self._apply(change)
        _merge(self.pending, change)

    def _apply(self, change: RowChange) -> None:
        sql = statements(schema.metadata.tables[change.table])
        if change.before == change.after:
            return
        if change.after is None:
            self._database.run(sql.remove, wanted=change.id)
        elif change.before is None:
            self._database.run(sql.add, **change.after)
        else:
            self._database.run(sql.change, **change.after, wanted=change.id)

    def keep(self, label: str, run: str) -> list[RowChange]:
        """Make the pending changes one step. Steps with the same `run` merge, as a run of typing should."""
        changes = [change for change in (self.pending or {}).values() if change.before != change.after]
        if not changes:
            return []
        sql = statements(_steps)
        if self.continues(run):
            [last] = self._database.run(_LAST_DONE)
            merged: dict[tuple[str, int], RowChange] = {}
            for change in (*self._decode(last["changes"]), *changes):
                _merge(merged, change)
            packed = pack(self._database, [*merged.values()])
            self._database.run(sql.change, wanted=last["id"], label=label, changes=packed)
        else:
            self._database.run(_DROP_UNDONE)
            self._database.run(
                sql.add, label=label, run=run, undone=False, changes=pack(self._database, changes)
            )
        return changes

    def continues(self, run: str) -> bool:
        """Return whether a step with this `run` would merge with the last one."""
        return bool(run) and [tuple(row) for row in self._database.run(_LAST_RUN)] == [(run, False)]

    def labels(self) -> list[str]:
        """Return the labels of the next step to undo and the next to redo, or "" where there is none."""
        return [rows[0]["label"] if (rows := self._database.run(query)) else "" for query in _LABELS]

    def travel(self, back: bool) -> tuple[str, list[RowChange]]:
        steps = self._database.run(_LAST_DONE if back else _FIRST_UNDONE)
        if not steps:
            raise UserError(f"There is nothing to {'undo' if back else 'redo'}.")
        changes = self._decode(steps[0]["changes"])
        if back:
            changes = [
                change._replace(before=change.after, after=change.before) for change in reversed(changes)
            ]
        for change in changes:
            self._apply(change)
        self._database.run(statements(_steps).change, wanted=steps[0]["id"], undone=back, run="")
        return steps[0]["label"], changes

    def _decode(self, packed: bytes) -> list[RowChange]:
        try:
            return unpack(self._database, packed)
        except (*UNREADABLE, zlib.error) as error:
            raise damaged(self._database.path, f"its undo history: {error}") from None


def pack(database: Database, changes: list[RowChange]) -> bytes:
    """Compress row changes for the undo history. Uncompressed, they would make up most of the file."""

    def shortened(row: Row | None) -> Row | None:
        if row is None or len(row["data"]) < _LONG:
            return row
        return row | {"data": [_piece_id(database, piece) for piece in _pieces(row["data"])]}

    return zlib.compress(msgspec.json.encode([_with_long_rows(change, shortened) for change in changes]))


def unpack(database: Database, packed: bytes) -> list[RowChange]:
    def whole(row: Row | None) -> Row | None:
        if row is None or isinstance(row["data"], str):
            return row
        read = statements(schema.journal_pieces).read
        pieces = (zlib.decompress(database.run(read, wanted=piece)[0]["data"]) for piece in row["data"])
        return row | {"data": b"".join(pieces).decode()}

    changes = msgspec.json.decode(zlib.decompress(packed), type=list[RowChange])
    return [_with_long_rows(change, whole) for change in changes]


def _with_long_rows(change: RowChange, convert: Callable[[Row | None], Row | None]) -> RowChange:
    if change.table != _IN_PIECES:
        return change
    return change._replace(before=convert(change.before), after=convert(change.after))


def _pieces(data: str) -> Iterator[bytes]:
    """Split JSON at boundaries chosen by content, so that adding or removing a row changes only one piece."""
    piece: list[bytes] = []
    for part in re.split(rb"(?<=\},)", data.encode()):
        piece.append(part)
        if zlib.crc32(part) % _ROWS_A_PIECE == 0:
            yield b"".join(piece)
            piece = []
    yield b"".join(piece)


def _piece_id(database: Database, piece: bytes) -> int:
    key = hashlib.sha256(piece).digest()[:16]
    if not database.run(_PIECE_ID, key=key):
        database.run(statements(schema.journal_pieces).add, hash=key, data=zlib.compress(piece))
    return int(database.run(_PIECE_ID, key=key)[0][0])


def _merge(changes: dict[tuple[str, int], RowChange], change: RowChange) -> None:
    earlier = changes.get((change.table, change.id))
    changes[change.table, change.id] = earlier._replace(after=change.after) if earlier else change
