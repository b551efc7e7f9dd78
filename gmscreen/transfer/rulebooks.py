"""Rulebooks as files."""

from pathlib import Path

from gmrules import UserError
from gmrules.games import definition_of
from gmscreen.files import read_at_most
from gmscreen.transfer.text import decode

MAX_BYTES = 400_000


def read_rulebook(path: Path) -> str:
    """Return a rulebook file's text, or raise UserError if it is not a valid rulebook."""
    text = decode(read_at_most(path, MAX_BYTES, "a rulebook"), path.name).replace("\r\n", "\n") or "\n"
    try:
        definition_of("", text)
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from None
    return text
