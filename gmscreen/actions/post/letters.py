"""Editing a player's letter. The log stays as it is."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.model import entry_kinds, turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Letter, Rewrite
from gmscreen.visibility import reports
from gmscreen.visibility.disguises import Disguises
from gmscreen.visibility.letter_passages import Event, LetterPassage, needs_a_look, shelved, unshelved


def _save(campaign: Campaign, player: PlayerId, **changes: object) -> None:
    turn = turn_status.current(campaign)
    if reports.sent_report(campaign, player, turn.number):
        raise UserError(f"{campaign.players[player].name}'s letter has been sent, and can't be changed.")
    letter = replace(turn.letters.get(player, Letter()), **changes)
    campaign.turns.put(replace(turn, letters={**turn.letters, player: letter}))


def _rewrites(campaign: Campaign, player: PlayerId) -> tuple[Rewrite, ...]:
    return turn_status.current(campaign).letters.get(player, Letter()).rewrites


def _new_key(campaign: Campaign) -> int:
    """Return a passage key that no letter of this turn uses, so that the passage can be shared."""
    letters = turn_status.current(campaign).letters.values()
    return min((0, *(one.key for letter in letters for one in letter.rewrites))) - 1


def _remove(campaign: Campaign, player: PlayerId, gone: Collection[Rewrite | None]) -> None:
    _save(campaign, player, rewrites=tuple(one for one in _rewrites(campaign, player) if one not in gone))


def put(campaign: Campaign, player: PlayerId, new: Rewrite) -> None:
    """Store a rewrite in a letter, setting aside prose that it overlaps. Other left-out events stay out."""
    others = []
    for one in _rewrites(campaign, player):
        rest = tuple(position for position in one.covers if position not in new.covers)
        if one.key != new.key and rest == one.covers:
            others.append(one)
        elif one.text.strip():
            others += [] if (one.text, one.covers) == (new.text, new.covers) else [shelved(one)]
        elif rest:
            others.append(Rewrite(rest[0], covers=rest))
    _save(campaign, player, rewrites=(*others, new))


def _written(
    campaign: Campaign, prose: Rewrite, events: Iterable[Event], anchors: Iterable[Event] = ()
) -> Rewrite:
    """Return `prose` as a rewrite that covers the current versions of these events."""
    covered = sorted(events, key=lambda event: event.position)
    return replace(
        prose,
        covers=tuple(event.position for event in covered),
        written_for=tuple(dict.fromkeys(event.line.id for event in (*covered, *anchors))),
        mentions=Disguises(campaign).mentions(prose.text, prose.mentions),
    )


def set_frame(campaign: Campaign, player: PlayerId, run: str = "", **parts: str) -> None:
    """Set a letter's `greeting` or `close`."""
    with campaign.action("Edit a letter", run):
        _save(campaign, player, **parts)


def rewrite(campaign: Campaign, player: PlayerId, keys: Collection[int], text: str) -> int:
    with campaign.action("Edit a letter"):
        chosen = [one for one in reports.passages(campaign, player) if one.key in keys]
        return write_over(campaign, player, chosen, text)


def write_over(
    campaign: Campaign, player: PlayerId, chosen: Sequence[LetterPassage], text: str, run: str = ""
) -> int:
    """Put prose in place of these passages, or with no text leave them out. Returns the new passage's key."""
    if not chosen or any(one.is_set_aside for one in chosen):
        raise UserError("Select a passage of the letter first.")
    with campaign.action("Edit a letter", run):
        key = next((one.key for one in chosen if one.events), chosen[0].key)
        remembered = tuple(mention for one in chosen if one.rewrite for mention in one.rewrite.mentions)
        events = [event for one in chosen for event in one.events]
        anchors = [event for one in chosen for event in one.anchors]
        _remove(campaign, player, [one.rewrite for one in chosen])
        put(campaign, player, _written(campaign, Rewrite(key, text, mentions=remembered), events, anchors))
        return key


