"""Writing an export, so that a slip of the file name can't cost a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmrules import UserError
from gmscreen.files import replacing
from gmscreen.storage.database import is_database


@contextmanager
def exporting(path: Path) -> Iterator[Path]:
    if is_database(path):
        raise UserError(f"Can't write {path}: it is a campaign or another database. Choose another name.")
    with replacing(path) as partial:
        yield partial


def write_export(path: Path, data: bytes) -> None:
    with exporting(path) as partial:
        partial.write_bytes(data)
