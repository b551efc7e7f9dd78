"""Opening a campaign for one command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmrules import UserError
from gmscreen.actions.shipped_rulebooks import bring_up_to_date
from gmscreen.cli.parsing import warn
from gmscreen.model.campaign import Campaign
from gmscreen.model.opening import open_campaign
from gmscreen.storage import backups
from gmscreen.storage.database import StorageError


@contextmanager
def opened(path: Path) -> Iterator[Campaign]:
    """Open a campaign for one command, and back it up if changed. If damaged, name its latest backup."""
    changes: list[object] = []
    gc.freeze()  # or reading a large campaign would have the collector go through all that is imported
    try:
        with open_campaign(path) as campaign:
            if news := bring_up_to_date(campaign):
                warn([news])
            campaign.listeners.append(changes.append)
            yield campaign
    except StorageError as error:
        raise UserError(backups.with_advice(error, path)) from None
    finally:
        gc.unfreeze()
    if changes:
        try:
            backups.make_if_changed(path, backups.INTERVAL_SECONDS)
        except UserError as error:
            warn([f"The change was saved, but no backup was made. {error}"])
