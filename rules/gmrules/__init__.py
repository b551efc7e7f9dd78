"""The rules of Dawn Guard, Glorantha by email and any rulebook, and dice. docs/api.md says what is public."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gmrules.errors import UserError

if TYPE_CHECKING:
    from gmrules.game import AnyGame

__all__ = ["UserError", "load_rulebook"]


def load_rulebook(source: str | PathLike[str]) -> "AnyGame":
    """Load a game from a rulebook's path, or from its text, which is any string with more than one line."""
    from gmrules.game import Game
    from gmrules.rulebook.game import definition_from
    from gmrules.rulebook.reader import MAX_LENGTH

    if not (isinstance(source, str) and "\n" in source):
        try:
            with Path(source).open(encoding="utf-8-sig") as file:
                source = file.read(MAX_LENGTH + 1)
        except (OSError, ValueError) as error:
            raise UserError(f"Can't read {source}: {error}.") from None
    return Game(definition_from(source))
