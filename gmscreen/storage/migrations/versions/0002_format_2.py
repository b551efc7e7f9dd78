"""Format 2. Its records are brought up by `upgrader`."""

from alembic import op
from sqlalchemy import Column, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("pages", "messages"):
        op.create_table(
            name,
            Column("id", Integer, primary_key=True),
            Column("data", Text, nullable=False),
            sqlite_autoincrement=True,
        )
    op.execute("CREATE INDEX entries_by_kind ON entries (json_extract(data, '$.result.kind'), position)")
    op.create_table(
        "commits", Column("id", Integer, primary_key=True), Column("token", Integer, nullable=False)
    )
    op.create_table(
        "journal_pieces",
        Column("id", Integer, primary_key=True),
        Column("hash", LargeBinary, nullable=False, unique=True),
        Column("data", LargeBinary, nullable=False),
    )
