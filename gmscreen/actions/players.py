"""Players are people: a name, perhaps an address, and their characters."""

import re
from itertools import chain, count

from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.ids import CharacterId
from gmrules.matching import find, fold
from gmrules.text import joined, listed
from gmscreen.model import turn_status
from gmscreen.model.audiences import USUAL, Addressing
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import EVERYONE, Player, most
from gmscreen.visibility.gate import Viewer

# What these words mean wherever a reader is named, so no player may be called by one.
_READERS: dict[str, Viewer] = {"gm": "gm", "players": "players", "everyone": "players"}
_RESERVED = {*_READERS, "present"}
_ONLY_A_PLAYER = "player:"


def _called(campaign: Campaign, name: str) -> Player | None:
    return next((player for player in campaign.known_players() if fold(player.name) == fold(name)), None)


def _allowed(name: str) -> str:
    if fold(name) in _RESERVED:
        raise UserError(
            f"A player can't be called {quoted(name)}, which already says who may read something. "
            f"Try “{name.strip()} (player)”."
        )
    return name


def ensure(campaign: Campaign, name: str) -> Player:
    """Return the player with this name, creating one if need be. Call this inside an action."""
    return _called(campaign, name) or campaign.players.put(
        Player(campaign.players.next_id(), _allowed(name.strip()))
    )


def _free_name(campaign: Campaign, name: str, own: PlayerId | None = None) -> str:
    taken = {fold(player.name) for player in campaign.known_players() if player.id != own} | _RESERVED
    options = chain([name.strip()], (f"{name.strip()[:190]} ({number})" for number in count(2)))
    return next(option for option in options if fold(option) not in taken)


def for_new_character(campaign: Campaign, character: str, player: str = "") -> Player:
    """Return a new character's player: the one named, or else a new player named after the character."""
    if player.strip() and fold(player) != fold(character):
        return ensure(campaign, player)
    return ensure(campaign, _free_name(campaign, character))


def _goes_by(player: Player, name: str) -> bool:
    return bool(re.fullmatch(re.escape(name.strip()) + r"( \(\d+\))?", player.name))


def follow_rename(campaign: Campaign, player: Player, old: str, new: str) -> None:
    """Rename a player who is named after their character, when that character is renamed."""
    if _goes_by(player, old):
        campaign.players.change(player.id, name=_free_name(campaign, new, own=player.id))


def could_be_one(campaign: Campaign, who: CharacterId, name: str) -> Player | None:
    """Return a character's player if `name` may mean either someone else, or them under another name."""
    character = campaign.characters[who]
    old = campaign.players.get(character.player)
    if not (character.sheet.pc and old and name.strip()) or fold(name) == fold(old.name):
        return None
    is_being_named = _goes_by(old, character.name) and not _called(campaign, name)
    return None if is_being_named or campaign.characters_of(old.id)[1:] else old


def assign(campaign: Campaign, who: CharacterId, name: str, is_same_person: bool = False) -> None:
    """Set who plays a character. They get none of its old player's secrets, unless it `is_same_person`.

    A player who so far goes by their character's name just gets this name.
    """
    with campaign.action("Change the player"):
        character = campaign.characters[who]
        if not character.sheet.pc:
            raise UserError(f"{character.name} is not a player character, so has no player.")
        old = campaign.players.get(character.player)
        if old and fold(name) != fold(old.name):
            campaign.characters.change(who, former_players=tuple({*character.former_players, *old.ids}))
        if old and len(campaign.characters_of(old.id)) > 1:
            if fold(name) != fold(old.name):
                campaign.characters.change(who, player=for_new_character(campaign, character.name, name).id)
            return
        name = name.strip() or _free_name(campaign, character.name, own=character.player)
        is_handed_over = could_be_one(campaign, who, name) and not is_same_person
        namesake = _called(campaign, name)
        if old is None or is_handed_over:
            new = ensure(campaign, name)
            campaign.characters.change(who, player=new.id)
            if old:
                _take_place_in_scenes(campaign, old, new)
        elif namesake is None or namesake == old:
            campaign.players.change(old.id, name=_allowed(name))
        else:
            _merge(campaign, old, namesake)


