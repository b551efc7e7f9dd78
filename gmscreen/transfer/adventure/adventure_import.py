"""Adding a planned adventure to the campaign, and splitting a page that is in the book already."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.markdown.wikilinks import Wikilink, rewritten
from gmrules.matching import fold
from gmrules.values import MAX_NAME
from gmscreen.actions import random_tables
from gmscreen.actions.book import pages
from gmscreen.actions.game_material import templates_of
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import Page, Target, neutral_name
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PageId
from gmscreen.model.records import Template
from gmscreen.transfer.adventure import sections
from gmscreen.transfer.adventure.plan import Plan


class Added(NamedTuple):
    pages: list[Page]
    templates: list[str]
    tables: list[str]
    warnings: list[str]


def titles_in(campaign: Campaign) -> frozenset[str]:
    """Return the folded titles that a new page can't have."""
    return frozenset(
        fold(name) for name, target in Book(campaign).everything() if target.kind in ("page", "character")
    )


def _add_templates(campaign: Campaign, plan: Plan, warnings: list[str]) -> Iterator[str]:
    saved, stock = {fold(one.sheet.name): one for one in campaign.templates}, templates_of(campaign.game)
    for key, creature in plan.creatures.items():
        new, old = Template(0, creature.sheet, things=creature.things), saved.get(key)
        if old and replace(old, id=0) not in (new, stock.get(key)):
            name = f"{new.sheet.name} ({plan.title})"[:MAX_NAME]
            warnings.append(
                f"You have a template called {quoted(new.sheet.name)}, so this one is {quoted(name)}."
            )
            new, old = replace(new, sheet=replace(new.sheet, name=name)), saved.get(fold(name))
        elif old and replace(old, id=0) != new:
            warnings.append(f"{quoted(new.sheet.name)} takes the place of the rulebook's own.")
        campaign.templates.put(replace(new, id=old.id if old else campaign.templates.next_id()))
        yield new.sheet.name


def add(campaign: Campaign, plan: Plan) -> Added:
    """Add all that a plan holds, as one step to undo."""
    with campaign.action(f"Import {plan.title}"):
        pages.check_room(campaign, len(plan.pages))
        for data in plan.pictures.values():
            campaign.pictures.keep(data)
        first_id, order, session = (
            campaign.pages.next_id(),
            pages.last_order(campaign) + 1,
            campaign.settings.session,
        )
        added = [
            campaign.pages.put(
                replace(page, id=PageId(first_id + place), order=order + place, session=session)
            )
            for place, page in enumerate(plan.pages)
        ]
        warnings = list(plan.warnings)
        templates = list(_add_templates(campaign, plan, warnings))
        tables = [stored.table.name for stored in random_tables.add(campaign, plan.tables)]
        return Added(added, templates, tables, list(dict.fromkeys(warnings)))


def split_page(campaign: Campaign, target: Target) -> int:
    """Make a page of each of a page's topmost headings, in a folder of its name. Return how many."""
    with campaign.action("Split a page"):
        book = Book(campaign)
        page = book.page(target)
        taken = titles_in(campaign) - {fold(page.title)}
        lines = book.text(page).split("\n")
        headings = sections.headings_in(lines)
        if not (
            levels := [one.level for one in headings[bool(sections.title_of(headings) and headings[1:]) :]]
        ):
            raise UserError("This page has no headings to split it at.")
        parts = sections.split(lines, page.title, min(levels), lambda title: fold(title) in taken)
        parts[0].title, linker = page.title, sections.Linker(parts)
        folder = f"{page.folder}/{page.title.replace('/', '-')}"[:MAX_NAME]
        pages.change(campaign, target, folder=folder)
        targets = [
            target,
            *(
                pages.add(
                    campaign, part.title, page.kind if page.kind != "character" else "note", folder
                ).target
                for part in parts[1:]
            ),
        ]
        for own, part in zip(targets, parts, strict=True):
            written = pages.write(campaign, own, linker.linked(part))
            if own != target and (page.shown_as or page.character):
                pages.change(campaign, own, shown_as=neutral_name(written.kind))
        moved = {fold(part.heading): part.title for part in parts[1:]}

        def to_its_page(link: Wikilink) -> Wikilink:
            title = moved.get(fold(link.heading[1:])) if fold(link.name) == fold(page.title) else None
            return link._replace(name=title, heading="") if title else link

        for other in book.linking_by_name(target):
            pages.write(campaign, other.target, rewritten(book.text(other), to_its_page))
        return len(parts) - 1
