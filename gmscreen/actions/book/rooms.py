"""Which of an adventure's numbered rooms to pin on its map next."""

from collections.abc import Collection

from gmscreen.actions.book import maps
from gmscreen.model.book.index import Book
from gmscreen.model.book.room_titles import is_a_room
from gmscreen.model.book_records import Page, Target
from gmscreen.model.campaign import Campaign


def next_to_pin(campaign: Campaign, target: Target, skipped: Collection[Target] = ()) -> Page | None:
    """Return the first numbered room that is on no map, after the one that was last pinned on this."""
    book = Book(campaign)
    pinned = {book.meant(pin.link) for page in book.maps() if page.map for pin in page.map.pins}
    rooms = [page for page in book.pages() if page.kind in ("scene", "place") and is_a_room(page.title)]
    latest = [book.meant(pin.link) for pin in maps.plan_of(campaign, target).pins[-1:]]
    start = next((place for place, room in enumerate(rooms) if room.target in latest), 0)
    waiting = (room for room in rooms[start:] + rooms[:start] if room.target not in {*pinned, *skipped})
    return next(waiting, None)
