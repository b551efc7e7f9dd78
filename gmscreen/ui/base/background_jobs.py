"""The worker process, and the slow work that it does. No Qt here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gmrules import UserError
from gmrules.dice import Odds, odds
from gmrules.exchange import Declaration
from gmrules.game import AnyFighter
from gmrules.generation import Randomness
from gmrules.simulation import GroupForecast, simulate

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Progress = Callable[[float], None]
# The arguments of `build_game`: far smaller to send than a game with all its content.
GameRecipe = tuple[Any, ...]


def serve(connection: "Connection") -> None:
    """Runs jobs until the window closes the pipe. A job's last argument is its progress callback."""
    told = 0.0

    def progress(share: float) -> None:
        nonlocal told
        if abs(share - told) >= 0.01:
            told = share
            connection.send(("progress", share))

    try:
        connection.send(("ready", None))
        while True:
            job, arguments = connection.recv()
            try:
                connection.send(("done", job(*arguments, progress)))
            except UserError as error:
                connection.send(("refused", str(error)))
            except Exception:
                import traceback

                connection.send(("crashed", traceback.format_exc()))
    except (EOFError, OSError, KeyboardInterrupt):
        return


def _game(recipe: GameRecipe) -> Any:
    from gmscreen.model.game_setup import build_game

    return build_game(*recipe)


def dice_odds(expression: str, _: Progress) -> Odds:
    return odds(expression)


def outlook(
    recipe: GameRecipe, declaration: Declaration, fighters: dict[int, AnyFighter], _: Progress
) -> Any:
    return _game(recipe).outlook(declaration, fighters)


def group_forecast(
    recipe: GameRecipe, order: list[AnyFighter], in_party: list[bool], _: Progress
) -> GroupForecast:
    return simulate(_game(recipe), order, in_party)


def opponent(recipe: GameRecipe, fighter: AnyFighter, wanted: float, seed: int | None, _: Progress) -> Any:
    return _game(recipe).conflict.opponent(fighter, wanted, Randomness(seed))
