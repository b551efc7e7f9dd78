"""The stored log. It can be huge, so it is read a page at a time, by key."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar
from unicodedata import normalize

from sqlalchemy import ColumnElement, Text, bindparam, func, literal_column, select, tuple_

from gmrules import UserError
from gmrules.ids import CharacterId, EntryId
from gmrules.matching import without_accents
from gmscreen.storage import schema
from gmscreen.storage.record_store import RecordCodec

_PAGE = 1_000
_columns = schema.entries.c
_DATA = select(_columns.data)
_LATEST = _DATA.order_by(_columns.position.desc(), _columns.id.desc()).limit(bindparam("count"))
_KEY = tuple_(_columns.position, _columns.id)
# The index finds whole words and their starts, which is no help in scripts written without spaces.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_SPACED_OR_NOT = re.compile(rf"{_UNSPACED.pattern}+|(?:(?!{_UNSPACED.pattern})[^\W_])+")
_MOST_WORDS = 12
# An entry's keys are indexed as words that start with this private-use letter, which no search can type.
_KEY_MARK = "\ue000"
_COUNTS = "json_extract(data, '$.superseded') IS NULL"


class Logged(Protocol):
    """What the store needs of an entry, to index it."""

    @property
    def id(self) -> EntryId: ...
    @property
    def position(self) -> int: ...
    @property
    def session(self) -> int: ...
    @property
    def involved(self) -> list[CharacterId]: ...
    @property
    def index_keys(self) -> list[str]: ...


class Place(NamedTuple):
    """Where an entry stands in the log."""

    position: int
    id: EntryId
    session: int
    kind: str
    text: str


E = TypeVar("E", bound=Logged)


class LogStore(RecordCodec[EntryId, E]):
    def put(self, entry: E, words: Callable[[E], str]) -> E:
        data, entry = self.checked(entry)
        indexed = " ".join((normalize("NFC", words(entry)), *(_KEY_MARK + key for key in entry.index_keys)))
        row = {"id": entry.id, "data": data, "position": entry.position, "session": entry.session}
        self._journal.write(
            self.table, entry.id, row | {"actors": json.dumps(entry.involved), "words": indexed}
        )
        return entry

    def get(self, entry_id: EntryId | None) -> E | None:
        rows = self._database.sql("SELECT data FROM entries WHERE id = ?", entry_id)
        return self.decode(rows[0][0]) if rows else None

    def current_version(self, entry: E) -> E:
        """The entry itself, or its latest correction."""
        return self._where(_columns.position == entry.position)[-1]

    def of_kinds_after(self, position: int, *kinds: str) -> list[E]:
        kind = literal_column(schema.ENTRY_KIND, Text)
        return self._where(_columns.position > position, kind.in_([str(one) for one in kinds]))

    def between(self, first: int, stop: int, limit: int) -> list[E]:
        """By position."""
        return self._where(_columns.position >= first, _columns.position < stop, limit=limit)

    def places_of_kinds(self, *kinds: str) -> list[Place]:
        """Of the entries that still count, in order."""
        rows = self._database.sql(
            f"SELECT position, id, session, {schema.ENTRY_KIND}, coalesce(json_extract(data, '$.text'), '') "
            f"FROM entries WHERE {schema.ENTRY_KIND} IN ({', '.join('?' * len(kinds))}) AND {_COUNTS}",
            *map(str, kinds),
        )
        return sorted(Place(*row) for row in rows)

    def told_about(
        self, key: str, names: Sequence[str], who: CharacterId | None
    ) -> list[tuple[int, EntryId, int]]:
        """The position, id and session of each entry that any player was told, and that has this key,
        or holds one of these names, or involves `who`."""
        phrases = [
            _KEY_MARK + key,
            *(" ".join(_SPACED_OR_NOT.findall(normalize("NFC", name))) for name in names),
        ]
        rows = self._database.sql(
            "SELECT position, id, session FROM entries WHERE id IN (SELECT rowid FROM entry_words "
            f"WHERE entry_words MATCH ? UNION SELECT entry FROM involvements WHERE who = ?) "
            f"AND {_COUNTS} AND json_extract(data, '$.audience') IS NOT '[]' ORDER BY position",
            " OR ".join(f'"{phrase}"' for phrase in phrases if phrase),
            who,
        )
        return [(position, entry_id, session) for position, entry_id, session in rows]

    def __getitem__(self, entry_id: EntryId) -> E:
        if (entry := self.get(entry_id)) is None:
            raise UserError("That log entry is no longer there. It may have been undone.")
        return entry

    def _where(self, *tests: ColumnElement[bool], limit: int | None = None) -> list[E]:
        query = _DATA.where(*tests).order_by(_columns.position, _columns.id).limit(limit)
        return [self.decode(row[0]) for row in self._database.run(query)]

    def latest(self, count: int) -> list[E]:
        rows = self._database.run_often(_LATEST, {"count": count})
        return [self._decode_recent(row[0]) for row in reversed(rows)]

    @cached_property
    def _decode_recent(self) -> Callable[[str], E]:
        """The window asks for the same few at every key."""
        return lru_cache(maxsize=64)(self.decode)

    def newest_first(self) -> Iterator[E]:
        """Reads only as far back as is asked for, in ever larger pages."""
        count, done = 16, 0
        while len(page := self.latest(count)) > done:
            yield from reversed(page[: len(page) - done])
            count, done = count * 4, len(page)

    def in_order(
        self, session: int | None = None, since_session: int = 0, newer_than: int = 0
    ) -> Iterator[E]:
        tests = [_columns.session == session] if session is not None else []
        if since_session:
            tests.append(_columns.session >= since_session)
        if newer_than:
            tests.append(_columns.id > newer_than)
        page_of = partial(self._where, *tests, limit=_PAGE)
        page = page_of()
        while page:
            yield from page
            page = page_of(tuple_(page[-1].position, page[-1].id) < _KEY) if len(page) == _PAGE else []

    def involving(self, who: CharacterId, up_to_session: int | None = None) -> list[E]:
        own = select(schema.involvements.c.entry).where(schema.involvements.c.who == who)
        tests: list[ColumnElement[bool]] = [_columns.id.in_(own)]
        if up_to_session is not None:
            tests.append(_columns.session <= up_to_session)
        return self._where(*tests)

    def last_id(self) -> int:
        return int(self._database.run(select(func.coalesce(func.max(_columns.id), 0)))[0][0])

    def search(self, query: str, characters: list[CharacterId], limit: int) -> list[E]:
        """The newest entries that hold every word of `query`, or involve one of `characters`."""
        found = set(self._ids_holding(query, limit))
        for who in characters:
            sql = "SELECT entry FROM involvements WHERE who = ? ORDER BY entry DESC LIMIT ?"
            found.update(row[0] for row in self._database.sql(sql, who, limit))
        return self._where(_columns.id.in_(sorted(found)[-limit:]))

    def newest_involving(self, who: CharacterId, up_to_session: int) -> Iterator[E]:
        """Backwards, reading only as far as is asked for."""
        ids = self._database.sql(
            "SELECT id FROM involvements JOIN entries ON id = entry WHERE who = ? AND session <= ?"
            " ORDER BY position DESC, id DESC",
            who,
            up_to_session,
        )
        for (entry_id,) in ids:
            yield self[entry_id]

    def _ids_holding(self, query: str, limit: int) -> list[EntryId]:
        query = normalize("NFC", query.encode(errors="replace").decode())
        words = _SPACED_OR_NOT.findall(query)[:_MOST_WORDS]
        if words and not _UNSPACED.search(query):
            match = " ".join(f'"{word}"*' for word in words)
            sql = "SELECT rowid FROM entry_words WHERE entry_words MATCH ? ORDER BY rowid DESC LIMIT ?"
            return [row[0] for row in self._database.sql(sql, match, limit)]
        # Only the entries that have the unspaced words are folded and searched for the rest.
        unspaced = [word for word in words if _UNSPACED.match(word)] or [query.strip()]
        rest = [without_accents(word) for word in words if word not in unspaced]
        tests = " AND ".join("instr(words, ?)" for _ in unspaced)
        rows = self._database.sql(f"SELECT id, words FROM entries WHERE {tests} ORDER BY id DESC", *unspaced)
        holding = (entry_id for entry_id, text in rows if all(word in without_accents(text) for word in rest))
        return list(islice(holding, limit))

    def newest_of_kinds(self, *kinds: str) -> Iterator[E]:
        """Backwards, reading only as far as is asked for."""
        rows = self._database.sql(
            f"SELECT id FROM entries WHERE {schema.ENTRY_KIND} IN ({', '.join('?' * len(kinds))}) "
            "ORDER BY position DESC, id DESC",
            *map(str, kinds),
        )
        return (self[entry_id] for (entry_id,) in rows)
