"""What a reader has seen of each map: its areas, the pins that they know, and the party's marker."""

from collections import defaultdict
from functools import partial, reduce

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.ids import CharacterId
from gmrules.text import capitalised
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import in_either
from gmscreen.model.book.index import Book
from gmscreen.model.book.polygons import is_uncovered
from gmscreen.model.book_records import Page, Patch, Polygon, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PageId
from gmscreen.model.records import GM_ONLY, Entry
from gmscreen.model.sent_reports import SentMap
from gmscreen.visibility.map_pixels import snapshot_maker
from gmscreen.visibility.meetings import has_met
from gmscreen.visibility.readers import Reader
from gmscreen.visibility.views import MapView


def _given_from(campaign: Campaign, target: Target) -> list[Entry]:
    """Return the entries that still count and were given to some player from a page, oldest first."""
    entries = (
        campaign.log[entry_id] for _, entry_id, _ in sorted(campaign.log.told_about(target.key, [], None))
    )
    return [one for one in entries if not one.superseded and one.source and one.source.target == target]


def reveals(campaign: Campaign, page: Page) -> list[tuple[Entry, Patch]]:
    """Return each reveal of a map's present picture, or of an earlier one of the same place."""
    entries = (one for one in _given_from(campaign, page.target) if one.kind == entry_kinds.AreaRevealed.key)
    patches = ((entry, entry_kinds.AreaRevealed.read(entry).patch) for entry in entries)
    return [(entry, patch) for entry, patch in patches if page.map and patch.edition == page.map.edition]


def patches_seen(reader: Reader, page: Page) -> tuple[Patch, ...]:
    """Return the patches that the reader has seen. For several players, those that every one of them has."""
    by_shape: dict[Polygon, list[tuple[Entry, Patch]]] = defaultdict(list)
    for entry, patch in reveals(reader.campaign, page):
        by_shape[patch.points].append((entry, patch))

    def has_seen(patch: Patch) -> bool:
        as_much = (one.audience for one, own in by_shape[patch.points] if {*own.holes} <= {*patch.holes})
        return reader.admits(reduce(in_either, as_much, GM_ONLY))

    unnamed = (Patch(patch.points, holes=patch.holes) for own in by_shape.values() for _, patch in own)
    return tuple(filter(has_seen, dict.fromkeys(unnamed)))


def _name_known(reader: Reader, target: Target | None) -> str:
    """Return what the reader calls a page or character, or "" if they haven't been told of it."""
    campaign = reader.campaign
    if (
        target
        and target.kind == "character"
        and (character := campaign.characters.get(CharacterId(target.id)))
    ):
        is_met = has_met(campaign, character, reader.known(character), reader.admits)
        return capitalised(reader.name(character)) if is_met else ""
    given = [one for one in _given_from(campaign, target) if reader.admits(one.audience)] if target else []
    return reader.words(given[-1].source.name, given[-1]) if given and given[-1].source else ""


def map_for(reader: Reader, page: Page) -> SentMap:
    """Return what a reader knows of a map. It names the whole picture, so it stays inside the gate."""
    book, plan = Book(reader.campaign), page.map
    if plan is None:
        raise UserError(f"{quoted(page.title)} is not a map.")
    if reader.is_gm:
        pins = tuple((book.written_as(pin.link), pin.at) for pin in plan.pins)
        return SentMap(page.id, page.title, plan.picture, plan.size, None, pins, plan.party)
    patches = patches_seen(reader, page)
    in_view = (pin for pin in plan.pins if is_uncovered(patches, pin.at))
    named = ((_name_known(reader, pin.link.target or book.meant(pin.link)), pin.at) for pin in in_view)
    title = _name_known(reader, page.target) or "A map"
    party = plan.party if plan.party and is_uncovered(patches, plan.party) else None
    return SentMap(
        page.id, title, plan.picture, plan.size, patches, tuple(pin for pin in named if pin[0]), party
    )


def snapshot(campaign: Campaign, seen: SentMap) -> MapView:
    """Return a map as it leaves the gate, with only the pixels that were seen."""
    pixels = partial(snapshot_maker, campaign.pictures.read, seen)
    version = hash((seen.picture, seen.seen))
    return MapView(seen.page, seen.title, seen.size, seen.pins, seen.party, version, seen.seen == (), pixels)


def maps_seen(reader: Reader) -> list[SentMap]:
    """Return each map that the reader has seen some of."""
    campaign = reader.campaign
    sources = (entry.source for entry in campaign.log.newest_of_kinds(entry_kinds.AreaRevealed.key))
    ids = sorted({PageId(source.target.id) for source in sources if source and source.target})
    known = (map_for(reader, page) for page in map(campaign.pages.get, ids) if page and page.map)
    return [one for one in known if one.seen]
