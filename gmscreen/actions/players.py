"""Players are people: a name, perhaps an address, and their characters."""

from typing import Any

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.matching import find, fold
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience, Player
from gmscreen.visibility.gate import Viewer


def ensure(campaign: Campaign, name: str) -> Player:
    """The player of that name, made if need be. Call it inside an action."""
    found = next((player for player in campaign.players if fold(player.name) == fold(name)), None)
    return found or campaign.players.put(Player(campaign.players.next_id(), name.strip()))


def edit(campaign: Campaign, player_id: PlayerId, run: str = "", **changes: Any) -> None:
    with campaign.action("Edit a player", run):
        campaign.players.change(player_id, **changes)


def viewer_named(campaign: Campaign, typed: str) -> Viewer:
    """Reads "gm", "players", or the name of a player or of their character."""
    if fold(typed) == "gm":
        return "gm"
    if fold(typed) in ("players", "everyone"):
        return "players"
    everyone = list(campaign.players)
    if not everyone:
        raise UserError(f"There is no player called {quoted(typed)}: this campaign has no players yet.")
    names = {
        player.id: [player.name, *(c.name for c in campaign.characters_of(player.id))] for player in everyone
    }
    return find(typed, everyone, lambda player: names[player.id], "player").id


def audience_of(viewer: Viewer) -> Audience:
    return GM_ONLY if viewer == "gm" else EVERYONE if viewer == "players" else (viewer,)
