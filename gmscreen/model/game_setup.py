"""Putting a game together from the rules' own content, the starter set and the campaign's house content."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from gmrules.content import Content, Item, read_items
from gmrules.game import AnyGame, Game
from gmrules.games import definition_of
from gmscreen.model.records import HouseItem
from gmscreen.paths import resource


@cache
def starter_items(game_id: str) -> tuple[Item, ...]:
    game = definition_of(game_id)
    items = game.own_content()
    for path in sorted(resource("starter", game_id).glob("*.toml")):
        items += read_items(tomllib.loads(path.read_text(encoding="utf-8")), game.content_kinds)
    return tuple(items)


def build_game(
    game_id: str,
    house_rules: Mapping[str, str] | None = None,
    unsuitable: Collection[str] = (),
    house_content: Iterable[HouseItem] = (),
) -> AnyGame:
    game = definition_of(game_id)
    changes = {
        (own.kind, own.item_id): read_items({own.kind: [own.item]}, game.content_kinds)[0]
        if own.item
        else None
        for own in house_content
    }

    def items() -> Iterator[Item]:
        """Not run until something is looked up, since a plain roll needs no content."""
        starter: dict[tuple[str, str], Item | None] = {(i.key, i.id): i for i in starter_items(game_id)}
        yield from filter(None, (starter | changes).values())

    return Game(game, Content(items()), house_rules, unsuitable)
