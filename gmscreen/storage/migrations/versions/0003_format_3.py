"""Format 3. Its records only gain fields, and `migration` folds the log's search words again."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute(
        "CREATE INDEX pages_with_other_names ON pages (id) "
        "WHERE json_extract(data, '$.character') AND json_extract(data, '$.aliases') IS NOT NULL"
    )
