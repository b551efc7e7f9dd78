"""Work on a whole campaign, which may take many seconds. Each is run by a worker, so no Qt here."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from gmscreen.model.book_records import Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.opening import open_campaign

R = TypeVar("R")


class ImportedBook(NamedTuple):
    first_page: Target | None
    pages: int
    warnings: list[str]


def with_campaign(path: Path, work: Callable[[Campaign, Path], R], other: Path) -> R:
    """Open a campaign and call `work` with it and `other`, the file or folder to read or write."""
    with open_campaign(path) as campaign:
        return work(campaign, other)


def import_book(campaign: Campaign, folder: Path) -> ImportedBook:
    from gmscreen.transfer.vault.vault_import import import_folder

    added, warnings = import_folder(campaign, folder)
    return ImportedBook(added[0].target if added else None, len(added), warnings)