def leave_out(campaign: Campaign, player: PlayerId, chosen: Iterable[LetterPassage]) -> None:
    """Leave passages out of a letter, keeping any prose for `restore`."""
    with campaign.action("Leave a passage out"):
        for passage in (one for one in chosen if not one.is_set_aside and not one.kept):
            if passage.events or passage.prose.strip():
                put(campaign, player, _written(campaign, Rewrite(passage.key), passage.events))
            else:
                _remove(campaign, player, [passage.rewrite])


def restore(campaign: Campaign, player: PlayerId, chosen: Iterable[LetterPassage]) -> None:
    """Bring left-out passages back as they were, and return rewritten passages to the log's wording."""
    with campaign.action("Restore a passage"):
        for passage in chosen:
            _remove(campaign, player, [passage.rewrite, passage.kept])
            if passage.kept:
                put(campaign, player, unshelved(passage.kept))
            elif passage.is_left_out:
                for event in (one for one in passage.events if one.is_held):
                    put(
                        campaign,
                        player,
                        _written(campaign, Rewrite(event.position, event.line.text), [event]),
                    )


def use_anyway(campaign: Campaign, player: PlayerId, key: int) -> int:
    """Put set-aside prose back, in place of those of its events that remain. Returns its new key."""
    with campaign.action("Use a passage anyway"):
        passages = reports.passages(campaign, player)
        prose = next((one.rewrite for one in passages if one.key == key and one.is_set_aside), None)
        if prose is None:
            raise UserError("Select a passage that is set aside first.")
        events = [event for one in passages for event in one.events if event.position in prose.covers]
        key = events[0].position if events else _new_key(campaign)
        _remove(campaign, player, [prose])
        put(campaign, player, _written(campaign, replace(prose, key=key), events))
        if not events:
            place(
                campaign, player, key, next((one.key for one in passages[::-1] if not one.is_set_aside), None)
            )
        return key


def _keys_in_order(campaign: Campaign, player: PlayerId) -> list[int]:
    return [one.key for one in reports.passages(campaign, player) if not one.is_set_aside]


def place(campaign: Campaign, player: PlayerId, key: int, after: int | None) -> None:
    keys = [one for one in _keys_in_order(campaign, player) if one != key]
    keys.insert(keys.index(after) + 1 if after in keys and after is not None else 0, key)
    _save(campaign, player, order=tuple(keys))


def add(campaign: Campaign, player: PlayerId, after: int | None) -> int:
    with campaign.action("Add a passage"):
        key = _new_key(campaign)
        put(campaign, player, Rewrite(key))
        place(campaign, player, key, after)
        return key


def move(campaign: Campaign, player: PlayerId, key: int, step: int) -> None:
    with campaign.action("Move a passage"):
        keys = _keys_in_order(campaign, player)
        if key in keys and 0 <= (index := keys.index(key) + step) < len(keys):
            keys.remove(key)
            keys.insert(index, key)
            _save(campaign, player, order=tuple(keys))


def fight_around(passages: list[LetterPassage], key: int) -> list[LetterPassage]:
    """Return all the passages of the fight that the passage with this key belongs to."""
    fights: list[list[LetterPassage]] = [[]]
    encounter = None
    for passage in passages:
        lines = [event.line for event in passage.events]
        own = next((line.encounter for line in lines if line.encounter), None)
        if (own and own != encounter) or any(
            line.kind in (entry_kinds.SceneHeading.key, entry_kinds.FightStarted.key) for line in lines
        ):
            fights.append([])
        if own:
            fights[-1].append(passage)
            encounter = None if any(line.kind == entry_kinds.FightEnded.key for line in lines) else own
    fight = next((one for one in fights if key in [passage.key for passage in one]), None)
    if fight is None:
        raise UserError("Select a line of a fight first.")
    return fight


def unsent(campaign: Campaign) -> list[PlayerId]:
    number = turn_status.current(campaign).number
    return [one.id for one in campaign.active_players() if not reports.sent_report(campaign, one.id, number)]


def needing_a_look(campaign: Campaign) -> tuple[PlayerId, ...]:
    """Return the players whose unsent letters have prose that is set aside or out of date."""
    return tuple(who for who in unsent(campaign) if any(map(needs_a_look, reports.passages(campaign, who))))
