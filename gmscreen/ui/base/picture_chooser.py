"""Asking for a picture and storing it. A large one takes seconds, so it is read in the worker."""

from collections.abc import Callable
from functools import partial

from gmscreen.storage import pictures
from gmscreen.ui.base import file_chooser
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.worker import Worker


def choose_picture(panel: Panel, title: str, use: Callable[[str], object]) -> None:
    """Ask for a picture, store it in the background, and then call `use` with its key."""
    path = file_chooser.file_to_open(panel, title, file_chooser.PICTURES)
    if path is None:
        return

    def keep(data: bytes) -> None:
        panel.run(lambda: use(panel.campaign.pictures.keep(data)))

    panel.notice.say(f"Reading {path.name}…", fault=False)
    Worker(panel).submit(partial(pictures.read_cleaned, path), done=keep, refused=panel.notice.say)
