"""Players are people: a name, perhaps an address, and their characters."""

import re
from itertools import chain, count

from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.ids import CharacterId
from gmrules.matching import find, fold
from gmrules.text import joined
from gmscreen.actions import knowledge
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import EVERYONE, Player, most
from gmscreen.visibility.audiences import USUAL, Addressing
from gmscreen.visibility.gate import Viewer


def _called(campaign: Campaign, name: str) -> Player | None:
    return next((player for player in campaign.known_players() if fold(player.name) == fold(name)), None)


def ensure(campaign: Campaign, name: str) -> Player:
    """The player of that name, made if need be. Call it inside an action."""
    return _called(campaign, name) or campaign.players.put(Player(campaign.players.next_id(), name.strip()))


def _free_name(campaign: Campaign, name: str, own: PlayerId | None = None) -> str:
    taken = {fold(player.name) for player in campaign.known_players() if player.id != own}
    options = chain([name.strip()], (f"{name.strip()[:190]} ({number})" for number in count(2)))
    return next(option for option in options if fold(option) not in taken)


def for_new_character(campaign: Campaign, character: str, player: str = "") -> Player:
    """A character whose player isn't named gets one of its own name, and never shares a namesake's."""
    if player.strip() and fold(player) != fold(character):
        return ensure(campaign, player)
    return ensure(campaign, _free_name(campaign, character))


def follow_rename(campaign: Campaign, player: Player, old: str, new: str) -> None:
    """A player who goes by their character's name goes on doing so."""
    if re.fullmatch(re.escape(old.strip()) + r"( \(\d+\))?", player.name):
        campaign.players.change(player.id, name=_free_name(campaign, new, own=player.id))


def assign(campaign: Campaign, who: CharacterId, name: str) -> None:
    """Say who plays a character. If its player has no other, they are the same person by another name."""
    with campaign.action("Change the player"):
        character = campaign.characters[who]
        if not character.sheet.pc:
            raise UserError(f"{character.name} is not a player character, so has no player.")
        old = campaign.players.get(character.player)
        if old and len(campaign.characters_of(old.id)) > 1:
            if fold(name) != fold(old.name):
                campaign.characters.change(who, player=for_new_character(campaign, character.name, name).id)
            return
        name = name.strip() or _free_name(campaign, character.name, own=character.player)
        namesake = _called(campaign, name)
        if old is None:
            campaign.characters.change(who, player=ensure(campaign, name).id)
        elif namesake is None or namesake == old:
            campaign.players.change(old.id, name=name)
        else:
            _merge(campaign, old, namesake)


def _merge(campaign: Campaign, old: Player, into: Player) -> None:
    """All that was told to `old`, or known or ordered by them, becomes `into`'s."""
    campaign.players.change(
        into.id,
        address=into.address or old.address,
        standing_orders=joined("\n", into.standing_orders, old.standing_orders),
        merged=(*into.merged, *old.ids),
    )
    for character in campaign.characters:
        if character.player == old.id:
            campaign.characters.change(character.id, player=into.id)
        if character.known_by:
            knows = most(character.known_to(old.id), character.known_to(into.id))
            knowledge.change(campaign, character.id, knows, (into.id,))
    turn = turn_status.current(campaign)
    if old.id in turn.orders:
        orders = joined("\n\n", turn.orders.get(into.id, ""), turn.orders[old.id])
        campaign.turns.put(replace(turn, orders={**turn.orders, into.id: orders}))


def edit(campaign: Campaign, player_id: PlayerId, run: str = "", **changes: str) -> None:
    with campaign.action("Edit a player", run):
        campaign.players.change(player_id, **changes)


def named(campaign: Campaign, typed: str) -> Player:
    """By their own name, or their character's name or id."""
    everyone = campaign.known_players()
    if not everyone:
        raise UserError(f"There is no player called {quoted(typed)}: this campaign has no players yet.")
    if len(exact := [player for player in everyone if fold(player.name) == fold(typed)]) == 1:
        return exact[0]

    def names(player: Player) -> list[str]:
        own = campaign.characters_of(player.id)
        return [
            player.name,
            *(character.name for character in own),
            *(f"#{character.id}" for character in own),
        ]

    return find(typed, everyone, names, "player")


def viewer_named(campaign: Campaign, typed: str) -> Viewer:
    """Reads "gm", "players", or the name of a player or of their character."""
    if fold(typed) == "gm":
        return "gm"
    if fold(typed) in ("players", "everyone"):
        return "players"
    return named(campaign, typed).id


def audience_named(campaign: Campaign, *typed: str | None) -> Addressing:
    """All those whom these names mean. With no name, it is left to the usual rule."""
    viewers = [viewer_named(campaign, name) for name in typed if name is not None]
    if not viewers:
        return USUAL
    if "players" in viewers:
        return EVERYONE
    return tuple(sorted({viewer for viewer in viewers if isinstance(viewer, int)}))
