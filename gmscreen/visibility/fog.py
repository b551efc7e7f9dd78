"""What a reader has seen of each map: its areas, the pins that they know, and the party's marker."""

from functools import partial
from itertools import islice

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.ids import CharacterId
from gmrules.text import capitalised
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import in_either
from gmscreen.model.book.index import Book
from gmscreen.model.book.polygons import holds
from gmscreen.model.book_records import Area, Link, Page, Point, Polygon, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PageId
from gmscreen.model.records import GM_ONLY, Audience, Entry
from gmscreen.model.sent_reports import SentMap
from gmscreen.visibility.readers import Reader
from gmscreen.visibility.views import MapView

_LOOK_BACK = 200  # entries about a character, for one that the reader was told of


def _given_from(campaign: Campaign, target: Target) -> list[Entry]:
    """Return the entries that still count and were given to some player from a page, oldest first."""
    entries = (
        campaign.log[entry_id] for _, entry_id, _ in sorted(campaign.log.told_about(target.key, [], None))
    )
    return [one for one in entries if not one.superseded and one.source and one.source.target == target]


def reveals(campaign: Campaign, page: Page) -> list[tuple[Entry, Area]]:
    entries = (one for one in _given_from(campaign, page.target) if one.kind == entry_kinds.AreaRevealed.key)
    return [(entry, entry_kinds.AreaRevealed.read(entry).area) for entry in entries]


def areas_seen(reader: Reader, page: Page) -> tuple[Polygon, ...]:
    """Return the shapes that the reader has seen. For several players, those that every one of them has."""
    audiences: dict[Polygon, Audience] = {}
    for entry, area in reveals(reader.campaign, page):
        audiences[area.points] = in_either(audiences.get(area.points, GM_ONLY), entry.audience)
    return tuple(shape for shape, audience in audiences.items() if reader.admits(audience))


def _name_known(reader: Reader, target: Target | None) -> str:
    """Return what the reader calls a page or character, or "" if they haven't been told of it."""
    campaign = reader.campaign
    if (
        target
        and target.kind == "character"
        and (character := campaign.characters.get(CharacterId(target.id)))
    ):
        about = islice(campaign.log.newest_involving(character.id, campaign.settings.session), _LOOK_BACK)
        is_met = reader.known(character) != "met" or any(
            reader.admits(one.audience) and not one.superseded for one in about
        )
        return capitalised(reader.name(character)) if reader.sees(character) and is_met else ""
    given = [one for one in _given_from(campaign, target) if reader.admits(one.audience)] if target else []
    return reader.words(given[-1].source.name, given[-1]) if given and given[-1].source else ""


def _target_of(campaign: Campaign, link: Link) -> Target | None:
    return link.target or Book(campaign).named(link.name)


def map_for(reader: Reader, page: Page) -> MapView:
    campaign, plan = reader.campaign, page.map
    if plan is None:
        raise UserError(f"{quoted(page.title)} is not a map.")
    if reader.is_gm:
        pins = tuple((Book(campaign).written_as(pin.link), pin.at) for pin in plan.pins)
        seen = SentMap(page.id, page.title, plan.picture, plan.size, None, pins, plan.party)
        return with_picture(campaign, seen)
    shapes = areas_seen(reader, page)

    def is_in_view(point: Point | None) -> bool:
        return point is not None and any(holds(shape, point) for shape in shapes)

    named = (
        (_name_known(reader, _target_of(campaign, pin.link)), pin.at)
        for pin in plan.pins
        if is_in_view(pin.at)
    )
    title = _name_known(reader, page.target) or (reader.words(page.title) if shapes else "A map")
    party = plan.party if is_in_view(plan.party) else None
    return with_picture(
        campaign,
        SentMap(
            page.id, title, plan.picture, plan.size, shapes, tuple(pin for pin in named if pin[0]), party
        ),
    )


def with_picture(campaign: Campaign, seen: SentMap) -> MapView:
    return MapView(seen, partial(campaign.pictures.read, seen.picture))


def maps_seen(reader: Reader) -> list[MapView]:
    """Return each map that the reader has seen some of."""
    campaign = reader.campaign
    sources = (entry.source for entry in campaign.log.newest_of_kinds(entry_kinds.AreaRevealed.key))
    ids = sorted({PageId(source.target.id) for source in sources if source and source.target})
    views = (map_for(reader, page) for page in map(campaign.pages.get, ids) if page and page.map)
    return [view for view in views if view.plan.seen]
