"""The games that come with the package."""

from gmrules import UserError
from gmrules.dawn_guard.game import DAWN_GUARD
from gmrules.errors import quoted
from gmrules.game import AnyDefinition, AnyGame, Game
from gmrules.game.catalogue import Catalogue
from gmrules.glorantha.game import GLORANTHA

GAMES: dict[str, AnyDefinition] = {game.id: game for game in (DAWN_GUARD, GLORANTHA)}


def definition_of(game_id: str) -> AnyDefinition:
    if game_id not in GAMES:
        raise UserError(f"There is no game called {quoted(game_id)}. The games are {' and '.join(GAMES)}.")
    return GAMES[game_id]


def catalogue_for(game: AnyGame | None) -> tuple[Catalogue, AnyGame]:
    """A game's catalogue, and the game whose it is. One that has none borrows another's, for reference."""
    if game and game.definition.catalogue:
        return game.definition.catalogue, game
    return next((other.catalogue, Game(other)) for other in GAMES.values() if other.catalogue)
