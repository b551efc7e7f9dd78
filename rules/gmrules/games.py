"""The games that come with the package."""

from gmrules import UserError
from gmrules.character import Sheet
from gmrules.dawn_guard.game import DAWN_GUARD
from gmrules.errors import quoted
from gmrules.game import AnyDefinition, AnyGame, Game
from gmrules.game.catalogue import Catalogue
from gmrules.glorantha.game import GLORANTHA
from gmrules.rulebook.sheet import RulebookSheet

GAMES: dict[str, AnyDefinition] = {game.id: game for game in (DAWN_GUARD, GLORANTHA)}


def definition_of(game_id: str, rulebook: str = "") -> AnyDefinition:
    """Return the game that a rulebook's text defines, or else the built-in game with this id."""
    if rulebook:
        from gmrules.rulebook.game import definition_from

        return definition_from(rulebook)
    if game_id not in GAMES:
        raise UserError(f"There is no game called {quoted(game_id)}. The games are {' and '.join(GAMES)}.")
    return GAMES[game_id]


def sheet_type_of(game_id: str) -> type[Sheet]:
    return GAMES[game_id].sheet_type if game_id in GAMES else RulebookSheet


def catalogue_for(game: AnyGame | None) -> tuple[Catalogue, AnyGame]:
    """Return a game's race catalogue and that game, or Glorantha's for reference if it has no races."""
    if game and game.definition.catalogue and not game.definition.catalogue.title:
        return game.definition.catalogue, game
    assert GLORANTHA.catalogue
    return GLORANTHA.catalogue, Game(GLORANTHA)
