"""The book on paper: the whole of it, and tonight's prep."""

from collections.abc import Iterator

from gmrules import UserError
from gmrules.matching import searchable
from gmscreen.actions.book.running import cast_of
from gmscreen.documents.blocks import (
    Block,
    Document,
    Figures,
    Heading,
    IndexLine,
    Marker,
)
from gmscreen.documents.book import overview
from gmscreen.documents.book.clicks import opening
from gmscreen.documents.book.page_view import on_paper
from gmscreen.documents.maps import map_blocks
from gmscreen.documents.players_book import titled
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.book.memory import Memory
from gmscreen.model.book_records import Page, Target
from gmscreen.model.campaign import Campaign
from gmscreen.visibility.gate import view_for

_SCENES_A_NIGHT = 6


def _index(pages: list[Page]) -> Iterator[Block]:
    names = [(name, page) for page in pages for name in (page.title, *page.aliases)]
    yield Heading("Index")
    for name, page in sorted(names, key=lambda pair: searchable(pair[0]).removeprefix("the ")):
        yield IndexLine(name if name == page.title else f"{name}: see {page.title}", opening(page.target))


def _printed(book: Book, memory: Memory, page: Page) -> list[Block]:
    """Return a page's blocks. A map's picture and key come under its heading."""
    heading, *rest = on_paper(book, memory, page)
    drawn = map_blocks(view_for(book.campaign, "gm").map(page.id))[1:] if page.map else []
    return [heading, *drawn, *rest]


def whole_book(campaign: Campaign) -> Document:
    """Return the whole book as a document, with the characters that have a page or are linked from one."""
    book, memory = Book(campaign), Memory(campaign)
    pages = {page.target: page for page in book.pages()}
    if not pages:
        raise UserError("The book has no pages yet.")
    for page in list(pages.values()):
        for target in book.targets(page).values():
            if target and target.kind == "character":
                pages.setdefault(target, book.page(target))
    chapters: dict[str, list[Page]] = {}
    for page in pages.values():
        chapters.setdefault(page.folder or ("Pages" if page.character is None else "Characters"), []).append(
            page
        )
    blocks: list[Block] = [Marker("contents"), Marker("page")]
    for title, own in chapters.items():
        blocks.append(Heading(title.replace("/", ": ")))
        blocks += (block for page in own for block in _printed(book, memory, page))
    return titled(
        view_for(campaign, "gm"), "Campaign book", [*blocks, Marker("page"), *_index(list(pages.values()))]
    )


def tonights_prep(campaign: Campaign) -> Document:
    """Return a document of the running scene and the next few, with the pages that they link to."""
    book, memory, view = Book(campaign), Memory(campaign), view_for(campaign, "gm")
    running = campaign.pages.get(campaign.settings.scene)
    scenes = [*filter(None, [running]), *overview.unplayed_scenes(book, memory)][:_SCENES_A_NIGHT]
    blocks: list[Block] = [Heading("Where things stand"), *overview.standing(book, memory)]
    blocks += [Heading("Scenes")] if scenes else []
    linked: dict[Target | None, None] = {}
    for scene in scenes:
        blocks += _printed(book, memory, scene)
        linked |= dict.fromkeys(book.targets(scene).values())
        linked |= dict.fromkeys(Target("character", who) for who in cast_of(campaign, scene))
    others = [page for target in linked if (page := book.find_page(target)) and page not in scenes]
    blocks += [Heading("People and places")] if others else []
    for page in others:
        character = campaign.characters.get(page.character)
        if character and character.sheet.pc:
            continue
        blocks += _printed(book, memory, page)
        if character:
            described = view.profile(character).description
            blocks.append(Figures((*described.stats, *described.derived), large=False))
    date = "" if campaign.settings.day is None else calendars.in_words(campaign.settings)
    return titled(view, "Tonight's prep", blocks, date)
