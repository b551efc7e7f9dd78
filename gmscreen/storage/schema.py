"""The tables of today's format. The migrations make them; a test holds the two together."""

from sqlalchemy import (
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    column,
    func,
    literal_column,
    table,
    text,
)

APPLICATION_ID = 0x474D5343  # "GMSC"
FORMAT_VERSION = 4

metadata = MetaData()


def _records(name: str, *more: Column[int] | Column[str] | Index) -> Table:
    """Define a table of JSON records, with AUTOINCREMENT so that an id is never used twice."""
    columns = Column("id", Integer, primary_key=True), Column("data", Text, nullable=False)
    return Table(name, metadata, *columns, *more, sqlite_autoincrement=True)


settings = _records("settings")
characters = _records("characters")
templates = _records("templates")
players = _records("players")
encounters = _records("encounters")
handouts = _records("handouts")
random_tables = _records("random_tables")
saved_rolls = _records("saved_rolls")
house_content = _records("house_content")
turns = _records("turns")
reports = _records("reports")
# A character's page that gives it other names. The index lets masking find those without reading the book.
GIVES_OTHER_NAMES = text("json_extract(data, '$.character') AND json_extract(data, '$.aliases') IS NOT NULL")
RECENT_PLACE = text("id > (SELECT max(id) FROM pages) - 100 AND json_extract(data, '$.kind') = 'place'")
pages = _records("pages", Index("pages_with_other_names", "id", sqlite_where=GIVES_OTHER_NAMES))
messages = _records("messages")
entries = _records(
    "entries",
    Column("position", Integer, nullable=False),
    Column("session", Integer, nullable=False),
    Column("actors", Text, nullable=False),
    Column("words", Text, nullable=False),
    Index("entries_in_order", "position"),
    Index("entries_by_session", "session", "position"),
)

# SQLite uses the index `entries_by_kind` only for a query that spells this just so.
ENTRY_KIND = func.json_extract(entries.c.data, literal_column("'$.result.kind'"))

# Filled from `entries` by triggers, as is the full-text index `entry_words`.
involvements = Table(
    "involvements",
    metadata,
    Column("who", Integer, primary_key=True),
    Column("entry", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("run", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("changes", LargeBinary, nullable=False),
    Index("journal_by_state", "undone"),
    sqlite_autoincrement=True,
)
# Pieces of long records, which the journal's steps share.
journal_pieces = Table(
    "journal_pieces",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("data", LargeBinary, nullable=False),
)
# The marks by which `lineage` tells one version of a file from another.
commits = Table(
    "commits", metadata, Column("id", Integer, primary_key=True), Column("token", Integer, nullable=False)
)
pictures = Table(
    "pictures", metadata, Column("hash", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
)
drafts = Table(
    "drafts", metadata, Column("name", Text, primary_key=True), Column("text", Text, nullable=False)
)

# SQLite's own record of the last id that each table has used.
sequence = table("sqlite_sequence", column("name"), column("seq"))
