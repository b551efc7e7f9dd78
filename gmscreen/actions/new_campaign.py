"""Starting a campaign file."""

from pathlib import Path

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.games import GAMES, definition_of
from gmscreen.model.ids import EncounterId
from gmscreen.model.opening import building
from gmscreen.model.records import Encounter, Settings
from gmscreen.paths import resource

# The rulebooks that come with the app and have an example, by id; and two to start from.
SHIPPED = {"salt-and-iron": "Salt and Iron", "last-orders": "Last Orders", "cold-orbit": "Cold Orbit"}
OWN_GAME, RULES_FREE = "my-game", "rules-free"


def create(path: Path, game_id: str, example: bool = False, rulebook: str = "") -> None:
    """Create a campaign file, never overwriting one. A `rulebook`'s text, if given, defines the game."""
    if example and (rulebook or game_id in (OWN_GAME, RULES_FREE)):
        raise UserError("That game has no example.")
    if game_id in (*SHIPPED, OWN_GAME, RULES_FREE) and not rulebook:
        rulebook = resource("rulebooks", f"{game_id}.toml").read_text(encoding="utf-8")
    game_id = definition_of(game_id, rulebook).id
    if rulebook and game_id in GAMES:
        raise UserError(f"The id {quoted(game_id)} is a built-in game's. Give the rulebook another.")
    with building(path, game_id) as campaign:
        title = path.stem.encode(errors="replace").decode()[:200]
        campaign.all_settings.put(Settings(1, game_id, title, rulebook=rulebook))
        campaign.encounters.put(Encounter(EncounterId(1), "At the table", shown=True))
        if example:
            from gmscreen.actions.example import play_example

            play_example(campaign)
