"""Putting a game together from the rules' own content, the starter set and the campaign's house content."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from gmrules.content import Content, Item, read_items
from gmrules.game import AnyGame, Game
from gmrules.games import definition_of
from gmscreen.model.records import HouseItem
from gmscreen.paths import resource


@lru_cache(maxsize=8)
def starter_items(game_id: str, rulebook: str = "") -> tuple[Item, ...]:
    """Return a game's own content and its starter set. A rulebook gets only the kinds that it lacks."""
    game = definition_of(game_id, rulebook)
    own = game.own_content()
    starter: list[Item] = []
    for path in sorted(resource("starter", "rulebook" if rulebook else game_id).glob("*.toml")):
        starter += read_items(tomllib.loads(path.read_text(encoding="utf-8")), game.content_kinds)
    covered = {item.key for item in own} if rulebook else set()
    return (*own, *(item for item in starter if item.key not in covered))


def build_game(
    game_id: str,
    house_rules: Mapping[str, str] | None = None,
    unsuitable: Collection[str] = (),
    house_content: Iterable[HouseItem] = (),
    rulebook: str = "",
) -> AnyGame:
    game = definition_of(game_id, rulebook)
    changes = {
        (own.kind, own.item_id): read_items({own.kind: [own.item]}, game.content_kinds)[0]
        if own.item
        else None
        for own in house_content
    }

    def items() -> Iterator[Item]:
        """Yield the content lazily, since a plain roll needs none."""
        starter: dict[tuple[str, str], Item | None] = {
            (i.key, i.id): i for i in starter_items(game_id, rulebook)
        }
        yield from filter(None, (starter | changes).values())

    return Game(game, Content(items()), house_rules, unsuitable)
