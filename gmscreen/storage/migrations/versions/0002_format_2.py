"""Format 2. Its records are brought up by `upgrader`."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """The tables are those of format 1."""
