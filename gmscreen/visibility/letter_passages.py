"""A player's news, with the GM's edits laid over it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.ids import EntryId
from gmscreen.model.records import Letter, Rewrite
from gmscreen.model.sent_reports import SentLine
from gmscreen.visibility.views import Line

# No entry has this position, so prose that covers it is kept but never sent.
_NOWHERE = 0


class Event(NamedTuple):
    position: int
    line: Line
    forebears: frozenset[EntryId]  # the entries that it corrects
    is_held: bool = False  # one of those was left out or sent as prose, so the log's words wait for the GM
    outdates: tuple[SentLine, ...] = ()  # that prose


class LetterPassage(NamedTuple):
    """One event in the log's words; or a `rewrite`, with the events that it stands for."""

    key: int
    events: tuple[Event, ...]
    rewrite: Rewrite | None = None
    anchors: tuple[Event, ...] = ()  # other events that its prose may tell of
    kept: Rewrite | None = None  # the prose that it had before it was left out
    is_set_aside: bool = False

    @property
    def prose(self) -> str:
        return self.rewrite.text if self.rewrite else ""

    @property
    def is_held(self) -> bool:
        return not self.rewrite and self.events[0].is_held

    @property
    def is_left_out(self) -> bool:
        return not self.prose.strip() if self.rewrite else self.is_held

    @property
    def awaits_prose(self) -> bool:
        return self.is_held and bool(self.events[0].outdates)


def shelved(prose: Rewrite) -> Rewrite:
    return prose if _NOWHERE in prose.covers else replace(prose, covers=(*prose.covers, _NOWHERE))


def unshelved(prose: Rewrite) -> Rewrite:
    return replace(prose, covers=tuple(position for position in prose.covers if position != _NOWHERE))


def _passage(
    rewrite: Rewrite, by_position: Mapping[int, Event], by_entry: Mapping[EntryId, Event]
) -> LetterPassage | None:
    """Return a rewrite as a passage, or None if it may tell of an event that the reader no longer has."""
    events = tuple(by_position[position] for position in rewrite.covers if position in by_position)
    if not rewrite.text.strip():
        if rewrite.covers and not events:
            return None
    elif len(events) < len(rewrite.covers) or not by_entry.keys() >= set(rewrite.written_for):
        return None
    written_for = (by_entry[entry] for entry in rewrite.written_for if entry in by_entry)
    anchors = tuple(event for event in written_for if event.position not in rewrite.covers)
    positions = [event.position for event in events]
    key = positions[0] if positions and rewrite.key not in positions else rewrite.key
    return LetterPassage(key, events, rewrite, anchors)


def arranged(letter: Letter, news: Sequence[Event]) -> list[LetterPassage]:
    """Return a letter's passages in the letter's order, and then any prose that is set aside."""
    by_position = {event.position: event for event in news}
    by_entry = {entry: event for event in news for entry in (event.line.id, *event.forebears)}
    passages = {event.position: LetterPassage(event.position, (event,)) for event in news}
    unused = []
    for rewrite in letter.rewrites:
        if passage := _passage(rewrite, by_position, by_entry):
            for event in passage.events:
                del passages[event.position]
            passages[passage.key] = passage
        elif rewrite.text.strip():
            unused.append(rewrite)
    set_aside: list[LetterPassage] = []
    free_key = min((0, *(rewrite.key for rewrite in letter.rewrites))) - 1
    for prose in unused:
        over = passages.get(prose.key)
        if over and over.rewrite and not over.kept and _is_left_out_by(prose, over.rewrite):
            passages[over.key] = over._replace(kept=prose)
        else:
            set_aside.append(LetterPassage(free_key - len(set_aside), (), prose, is_set_aside=True))
    places = {key: place for place, key in enumerate(letter.order)}
    return [
        *sorted(passages.values(), key=lambda one: (places.get(one.key, len(places)), one.key)),
        *set_aside,
    ]


def _is_left_out_by(prose: Rewrite, blank: Rewrite) -> bool:
    return not blank.text.strip() and shelved(blank).covers == prose.covers


def is_stale(passage: LetterPassage) -> bool:
    """Return whether any of a passage's events has been corrected since its prose was written."""
    written, events = passage.rewrite, (*passage.events, *passage.anchors)
    return bool(written and written.text and any(one.line.id not in written.written_for for one in events))


def needs_a_look(passage: LetterPassage) -> bool:
    return passage.is_set_aside or passage.awaits_prose or is_stale(passage)
