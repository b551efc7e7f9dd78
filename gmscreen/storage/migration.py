"""Bringing a file up to today's format. Importing Alembic is slow, so this loads only when it is needed."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from gmscreen.storage import schema
from gmscreen.storage.database import Database

SCRIPTS = Path(__file__).parent / "migrations"


def upgrade(database: Database) -> None:
    """All in one transaction, so a failed upgrade leaves the file as it was."""
    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    with database.transaction():
        command.upgrade(config, "head")
        database.sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        database.sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
