"""Searching the text of everything, for the GM."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gmrules.ids import EntryId
from gmrules.markdown.wikilinks import rewritten
from gmrules.matching import searchable
from gmrules.text import joined
from gmscreen.actions import log
from gmscreen.model.book.index import Book
from gmscreen.model.book.memory import Memory
from gmscreen.model.book_records import Page, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import AnyCharacter, Encounter, Handout, Message, Player, StoredTable, Turn
from gmscreen.model.sent_reports import SentReport
from gmscreen.storage.record_store import RecordStore
from gmscreen.visibility.gate import view_for

_CONTEXT = 140
_MOST_WORDS = 12


class Hit(NamedTuple):
    """One search result. `target` is None for orders, mail, letters and log entries."""

    kind: str
    title: str
    text: str
    target: Target | None = None
    entry: EntryId | None = None
    post: tuple[int, PlayerId | None] | None = None  # a turn's number, and whose orders or letter


def _page(book: Book, page: Page) -> Hit:
    title = book.title(page.target) or page.title
    return Hit(page.kind, title, joined("\n", *page.aliases, page.text), page.target)


def _sheet(campaign: Campaign, character: AnyCharacter) -> Hit | None:
    if character.deleted:
        return None
    cells = campaign.game.fields.write(character.sheet).values()
    text = joined(" · ", *(cell for cell in cells if cell not in ("yes", "no") and not cell.isdecimal()))
    return Hit("sheet", character.name, text, Target("character", character.id))


def _handout(handout: Handout) -> Hit:
    return Hit("handout", handout.title, f"{handout.text}\n{handout.back}", Target("handout", handout.id))


def _table(stored: StoredTable) -> Hit:
    text = "\n".join(row.text for row in stored.table.rows)
    return Hit("table", stored.table.name, text, Target("table", stored.id))


def _encounter(campaign: Campaign, encounter: Encounter) -> Hit:
    members = ", ".join(campaign.characters[member.who].name for member in encounter.members)
    return Hit("encounter", encounter.name, members, Target("encounter", encounter.id))


def _turn(campaign: Campaign, turn: Turn) -> Hit:
    orders = (f"{campaign.players[player].name}: {text}" for player, text in turn.orders.items())
    return Hit(
        "orders", f"Turn {turn.number}, session {turn.session}", "\n".join(orders), post=(turn.number, None)
    )


def _message(message: Message) -> Hit:
    title = f"Turn {message.turn}, from {message.sender or 'a pasted reply'}"
    return Hit("mail", title, message.text, post=(message.turn, message.player))


def _letter(report: SentReport) -> Hit:
    lines = report.lines if report.passages is None else report.passages
    text = joined("\n", report.greeting, *(joined(" ", one.event, one.story) for one in lines), report.close)
    return Hit("letter", f"Turn {report.turn}, to {report.name}", text, post=(report.turn, report.player))


def _standing_orders(player: Player) -> Hit | None:
    return (
        Hit("orders", f"{player.name}'s standing orders", player.standing_orders)
        if player.standing_orders
        else None
    )


class _Searchable(NamedTuple):
    record: object
    hit: Hit | None
    title: str  # folded, as is the next
    everything: str


def _searchable(record: object, hit: Hit | None) -> _Searchable:
    title = searchable(hit.title) if hit else ""
    return _Searchable(record, hit, title, f"{title} {searchable(hit.text)}" if hit else "")


# Folding is most of a search's work, so it is kept for each record until that changes.
_kept: "WeakKeyDictionary[Campaign, dict[str, dict[int, _Searchable]]]" = WeakKeyDictionary()


def _shelves(campaign: Campaign) -> Iterator[tuple[RecordStore[Any, Any], Callable[[Any], Hit | None]]]:
    yield campaign.pages, partial(_page, Book(campaign))
    yield campaign.handouts, _handout
    yield campaign.characters, partial(_sheet, campaign)
    yield campaign.encounters, partial(_encounter, campaign)
    yield campaign.tables, _table
    yield campaign.turns, partial(_turn, campaign)
    yield campaign.messages, _message
    yield campaign.reports, _letter
    yield campaign.players, _standing_orders


def everything(campaign: Campaign) -> Iterator[_Searchable]:
    """Yield every record in searchable form. The first pass is slow."""
    for store, describe in _shelves(campaign):
        kept = _kept.setdefault(campaign, {}).setdefault(store.table.name, {})
        for record in store.one_by_one():
            # An encounter's text is others' names, which change without it.
            if (
                (own := kept.get(record.id)) is None
                or own.record is not record
                or store is campaign.encounters
            ):
                own = kept[record.id] = _searchable(record, describe(record))
            yield own


def reading_ahead(campaign: Campaign, memory: Memory) -> Iterator[object]:
    """Do the slow part of the first search in advance, yielding after each small step."""
    yield from everything(campaign)
    yield memory.headings


def _around(text: str, words: list[str]) -> str:
    """Return an excerpt of `text` around the first occurrence of any of the words."""
    plain = re.sub(r"(?m)^[>#| ]+(\[![\w-]+\])?|\||\*\*", " ", rewritten(text, lambda link: link.words))
    flat = " ".join(plain.split())
    folded = searchable(flat)
    first = min((place for word in words if (place := folded.find(word)) >= 0), default=0)
    start = flat.find(" ", first - 30, first) + 1 if first > 30 else 0
    start = start or max(0, first - 30)
    return ("…" if start else "") + flat[start : start + _CONTEXT] + ("…" if flat[start + _CONTEXT :] else "")


def find(campaign: Campaign, query: str, limit: int = 40, memory: Memory | None = None) -> list[Hit]:
    """Return up to `limit` matching records, title matches first, then as many log entries, newest first."""
    if not (words := sorted(searchable(query).split()[:_MOST_WORDS], key=len, reverse=True)):
        return []
    found = list(everything(campaign))
    for word in words:
        found = [one for one in found if word in one.everything]
    found.sort(key=lambda one: words[0] not in one.title)
    book, memory, view = Book(campaign), memory or Memory(campaign), view_for(campaign, "gm")
    hits = []
    for hit in (one.hit for one in found[:limit] if one.hit):
        title = book.title(hit.target) if hit.target else None
        hits.append(hit._replace(title=title or hit.title, text=_around(hit.text, words)))
    for entry in reversed(log.search(campaign, query, limit)):
        if (line := view.line(entry)) and not line.void:
            moment = memory.moment(entry.position, entry.id, entry.session)
            hits.append(Hit("log", str(moment), _around(line.text, words), entry=entry.id))
    return hits
