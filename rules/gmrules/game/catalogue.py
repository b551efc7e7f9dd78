"""A game's table of kinds of character, such as races."""

from collections.abc import Callable
from typing import NamedTuple

from gmrules.content import Content, Item
from gmrules.generation import Request


class CatalogueRow(NamedTuple):
    item: Item
    numbers: tuple[str, ...]  # one for each of the catalogue's `number_columns`
    sort_keys: tuple[tuple[int, ...], ...]  # the same numbers, to sort by
    text: str
    request: Request  # asks the generator for one of these
    facts: dict[str, object]  # for JSON


class Catalogue(NamedTuple):
    """The table of races or other kinds that the Race table and the `races` command list."""

    kind: type[Item]  # of a new row
    number_columns: tuple[str, ...]
    text_column: str
    rows: Callable[[Content], list[CatalogueRow]]
    # With a title, it lists a game's stock characters and not its races.
    title: str = ""
