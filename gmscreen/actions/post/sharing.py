"""Copying a passage of one letter to the letters of all who were there."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmrules import UserError
from gmrules.hidden_text import for_players
from gmscreen.actions.post import letters
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Rewrite
from gmscreen.visibility import reports
from gmscreen.visibility.letter_passages import Event, LetterPassage


class Shared(NamedTuple):
    given: tuple[PlayerId, ...]
    spared: tuple[PlayerId, ...]  # they were there, but their letters have edits in its way
    untold: tuple[PlayerId, ...] = ()  # they were there, but it may have a number that was kept from them


def _told_of(own: Sequence[LetterPassage], index: int) -> list[Event]:
    """Return the events that a passage may describe. An added one takes those above, or at the top all."""
    above = next((one.events for one in own[index::-1] if one.events), None)
    return [*(above or (event for one in own for event in one.events)), *own[index].anchors]


def _is_in_the_way(theirs: LetterPassage, prose: Rewrite, needed: set[int]) -> bool:
    positions = {event.position for event in theirs.events}
    if theirs.is_set_aside or theirs.awaits_prose:
        return False
    if theirs.key == prose.key or not positions.isdisjoint(prose.covers):
        is_the_same = (theirs.prose, positions) == (prose.text, set(prose.covers))
        return (theirs.is_left_out or bool(theirs.rewrite)) and not is_the_same
    return theirs.is_left_out and not positions.isdisjoint(needed)


def _numbers_in(*texts: str) -> set[str]:
    return {number for text in texts for number in re.findall(r"\d+", text)}


def _may_tell_a_number(prose: Rewrite, events: Sequence[Event], theirs: Sequence[LetterPassage]) -> bool:
    """Return whether prose has a number that a player lacks, of events that they were told with fewer."""
    positions = {event.position for event in events}
    told = _numbers_in(
        *(event.line.text for one in theirs for event in one.events if event.position in positions)
    )
    has_fewer = bool(_numbers_in(*(event.line.text for event in events)) - told)
    return has_fewer and bool(_numbers_in(for_players(prose.text)) - told)


def share(campaign: Campaign, player: PlayerId, key: int, over_edits: bool = False) -> Shared:
    """Copy a passage to every player who saw all the events it covers, masking names for each."""
    with campaign.action("Share a passage"):
        own = [one for one in reports.passages(campaign, player) if not one.is_set_aside]
        index = next((n for n, one in enumerate(own) if one.key == key and one.prose.strip()), None)
        if index is None or (prose := own[index].rewrite) is None:
            raise UserError("Write something in place of that line first.")
        events = _told_of(own, index)
        needed = {event.position for event in events}
        known = {event.position for event in (*own[index].events, *own[index].anchors)}
        anchors = (event.line.id for event in events if event.position not in known)
        prose = replace(prose, written_for=(*prose.written_for, *anchors))
        above = next((one.events[-1].position for one in own[index::-1] if one.events), None)
        given, spared, untold = [], [], []
        for other in (who for who in letters.unsent(campaign) if who != player):
            theirs = reports.passages(campaign, other)
            keys = {event.position: one.key for one in theirs for event in one.events}
            if not needed or not needed <= keys.keys():
                continue
            if _may_tell_a_number(prose, events, theirs):
                untold.append(other)
                continue
            if not over_edits and any(_is_in_the_way(one, prose, needed) for one in theirs):
                spared.append(other)
                continue
            letters.put(campaign, other, prose)
            if not prose.covers:
                letters.place(campaign, other, key, keys[above] if above else None)
            given.append(other)
        if given:
            letters.put(campaign, player, prose)  # the first copy goes by the same events
        return Shared(tuple(given), tuple(spared), tuple(untold))
