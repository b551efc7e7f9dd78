"""Reading and writing whole files, so that a failure never leaves half of one."""

import errno
import os
import re
import shutil
import time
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


# What a killed export or backup leaves. The number is the process's.
_LEFT_OVER = re.compile(
    r"\..+\.(?:gmscreen|pdf|md|markdown|txt|eml|csv|tsv|json|toml)\.(\d+)\.part(?:-journal)?"
)
_SURELY_ABANDONED_SECONDS = 3_600
_LONGEST_NAME_BYTES = 180


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def safe_file_name(title: str) -> str:
    """Return a title as a file name that Windows, macOS, Obsidian and mail programs all accept."""
    name = " ".join(re.sub(r'=\?|[\x00-\x1f<>:"/\\|?*^#\[\]]', " ", title).split())
    name = name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ") or "Untitled"
    # Windows keeps these for devices, whatever follows the first dot.
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)


def partial_path(path: Path, process: int) -> Path:
    return path.with_name(f".{path.stem[:90]}{path.suffix[:10].lower()}.{process}.part")


def _is_running(process: int) -> bool:
    if os.name != "posix":  # where a signal of 0 would kill it
        return True
    try:
        os.kill(process, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True


def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob(".*.part*"):
            if found := _LEFT_OVER.fullmatch(path.name):
                is_old = time.time() - path.stat().st_mtime > _SURELY_ABANDONED_SECONDS
                if is_old or not _is_running(int(found[1])):
                    path.unlink()


def _set_aside_journals(target: Path) -> None:
    """Rename stale journals, which SQLite would replay into a new file but a moved database may need."""
    for ending in ("-journal", "-wal"):
        stale = target.with_name(target.name + ending)
        if stale.exists():
            stale.replace(stale.with_name(f"{stale.name}.{int(time.time())}.old"))


def _sync_folder(folder: Path) -> None:
    """Sync a folder so that a rename in it lasts. Windows and some network disks can't, so ignore errors."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def replacing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only once it is whole and on disk."""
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
        _sweep(target.parent)
        partial = partial_path(target, os.getpid())
        partial.write_bytes(b"")
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if not overwrite:
            if not target.exists():
                _set_aside_journals(target)
            target.touch(exist_ok=False)  # claims the name, in case another writer has come meanwhile
        elif target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise UserError(f"Can't write {path}: {cause_of(error)}.") from None
    finally:
        if partial:
            with suppress(OSError):
                partial.unlink(missing_ok=True)


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1_000} KB"
    too_big = UserError(f"{path.name} is larger than {size}, the most for {what}.")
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
