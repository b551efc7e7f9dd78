"""Editing a player's letter. The log stays as it is."""

from collections.abc import Collection

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import EntryKind, Letter, Rewrite
from gmscreen.visibility import reports
from gmscreen.visibility.disguises import Disguises
from gmscreen.visibility.letter_passages import LetterPassage


def _save(campaign: Campaign, player: PlayerId, **changes: object) -> None:
    turn = turn_status.current(campaign)
    if reports.sent_report(campaign, player, turn.number):
        raise UserError(f"{campaign.players[player].name}'s letter has been sent, and can't be changed.")
    letter = replace(turn.letters.get(player, Letter()), **changes)
    campaign.turns.put(replace(turn, letters={**turn.letters, player: letter}))


def _rewrites(campaign: Campaign, player: PlayerId) -> tuple[Rewrite, ...]:
    return turn_status.current(campaign).letters.get(player, Letter()).rewrites


def _put(campaign: Campaign, player: PlayerId, new: Rewrite) -> None:
    others = [
        one
        for one in _rewrites(campaign, player)
        if one.key != new.key and not set(one.covers) & set(new.covers)
    ]
    _save(campaign, player, rewrites=(*others, new))


def set_frame(campaign: Campaign, player: PlayerId, run: str = "", **parts: str) -> None:
    """Its `greeting` or its `close`."""
    with campaign.action("Edit a letter", run):
        _save(campaign, player, **parts)


def rewrite(campaign: Campaign, player: PlayerId, keys: Collection[int], text: str, run: str = "") -> int:
    """Put prose in place of these passages, or with no text leave them out. Returns the new passage's key."""
    with campaign.action("Edit a letter", run):
        chosen = [one for one in reports.passages(campaign, player) if one.key in keys]
        if not chosen:
            raise UserError("Select a passage of the letter first.")
        events = sorted((event for one in chosen for event in one.events), key=lambda event: event.position)
        remembered = tuple(mention for one in chosen if one.rewrite for mention in one.rewrite.mentions)
        new = Rewrite(
            key=next((one.key for one in chosen if one.events), chosen[0].key),
            text=text,
            covers=tuple(event.position for event in events),
            written_for=tuple(event.line.id for event in events),
            mentions=Disguises(campaign).mentions(text, remembered),
        )
        restore(campaign, player, keys)
        _put(campaign, player, new)
        return new.key


def restore(campaign: Campaign, player: PlayerId, keys: Collection[int]) -> None:
    """Back to the log's own words. A passage that was only the GM's goes."""
    with campaign.action("Restore a passage"):
        _save(
            campaign,
            player,
            rewrites=tuple(one for one in _rewrites(campaign, player) if one.key not in keys),
        )


def _place(campaign: Campaign, player: PlayerId, key: int, after: int | None) -> None:
    keys = [one.key for one in reports.passages(campaign, player) if one.key != key]
    keys.insert(keys.index(after) + 1 if after in keys and after is not None else 0, key)
    _save(campaign, player, order=tuple(keys))


def add(campaign: Campaign, player: PlayerId, after: int | None) -> int:
    with campaign.action("Add a passage"):
        letters = turn_status.current(campaign).letters.values()
        key = min((0, *(one.key for letter in letters for one in letter.rewrites))) - 1
        _put(campaign, player, Rewrite(key))
        _place(campaign, player, key, after)
        return key


def move(campaign: Campaign, player: PlayerId, key: int, step: int) -> None:
    with campaign.action("Move a passage"):
        keys = [one.key for one in reports.passages(campaign, player)]
        if key in keys and 0 <= (place := keys.index(key) + step) < len(keys):
            keys.remove(key)
            keys.insert(place, key)
            _save(campaign, player, order=tuple(keys))


def fight_around(passages: list[LetterPassage], key: int) -> list[LetterPassage]:
    """The passages of the one fight that this is part of."""
    fights: list[list[LetterPassage]] = [[]]
    encounter = None
    for passage in passages:
        lines = [event.line for event in passage.events]
        own = next((line.encounter for line in lines if line.encounter), None)
        if (own and own != encounter) or any(
            line.kind in (EntryKind.SCENE, EntryKind.FIGHT_START) for line in lines
        ):
            fights.append([])
        if own:
            fights[-1].append(passage)
            encounter = None if any(line.kind == EntryKind.FIGHT_END for line in lines) else own
    fight = next((one for one in fights if key in [passage.key for passage in one]), None)
    if fight is None:
        raise UserError("Select a line of a fight first.")
    return fight


def sharers(campaign: Campaign, player: PlayerId, key: int) -> dict[PlayerId, int | None]:
    """The others who were told all that this passage stands for, each with the passage that it would follow.

    One that stands for no event goes by the event above it; or, at the very top, by the first.
    """
    own = reports.passages(campaign, player)
    place = next((n for n, one in enumerate(own) if one.key == key), None)
    if place is None:
        return {}
    anchor = next((one for one in (*own[place::-1], *own[place:]) if one.events), None)
    needed = {event.position for event in anchor.events} if anchor else set()
    found = {}
    for other in campaign.active_players():
        if other.id != player and not reports.sent_report(
            campaign, other.id, turn_status.current(campaign).number
        ):
            theirs = {
                event.position: one.key
                for one in reports.passages(campaign, other.id)
                for event in one.events
            }
            if needed and needed <= theirs.keys():
                found[other.id] = theirs[max(needed)] if any(one.events for one in own[:place]) else None
    return found


def share(campaign: Campaign, player: PlayerId, key: int) -> list[PlayerId]:
    """Put this passage in the letter of everyone who was there. Each gets it masked for them."""
    with campaign.action("Share a passage"):
        prose = next((one for one in _rewrites(campaign, player) if one.key == key), None)
        if prose is None:
            raise UserError("Write something in place of that line first.")
        others = sharers(campaign, player, key)
        for other, after in others.items():
            _put(campaign, other, prose)
            if not prose.covers:
                _place(campaign, other, key, after)
        return list(others)
