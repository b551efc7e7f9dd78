"""Format 4. Only its records change."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
