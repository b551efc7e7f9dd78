"""The games that there are."""

from gmrules.dawn_guard import DawnGuard
from gmrules.errors import UserError, quoted
from gmrules.game import AnyGame
from gmrules.glorantha import Glorantha

GAMES: dict[str, type[AnyGame]] = {DawnGuard.id: DawnGuard, Glorantha.id: Glorantha}


def game_type(game_id: str) -> type[AnyGame]:
    if game_id not in GAMES:
        raise UserError(f"There is no game called {quoted(game_id)}. The games are {' and '.join(GAMES)}.")
    return GAMES[game_id]
