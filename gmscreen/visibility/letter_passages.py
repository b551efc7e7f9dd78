"""A player's news, with the GM's edits laid over it."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.model.records import Letter, Rewrite
from gmscreen.visibility.views import Line


class Event(NamedTuple):
    position: int
    line: Line


class LetterPassage(NamedTuple):
    """One event in the log's words; or a `rewrite`, with the events that it stands for."""

    key: int
    events: tuple[Event, ...]
    rewrite: Rewrite | None = None

    @property
    def is_left_out(self) -> bool:
        return bool(self.rewrite and not self.rewrite.text.strip())


def arranged(letter: Letter, news: Sequence[Event]) -> list[LetterPassage]:
    """Prose is set aside if an event that it covers is no longer the reader's, since it may tell of that."""
    by_position = {event.position: event for event in news}
    passages = {event.position: LetterPassage(event.position, (event,)) for event in news}
    for rewrite in letter.rewrites:
        events = tuple(by_position[position] for position in rewrite.covers if position in by_position)
        if len(events) < len(rewrite.covers) and (rewrite.text.strip() or not events):
            continue
        for event in events:
            if event.position != rewrite.key:
                del passages[event.position]
        passages[rewrite.key] = LetterPassage(rewrite.key, events, rewrite)
    places = {key: place for place, key in enumerate(letter.order)}
    return sorted(passages.values(), key=lambda one: (places.get(one.key, len(places)), one.key))


def is_stale(passage: LetterPassage) -> bool:
    """Whether an event has been corrected since its prose was written."""
    written = passage.rewrite
    return bool(
        written and written.text and set(written.written_for) != {one.line.id for one in passage.events}
    )
