"""What the log says of the book: who appeared when, and who was given which clue. Nothing here is stored."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gmrules.belongings import THING
from gmrules.ids import CharacterId, EntryId
from gmrules.markdown.wikilinks import rewritten
from gmrules.matching import fold
from gmrules.plurals import singular
from gmscreen.model import entry_kinds
from gmscreen.model.book.index import Book
from gmscreen.model.book.passages import CLUE, Passage, label_of
from gmscreen.model.book_records import Page, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Changes
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import AnyCharacter, Entry
from gmscreen.storage.log_store import Place

# Every kind of entry that a cached property below reads.
_KEPT = (
    *entry_kinds.HEADINGS,
    entry_kinds.ReadOut.key,
    entry_kinds.ClueGiven.key,
    entry_kinds.NameRevealed.key,
)


class Moment(NamedTuple):
    """A place in the log. `scene` is empty before a session's first."""

    entry: EntryId
    session: int
    scene: str

    def __str__(self) -> str:
        return f"Session {self.session}, {self.scene}" if self.scene else f"Session {self.session}"


class Clue(NamedTuple):
    page: Page
    passage: Passage
    known_since: dict[PlayerId, Entry]


def _bare(name: str) -> str:
    return singular(re.sub(r"^(the|an?) ", "", fold(name)))


def _may_hold_a_clue(page: Page) -> bool:
    return "[!" in page.text and f"[!{CLUE}" in page.text.lower()


class Memory:
    """A cache of what the log says about the book's pages, valid until a change that it `is_outdated_by`."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._book = campaign, Book(campaign)
        self._written_clues: list[tuple[Page, Passage]] = []
        self._read_at = (-1, -1)

    def is_outdated_by(self, changes: Changes) -> bool:
        return changes.is_anything or not changes.entry_kinds.isdisjoint(_KEPT)

    @cached_property
    def headings(self) -> list[Place]:
        return self._campaign.log.places_of_kinds(*entry_kinds.HEADINGS)

    @cached_property
    def _positions(self) -> list[int]:
        return [heading.position for heading in self.headings]

    def heading_above(self, position: int) -> Place | None:
        place = bisect_right(self._positions, position)
        return self.headings[place - 1] if place else None

    def moment(self, position: int, entry: EntryId, session: int) -> Moment:
        above = self.heading_above(position)
        if above is None or above.kind == entry_kinds.SessionHeading.key:
            return Moment(entry, session, "")
        return Moment(entry, session, self._book.scene_title(self._campaign.log[above.id]))

    def appearances(self, page: Page) -> list[Moment]:
        """Return the first moment of each scene in which players met or heard of a page's subject."""
        names = [page.title, *page.aliases, *page.former_titles]
        if character := self._campaign.characters.get(page.character):
            names += [*character.former_names, character.sheet.alias]
        by_scene: dict[tuple[int, int], tuple[int, EntryId, int]] = {}
        for position, entry, session in self._campaign.log.told_about(page.target.key, names, page.character):
            by_scene.setdefault(
                (session, bisect_right(self._positions, position)), (position, entry, session)
            )
        return [self.moment(*first) for first in by_scene.values()]

    def sessions_neglected(self, thread: Page) -> int:
        last = max((moment.session for moment in self.appearances(thread)), default=thread.session)
        return max(0, self._campaign.settings.session - last)

    @cached_property
    def _given(self) -> dict[Target, list[Entry]]:
        given = defaultdict(list)
        for entry in self._campaign.log.of_kinds_after(0, entry_kinds.ReadOut.key, entry_kinds.ClueGiven.key):
            if entry.source and entry.source.target and not entry.superseded:
                given[entry.source.target].append(entry)
        return given

    def _first_told(self, entries: list[Entry]) -> dict[PlayerId, Entry]:
        return {
            player.id: entry
            for entry in reversed(entries)
            for player in self._campaign.players_in(entry.audience)
        }

    def givings(self, page: Page, passage: Passage) -> list[Entry]:
        """Return the log entries that gave a passage, matched by its text or by a unique title."""
        if not (given := [entry for entry in self._given.get(page.target, ()) if entry.kind == passage.kind]):
            return []
        title, text = fold(label_of(passage)), fold(rewritten(passage.text, lambda link: link.words))
        labels = [fold(label_of(one)) for one in self._book.passages(page)]
        is_unique = labels.count(title) < 2
        return [
            one for one in given if fold(one.text) == text or (is_unique and fold(one.result.said) == title)
        ]

    def known_since(self, page: Page, passage: Passage) -> dict[PlayerId, Entry]:
        return self._first_told(self.givings(page, passage))

    def still_to_give(self, page: Page, kind: str) -> list[Passage]:
        """Return a page's passages of this kind that some player present has not been given."""
        present = {player.id for player in self._campaign.players_in(self._campaign.settings.present)}
        return [
            passage
            for passage in self._book.passages(page)
            if passage.kind == kind
            and (not self.givings(page, passage) or present - self.known_since(page, passage).keys())
        ]

    def reading_ahead(self) -> Iterator[object]:
        """Do the slow part of the overviews in advance, yielding after each small step."""
        yield from self._book.reading_ahead()
        for page in self._campaign.pages.one_by_one():
            yield self._book.passages(page) if _may_hold_a_clue(page) else None
        yield self._positions
        yield self.scenes_started
        yield self.clues()

    def clues(self) -> list[Clue]:
        # A character's page takes its title from the character.
        now = self._campaign.pages.revision, len(self._campaign.characters.outline_changes)
        if self._read_at != now:
            self._read_at = now
            self._written_clues = [
                (page, passage)
                for page in filter(_may_hold_a_clue, self._book.pages())
                for passage in self._book.passages(page)
                if passage.kind == CLUE
            ]
        return [Clue(page, passage, self.known_since(page, passage)) for page, passage in self._written_clues]

    @cached_property
    def _reveals(self) -> dict[int, list[Entry]]:
        reveals = defaultdict(list)
        for entry in self._campaign.log.of_kinds_after(0, entry_kinds.NameRevealed.key):
            for who in () if entry.superseded else entry.result.actors:
                reveals[int(who)].append(entry)
        return reveals

    def name_revealed(self, character: AnyCharacter) -> dict[PlayerId, Entry]:
        return self._first_told(self._reveals.get(character.id, []))

    @cached_property
    def scenes_started(self) -> set[Target]:
        scenes = self._campaign.log.of_kinds_after(0, entry_kinds.SceneHeading.key)
        return {
            one.source.target for one in scenes if one.source and one.source.target and not one.superseded
        }

    def holders(self, page: Page) -> list[tuple[CharacterId, Moment, bool]]:
        """Return each character who gained a page's thing, when, and whether they still have it."""
        names = {_bare(name) for name in (page.title, *page.aliases, *page.former_titles)}
        return [
            (
                effect.who,
                self.moment(entry.position, entry.id, entry.session),
                self._campaign.characters[effect.who].track(effect.track) > 0,
            )
            for entry in self._campaign.log.of_kinds_after(0, entry_kinds.GoodsMoved.key)
            for effect in entry.result.effects
            if not entry.superseded and effect.amount > 0 and _bare(effect.track.removeprefix(THING)) in names
        ]