def _take_place_in_scenes(campaign: Campaign, old: Player, new: Player) -> None:
    """Remove player `old` from their scene. `new` takes the place if in no scene, or if `old` was alone."""
    settings = campaign.settings
    placed = {*(settings.present or ()), *(who for scene in settings.elsewhere for who in scene.present)}

    def mended(group: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        if old.id not in group:
            return group
        left = {*group} - {old.id}
        return tuple(sorted(left if left and new.id in placed else {*left, new.id}))

    if settings.present is not None:
        present = mended(settings.present)
        scenes = (
            replace(scene, present=tuple(who for who in mended(scene.present) if who not in present))
            for scene in settings.elsewhere
        )
        campaign.change_settings(present=present, elsewhere=tuple(one for one in scenes if one.present))


def _merge(campaign: Campaign, old: Player, into: Player) -> None:
    """Merge player `old` into `into`, who gets their messages, knowledge, orders and characters."""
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
            campaign.set_knowledge(character.id, knows, (into.id,))
    turn = turn_status.current(campaign)
    if old.id in turn.orders:
        orders = joined("\n\n", turn.orders.get(into.id, ""), turn.orders[old.id])
        campaign.turns.put(replace(turn, orders={**turn.orders, into.id: orders}))


def edit(campaign: Campaign, player_id: PlayerId, run: str = "", **changes: str) -> None:
    with campaign.action("Edit a player", run):
        _allowed(changes.get("name", ""))
        campaign.players.change(player_id, **changes)


def set_own_dice(campaign: Campaign, who: CharacterId, rolls_own: bool) -> None:
    """Set whether exchanges wait for the dice of a character's player."""
    with campaign.action("Change who rolls"):
        character = campaign.characters[who]
        if not (character.sheet.pc and character.player):
            raise UserError(f"{character.name} is not a player character, so has no player to roll.")
        campaign.players.change(character.player, rolls_own=rolls_own)


def named(campaign: Campaign, typed: str) -> Player:
    """Find a player by name, or by their character's name or id. "player:Ann" matches only players' names."""
    everyone = campaign.known_players()
    if not everyone:
        raise UserError(f"There is no player called {quoted(typed)}: this campaign has no players yet.")
    if fold(typed).startswith(_ONLY_A_PLAYER):
        return find(fold(typed).removeprefix(_ONLY_A_PLAYER), everyone, lambda one: [one.name], "player")
    if len(exact := [player for player in everyone if fold(player.name) == fold(typed)]) == 1:
        _refuse_if_also_a_character(campaign, exact[0])
        return exact[0]

    def names(player: Player) -> list[str]:
        own = campaign.characters_of(player.id)
        return [
            player.name,
            *(character.name for character in own),
            *(f"#{character.id}" for character in own),
        ]

    return find(typed, everyone, names, "player")


def _refuse_if_also_a_character(campaign: Campaign, player: Player) -> None:
    """Raise UserError if a player's name is also that of a character whose player goes by another name."""
    others = [
        f"{theirs.name}'s character (#{character.id})"
        for character in campaign.party()
        if fold(character.name) == fold(player.name)
        and (theirs := campaign.players.get(character.player))
        and not _goes_by(theirs, player.name)
    ]
    if others:
        raise UserError(
            f"{quoted(player.name)} is both a player and {listed(others)}. "
            f"Say “{_ONLY_A_PLAYER}{player.name}” for the player, or name the character's own player."
        )


def viewer_named(campaign: Campaign, typed: str) -> Viewer:
    """Return the viewer meant by "gm", "players", or the name of a player or of their character."""
    return _READERS.get(fold(typed)) or named(campaign, typed).id


def audience_named(campaign: Campaign, *typed: str | None) -> Addressing:
    """Return the audience that these names make up, or `USUAL` if no name is given."""
    viewers = [viewer_named(campaign, name) for name in typed if name is not None]
    if not viewers:
        return USUAL
    if "players" in viewers:
        return EVERYONE
    return tuple(sorted({viewer for viewer in viewers if isinstance(viewer, int)}))
