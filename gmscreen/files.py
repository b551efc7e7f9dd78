"""Reading and writing whole files, so that a failure never leaves half of one."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gmrules import UserError

_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.ENOTDIR: "part of that path is not a folder",
    errno.EISDIR: "it is a folder",
    errno.EACCES: "you don't have permission",
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EEXIST: "it already exists, and is never overwritten",
}


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def partial_path(path: Path, process: int) -> Path:
    return path.with_name(f".{path.name[:100]}.{process}.part")


def is_database(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError:
        return False


@contextmanager
def replacing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` only once it is whole and on disk."""
    partial = None
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if not path.parent.exists():
            raise UserError(f"Can't write {path}: the folder {path.parent} doesn't exist.")
        if path.exists() and not overwrite:
            raise FileExistsError(errno.EEXIST, "")
        if path.exists() and not path.is_file():
            raise UserError(f"Can't write {path}: it is not an ordinary file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        target = path.resolve()
        partial = partial_path(target, os.getpid())
        partial.write_bytes(b"")
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if not overwrite:
            target.touch(exist_ok=False)  # claims the name, in case another writer has come meanwhile
        elif target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise UserError(f"Can't write {path}: {cause_of(error)}.") from None
    finally:
        if partial:
            with suppress(OSError):
                partial.unlink(missing_ok=True)


@contextmanager
def exporting(path: Path) -> Iterator[Path]:
    """Like `replacing`, but a slip of the file name can't cost a campaign."""
    if os.path.isfile(path) and is_database(path):
        raise UserError(f"Can't write {path}: it is a campaign or another database. Choose another name.")
    with replacing(path) as partial:
        yield partial


def write_export(path: Path, data: bytes) -> None:
    with exporting(path) as partial:
        partial.write_bytes(data)


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    too_big = UserError(f"{path.name} is larger than {limit // 1_000_000} MB, the most for {what}.")
    try:
        if path.stat().st_size > limit:
            raise too_big
        with path.open("rb") as file:
            # A pipe or device has no size, so the limit must hold for the reading too.
            data = file.read() if path.is_file() else file.read(limit + 1)
    except OSError as error:
        raise UserError(f"Can't read {path}: {cause_of(error)}.") from None
    if len(data) > limit:
        raise too_big
    return data
