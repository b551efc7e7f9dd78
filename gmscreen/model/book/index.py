"""What each name means, and which pages link to it. It is built when first needed, then mended."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gmrules import UserError
from gmrules.hidden_text import for_players
from gmrules.ids import CharacterId
from gmrules.markdown.gm_notes import split_at_note
from gmrules.markdown.plain import spoken, unstressed
from gmrules.markdown.wikilinks import Wikilink, can_be_linked, rewritten
from gmrules.matching import fold
from gmrules.values import MAX_TEXT
from gmscreen.model.book.page_text import part_of
from gmscreen.model.book.passages import Passage, passages, quotations
from gmscreen.model.book_records import Link, Page, Pin, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import EncounterId, HandoutId, PageId, TableId
from gmscreen.model.records import Entry

DEEPEST_EMBED = 2
_folded = lru_cache(maxsize=100_000)(fold)


class _Index:
    def __init__(self) -> None:
        self.revision = -1
        self.pages: dict[int, Page] = {}
        # Each of these holds pages' ids.
        self.titled: dict[str, set[int]] = defaultdict(set)
        self.aliased: dict[str, set[int]] = defaultdict(set)
        self.linking: dict[str | Target, set[int]] = defaultdict(set)
        self.of_character: dict[CharacterId | None, set[int]] = defaultdict(set)
        self.with_a_map: set[int] = set()
        self.others_revision: object = None
        self.others: dict[str, Target] = {}

    def _places(self, page: Page) -> Iterator[set[int]]:
        yield (
            self.titled[_folded(page.title)] if page.character is None else self.of_character[page.character]
        )
        yield from [self.with_a_map] if page.map else ()
        yield from (self.aliased[_folded(alias)] for alias in page.aliases)
        yield from (self.linking[link.target or _folded(link.name)] for link in page.links)

    def catch_up(self, pages: dict[int, Page]) -> None:
        changed = [page_id for page_id, page in pages.items() if self.pages.get(page_id) is not page]
        for page_id in (*changed, *(self.pages.keys() - pages.keys())):
            self.put(page_id, pages.get(page_id))

    def put(self, page_id: int, new: Page | None) -> None:
        old = self.pages.pop(page_id, None)
        for place in self._places(old) if old else ():
            place.discard(page_id)
        if new:
            self.pages[page_id] = new
            for place in self._places(new):
                place.add(page_id)


_indexes: "WeakKeyDictionary[Campaign, _Index]" = WeakKeyDictionary()


class Book:
    """A live view of the campaign's book, for looking up pages, names and links."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @property
    def _index(self) -> _Index:
        index = _indexes.get(self.campaign) or _indexes.setdefault(self.campaign, _Index())
        if index.revision != self.campaign.pages.revision:
            index.catch_up(self.campaign.pages.by_id)
            index.revision = self.campaign.pages.revision
        return index

    def reading_ahead(self) -> Iterator[Page]:
        """Index the pages one at a time, so that the first question needn't wait for them all."""
        index = _indexes.setdefault(self.campaign, _Index())
        for page in self.campaign.pages.one_by_one():
            if page.id not in index.pages:
                index.put(page.id, page)
            yield page

    def _others(self) -> Iterator[tuple[str, Target]]:
        """Yield the name and target of everything linkable but pages. The first of two namesakes wins."""
        campaign = self.campaign
        yield from ((one.name, Target("character", one.id)) for one in campaign.characters.in_play())
        yield from ((one.name, Target("encounter", one.id)) for one in campaign.encounters)
        yield from ((one.table.name, Target("table", one.id)) for one in campaign.tables)
        yield from ((one.title, Target("handout", one.id)) for one in campaign.handouts)
        groups = {one.group: one.id for one in reversed(campaign.characters.in_play()) if one.number}
        yield from ((name, Target("group", who)) for name, who in groups.items())
        yield from ((one.sheet.name, Target("template", one.id)) for one in campaign.templates)

    def everything(self) -> Iterator[tuple[str, Target]]:
        """Yield every name that a link can use, with its target."""
        for page in self.campaign.pages:
            names = (page.title, *page.aliases) if page.character is None else page.aliases
            yield from ((name, page.target) for name in names)
        yield from self._others()

    def named(self, name: str) -> Target | None:
        index, campaign, key = self._index, self.campaign, _folded(name)
        if titled := index.titled.get(key):
            return Target("page", min(titled))
        stores = (
            campaign.characters,
            campaign.encounters,
            campaign.tables,
            campaign.handouts,
            campaign.templates,
        )
        if index.others_revision != (revision := [store.revision for store in stores]):
            index.others = {_folded(own): target for own, target in reversed(list(self._others()))}
            index.others_revision = revision
        aliased = index.aliased.get(key)
        return index.others.get(key) or (index.pages[min(aliased)].target if aliased else None)

    def title(self, target: Target) -> str | None:
        """Return a target's current title, or None if the target no longer exists."""
        campaign = self.campaign
        match target.kind:
            case "page":
                page = campaign.pages.get(PageId(target.id))
                return page.title if page else None
            case "character":
                character = campaign.characters.get(CharacterId(target.id))
                return character.name if character else None
            case "encounter":
                encounter = campaign.encounters.get(EncounterId(target.id))
                return encounter.name if encounter else None
            case "table":
                stored = campaign.tables.get(TableId(target.id))
                return stored.table.name if stored else None
            case "template":
                template = campaign.templates.get(target.id)
                return template.sheet.name if template else None
            case "group":
                member = campaign.characters.outlines.get(CharacterId(target.id))
                return (member.group or None) if member else None
        handout = campaign.handouts.get(HandoutId(target.id))
        return handout.title if handout else None

    def meant(self, link: Link) -> Target | None:
        return link.target if link.target and self.title(link.target) is not None else self.named(link.name)

    def find_page(self, target: Target | None) -> Page | None:
        """Return a target's page, or None. A character with no page yet gets a blank one with the id 0."""
        if target is None or target.kind not in ("page", "character"):
            return None
        if target.kind == "page":
            return self.campaign.pages.get(PageId(target.id))
        if (character := self.campaign.characters.get(CharacterId(target.id))) is None:
            return None
        if own := self._index.of_character.get(character.id):
            return replace(self._index.pages[min(own)], title=character.name)
        return Page(PageId(0), character.name, "character", character=character.id)

    def page(self, target: Target | None) -> Page:
        if (page := self.find_page(target)) is None:
            raise UserError("That page is no longer in the book.")
        return page

    def pages(self) -> list[Page]:
        """Return all the pages in the GM's order, each under its current title."""
        stored = sorted(self.campaign.pages, key=lambda page: (page.order, page.id))
        return [page if page.character is None else self.page(page.target) for page in stored]

    def maps(self) -> list[Page]:
        index = self._index
        return [index.pages[page_id] for page_id in sorted(index.with_a_map)]

    def pins_of(self, target: Target) -> list[tuple[Page, Pin]]:
        """Return each pin that leads to a target, with its map."""
        return [
            (page, pin)
            for page in self.maps()
            if page.map
            for pin in page.map.pins
            if self.meant(pin.link) == target
        ]

    def names(self, target: Target) -> list[str]:
        page = self.find_page(target)
        return [page.title, *page.aliases] if page else [self.title(target) or ""]

    def written_as(self, link: Link) -> str:
        """Return the name to show for a link: its own, or its target's new title after a rename."""
        title = self.title(link.target) if link.target else None
        if link.target is None or title is None or not can_be_linked(title):
            return link.name
        return link.name if _folded(link.name) in map(_folded, self.names(link.target)) else title

    def text(self, page: Page) -> str:
        """Return a page's text with each link under its target's current name."""
        renamed = {_folded(link.name): self.written_as(link) for link in page.links if link.target}

        def as_now(link: Wikilink) -> Wikilink:
            name = renamed.get(_folded(link.name), link.name)
            return link if _folded(name) == _folded(link.name) else link._replace(name=name)

        return rewritten(page.text, as_now) if renamed else page.text

    def embedded(self, link: Wikilink, page: Page, is_for_players: bool = False) -> tuple[Page, str]:
        """Return the page and the Markdown that ![[link]] stands for. The text is empty if there is none."""
        if not (source := self.find_page(self.named(link.name)) if link.name else page):
            return page, ""
        text = self.text(source)
        return source, part_of(for_players(text, keeps_lines=True) if is_for_players else text, link.heading)

    def _with_embeds(self, text: str, page: Page, depth: int = 0) -> str:
        def filled(link: Wikilink) -> Wikilink | str:
            if not link.embedded:  # the folder in "People/Old Hob" is the GM's
                return link if self.named(link.name) else link._replace(name=link.name.rpartition("/")[2])
            source, markdown = self.embedded(link, page, is_for_players=True)
            words = spoken(split_at_note(markdown)[0])
            return self._with_embeds(words, source, depth + 1) if depth < DEEPEST_EMBED else ""

        return rewritten(text[: MAX_TEXT + 1], filled).strip()

    def _filled(self, found: list[Passage], page: Page) -> list[Passage]:
        filled = ((one, self._with_embeds(one.stressed, page)) for one in found)
        return [one._replace(text=text, stressed=own) for one, own in filled if (text := unstressed(own))]

    def passages(self, page: Page) -> list[Passage]:
        """Return a page's passages and clues, each with the words of any notes that it embeds."""
        return self._filled(passages(self.text(page)), page)

    def quotations(self, page: Page) -> list[Passage]:
        return self._filled(quotations(self.text(page)), page)

    def scene_title(self, heading: Entry) -> str:
        """Return the GM's title for a scene's heading, whose own text is what players call the scene."""
        source = heading.source
        if source and source.target and source.name == heading.text:  # or else the GM has amended it
            return self.title(source.target) or heading.text
        return heading.text

    def targets(self, page: Page) -> dict[str, Target | None]:
        """Map the folded name of each link in a page's `text` to its target, or to None if missing."""
        return {_folded(self.written_as(link)): self.meant(link) for link in page.links}

    def linking_by_name(self, target: Target) -> list[Page]:
        index = self._index
        names = [name for name in self.names(target) if index.linking.get(_folded(name))]
        ids = {one for name in names if self.named(name) == target for one in index.linking[_folded(name)]}
        return [index.pages[page_id] for page_id in sorted(ids)]

    def backlinks(self, target: Target) -> list[Target]:
        index = self._index
        ids = {page.id for page in self.linking_by_name(target)} | index.linking.get(target, set())
        return [own for page_id in sorted(ids) if (own := index.pages[page_id].target) != target]
