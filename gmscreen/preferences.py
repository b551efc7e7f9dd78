"""Choices that belong to the person rather than to a campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from gmrules import UserError
from gmscreen.files import replacing
from gmscreen.paths import home

_RECENT = 10


class Preferences(msgspec.Struct):
    recent: list[str] = []
    theme: str = "system"
    zoom: int = 100
    paper: str = ""
    fallback_font: str = ""
    portraits: str = ""  # a folder of them
    follow_turn: bool = False
    tray_pinned: bool = False
    geometry: bytes = b""
    layouts: dict[str, bytes] = {}


def load() -> Preferences:
    try:
        return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=Preferences)
    except (OSError, ValueError):
        return Preferences()


def update(**changes: Any) -> None:
    """Save changed preferences, ignoring any failure, which is no reason to interrupt a game."""
    with suppress(UserError, OSError, UnicodeError):
        home().mkdir(parents=True, exist_ok=True)
        with replacing(home() / "preferences.json") as partial:
            partial.write_bytes(msgspec.json.encode(msgspec.structs.replace(load(), **changes)))


def remember_campaign(path: Path) -> None:
    recent = load().recent
    if recent[:1] != [str(path)]:
        update(recent=list(dict.fromkeys((str(path), *recent)))[:_RECENT])
