"""Format 1."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, Text

revision = "0001"
down_revision = None

_PLAIN = (
    "settings",
    "characters",
    "templates",
    "players",
    "encounters",
    "handouts",
    "random_tables",
    "saved_rolls",
    "house_content",
    "turns",
    "reports",
)
_INDEX_NEW = """
    INSERT INTO entry_words (rowid, words) VALUES (new.id, new.words);
    INSERT INTO involvements SELECT DISTINCT value, new.id FROM json_each(new.actors);
"""
_FORGET_OLD = """
    INSERT INTO entry_words (entry_words, rowid, words) VALUES ('delete', old.id, old.words);
    DELETE FROM involvements WHERE entry = old.id AND who IN (SELECT value FROM json_each(old.actors));
"""


def _create_records(name: str, *more: Column[int] | Column[str]) -> None:
    columns = Column("id", Integer, primary_key=True), Column("data", Text, nullable=False)
    op.create_table(name, *columns, *more, sqlite_autoincrement=True)


def upgrade() -> None:
    for name in _PLAIN:
        _create_records(name)
    _create_records(
        "entries",
        Column("position", Integer, nullable=False),
        Column("session", Integer, nullable=False),
        Column("actors", Text, nullable=False),
        Column("words", Text, nullable=False),
    )
    op.create_index("entries_in_order", "entries", ["position"])
    op.create_index("entries_by_session", "entries", ["session", "position"])
    op.create_table(
        "involvements",
        Column("who", Integer, primary_key=True),
        Column("entry", Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute(
        "CREATE VIRTUAL TABLE entry_words USING fts5(words, content='entries', content_rowid='id',"
        " tokenize='unicode61 remove_diacritics 2', prefix='1 2')"
    )
    op.execute(f"CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN {_INDEX_NEW} END")
    op.execute(f"CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN {_FORGET_OLD} END")
    op.execute(
        "CREATE TRIGGER entry_changed AFTER UPDATE ON entries WHEN old.words != new.words"
        f" OR old.actors != new.actors BEGIN {_FORGET_OLD} {_INDEX_NEW} END"
    )
    op.create_table(
        "journal",
        Column("id", Integer, primary_key=True),
        Column("label", Text, nullable=False),
        Column("run", Text, nullable=False),
        Column("undone", Boolean, nullable=False),
        Column("changes", LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("journal_by_state", "journal", ["undone"])
    op.create_table(
        "pictures", Column("hash", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
    )
    op.create_table("drafts", Column("name", Text, primary_key=True), Column("text", Text, nullable=False))
