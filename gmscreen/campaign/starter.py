"""Putting a game together from the rules' own content, the starter set and the campaign's house content."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from gmrules.content import Content, Item, read_items
from gmrules.game import AnyGame
from gmrules.games import game_type
from gmscreen.campaign.records import HouseItem
from gmscreen.paths import resource


@cache
def starter_items(game_id: str) -> tuple[Item, ...]:
    game = game_type(game_id)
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
    game = game_type(game_id)
    items = {(item.key, item.id): item for item in starter_items(game_id)}
    for house in house_content:
        if house.item is None:
            items.pop((house.kind, house.item_id), None)
        else:
            [items[house.kind, house.item_id]] = read_items({house.kind: [house.item]}, game.content_kinds)
    return game(Content(items.values()), house_rules, unsuitable)
