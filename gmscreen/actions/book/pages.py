"""Making, writing, renaming and arranging pages."""

from itertools import count

from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.markdown.wikilinks import can_be_linked
from gmrules.matching import fold
from gmrules.text import numbered
from gmrules.values import MAX_TEXT
from gmscreen.actions import characters, links
from gmscreen.model.book import page_text
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import MAX_PAGES, Link, Page, PageKind, Target, neutral_name
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PageId

_FORMER_TITLES_KEPT = 10


def _checked_title(campaign: Campaign, title: str, own: Target | None = None) -> str:
    title = " ".join(title.split())
    if not can_be_linked(title):
        raise UserError("A page needs a title, with no [, ], | or # in it, so that it can be linked to.")
    book = Book(campaign)
    namesake = book.find_page(book.named(title))
    if namesake and namesake.target != own and fold(namesake.title) == fold(title):
        raise UserError(f"There is already a {namesake.kind} called {quoted(namesake.title)}.")
    return title


def tidy_folder(folder: str) -> str:
    return "/".join(name for part in folder.split("/") if (name := " ".join(part.split())).strip("."))


def last_order(campaign: Campaign) -> int:
    return max((page.order for page in campaign.pages.by_id.values()), default=0)


def check_room(campaign: Campaign, more: int) -> None:
    if len(campaign.pages.by_id) + more > MAX_PAGES:
        raise UserError(f"A book holds {MAX_PAGES:,} pages at most.")


def _put(campaign: Campaign, page: Page) -> Page:
    """Store a page. A new page, or a character's page that was blank until now, goes last in the book."""
    if not page.id:
        check_room(campaign, 1)
        page = replace(
            page,
            id=campaign.pages.next_id(),
            order=last_order(campaign) + 1,
            session=campaign.settings.session,
        )
    return campaign.pages.put(page)


def add(campaign: Campaign, title: str = "", kind: PageKind = "note", folder: str = "") -> Page:
    with campaign.action(f"Add a {kind}"):
        book = Book(campaign)
        title = title or next(name for n in count(1) if not book.named(name := numbered(f"New {kind}", n)))
        return _put(
            campaign, Page(PageId(0), _checked_title(campaign, title), kind, folder=tidy_folder(folder))
        )


def write(campaign: Campaign, target: Target, text: str, run: str = "") -> Page:
    if len(text) > MAX_TEXT:
        raise UserError(f"A page holds {MAX_TEXT:,} characters at most. Split this one in two.")
    with campaign.action("Write in the book", run):
        book = Book(campaign)
        page = book.page(target)
        tied = {fold(book.written_as(link)): link.target for link in page.links if link.target}
        found = tuple(Link(name, tied.get(fold(name))) for name in page_text.linked_names(text))
        return _put(campaign, replace(page, text=text, links=found))


def change(campaign: Campaign, target: Target, **fields: object) -> Page:
    """Change any of a page's fields except its title and text."""
    with campaign.action("Change a page"):
        if "aliases" in fields:
            links.before_renaming(campaign, target)
        page = replace(Book(campaign).page(target), **fields)
        if page.character is not None and page.kind != "character":
            raise UserError(f"{quoted(page.title)} is a character, and so is its page.")
        return _put(
            campaign,
            replace(page, folder=tidy_folder(page.folder), progress=min(page.progress, page.segments)),
        )


def rename(campaign: Campaign, target: Target, title: str) -> None:
    with campaign.action("Rename a page"):
        title, page = _checked_title(campaign, title, target), Book(campaign).page(target)
        if page.character is not None:
            characters.edit(campaign, page.character, lambda sheet: replace(sheet, name=title))
        elif title != page.title:
            links.before_renaming(campaign, target)
            was_known = campaign.log.told_about(target.key, [page.title], None)
            former = (*page.former_titles, page.title) if was_known else page.former_titles
            campaign.pages.change(page.id, title=title, former_titles=former[-_FORMER_TITLES_KEPT:])


def show_as(campaign: Campaign, target: Target, words: str) -> None:
    """Set what players call a page from now on. No words mean a neutral name, never the title."""
    page, words = Book(campaign).page(target), " ".join(words.split())
    if page.character is not None:
        raise UserError(f"{quoted(page.title)} is a character. Give them an alias instead.")
    with campaign.action("Change what players call a page"):
        change(campaign, target, shown_as="" if words == page.title else words or neutral_name(page.kind))


def tick(campaign: Campaign, target: Target, line: int) -> None:
    with campaign.action("Tick a list"):
        book = Book(campaign)
        write(campaign, target, page_text.with_task_toggled(book.text(book.page(target)), line))


def add_clue(campaign: Campaign, target: Target, words: str) -> None:
    """Put some words at the foot of a page as a clue."""
    with campaign.action("Make a clue"):
        book, quoted_words = Book(campaign), "\n".join(f"> {line}" for line in words.strip().splitlines())
        write(campaign, target, f"{book.text(book.page(target)).rstrip()}\n\n> [!clue]\n{quoted_words}\n")


def delete(campaign: Campaign, target: Target) -> None:
    """Delete a page. Links to it become missing links; what players were given from it stays in the log."""
    with campaign.action("Delete a page"):
        if page_id := Book(campaign).page(target).id:
            campaign.pages.remove(page_id)


def move(campaign: Campaign, target: Target, folder: str, before: Target | None) -> None:
    """Move a page into a folder, ahead of `before` or else last, renumbering only that folder's pages."""
    with campaign.action("Move a page"):
        moving = change(campaign, target, folder=folder)
        together = [page for page in Book(campaign).pages() if page.folder == moving.folder]
        others = [page for page in together if page.id != moving.id]
        place = next((n for n, page in enumerate(others) if page.target == before), len(others))
        for page, slot in zip([*others[:place], moving, *others[place:]], together, strict=True):
            if page.order != slot.order:
                campaign.pages.change(page.id, order=slot.order)


def _inside(page: Page, folder: str) -> bool:
    return f"{page.folder}/".startswith(f"{folder}/")


def rename_folder(campaign: Campaign, old: str, new: str) -> None:
    with campaign.action("Rename a folder"):
        for page in campaign.pages:
            if _inside(page, old):
                campaign.pages.change(page.id, folder=tidy_folder(new + page.folder[len(old) :]))


def swap_folders(campaign: Campaign, earlier: str, later: str) -> None:
    """Swap the order of two folders by reordering their pages: a folder sorts by its first page."""
    with campaign.action("Move a folder"):
        both = [page for page in Book(campaign).pages() if _inside(page, earlier) or _inside(page, later)]
        for page, slot in zip(sorted(both, key=lambda page: _inside(page, earlier)), both, strict=True):
            campaign.pages.change(page.id, order=slot.order)
