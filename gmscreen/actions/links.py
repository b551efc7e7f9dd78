"""Keeping links good: in log entries, and when what they point to is renamed."""

from msgspec.structs import replace

from gmrules.markdown.wikilinks import Wikilink, links_as_words, rewritten
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import Link, Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Entry


def before_renaming(campaign: Campaign, target: Target, run: str = "") -> None:
    """Pin the links that name `target` to its id, so they survive a rename. Call this inside the action."""
    if campaign.history.continues(run):  # the names that a run of typing passes through were never its own
        return
    book = Book(campaign)
    tied = [
        (
            page.id,
            tuple(Link(link.name, target) if book.meant(link) == target else link for link in page.links),
        )
        for page in book.linking_by_name(target)
    ]
    for page_id, links in tied:
        campaign.pages.change(page_id, links=links)
    for name in book.names(target):
        if book.named(name) == target:
            _pin_in_notes(campaign, Link(name, target))


def _pin_in_notes(campaign: Campaign, link: Link) -> None:
    for character in campaign.characters.mentioning(f"[[{link.name}"):
        if character.link_named(link.name).target is None:
            campaign.characters.change(character.id, links=(*character.links, link))


def with_links_lifted(campaign: Campaign, entry: Entry) -> Entry:
    """Return an entry with its text's links moved to `links`, so no reader sees a title behind a label."""
    links = list(entry.links)

    def lift(link: Wikilink) -> str:
        if link.name:
            links.append(Link(link.name, Book(campaign).named(link.name)))
        return link.words

    text = links_as_words(rewritten(entry.text, lift))
    return replace(entry, text=text, links=tuple(dict.fromkeys(links)))
