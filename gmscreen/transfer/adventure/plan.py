"""What importing an adventure would add: its pages, creatures, tables and pictures, and what was guessed."""

import base64
import re
from collections.abc import Callable, Collection, Sized
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from markdown_it.common.normalize_url import normalizeLinkText
from msgspec.structs import replace

from gmrules.errors import UserError, quoted
from gmrules.game.instance import AnyGame
from gmrules.markdown.wikilinks import MARKDOWN_LINK, Wikilink, links_as_words, rewritten, title_for_a_page
from gmrules.matching import fold
from gmrules.npcs.stat_lines import StatLine, has_stats
from gmrules.random_tables import RandomTable, coverage
from gmrules.text import counted, first_few, listed, shortened
from gmrules.values import MAX_NAME
from gmscreen.actions.book.pages import tidy_folder
from gmscreen.files import read_at_most
from gmscreen.model.book import page_text
from gmscreen.model.book.live_text import creatures_by_line
from gmscreen.model.book_records import Link, Page, PageKind, neutral_name
from gmscreen.model.ids import PageId
from gmscreen.storage import pictures
from gmscreen.transfer.adventure import manuscript, sections
from gmscreen.transfer.adventure.dice_tables import tables_in
from gmscreen.transfer.adventure.manuscript import Manuscript, Pasted
from gmscreen.transfer.adventure.read_aloud import with_passages
from gmscreen.transfer.adventure.sections import Linker, Section
from gmscreen.transfer.wrapping import unwrapped

MAX_PAGES = 5_000
MAX_PICTURES = 500
Progress = Callable[[float], None]


@dataclass
class Plan:
    title: str
    depth: int
    levels: list[int]  # of the headings that there are
    pages: list[Page] = field(default_factory=list)
    creatures: dict[str, StatLine] = field(default_factory=dict)  # by folded name
    tables: list[RandomTable] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)  # by key
    warnings: list[str] = field(default_factory=list)

    @property
    def in_words(self) -> str:
        parts: dict[str, Sized] = {
            "page": self.pages,
            "creature": self.creatures,
            "table": self.tables,
            "picture": self.pictures,
        }
        return listed([counted(len(own), noun) for noun, own in parts.items() if own])

    def only_creatures(self) -> "Plan":
        """Return the plan without its pages and pictures, as for a bestiary."""
        if not self.creatures:
            raise UserError(f"No creature's stats were found in {self.title}.")
        return Plan(self.title, self.depth, [], [], self.creatures, self.tables, {}, self.warnings)


class _Planner:
    def __init__(self, game: AnyGame, source: Manuscript, plan: Plan) -> None:
        self._game, self._source, self.plan = game, source, plan
        self._keys: dict[str, str] = {}

    def _picture_data(self, address: str) -> bytes:
        if data := self._source.pictures.get(address):
            return data
        if inline := re.match(r"data:image/[\w+]+;base64,", address):
            return base64.b64decode(address[inline.end() :] + "==")
        if re.match(r"(?i)[a-z][a-z0-9+.-]+:|//", address):
            raise UserError("It is on the web, and nothing is fetched from there.")
        folder = self._source.folder.resolve() if self._source.folder else None
        if not folder or not (path := (folder / normalizeLinkText(address)).resolve()).is_relative_to(folder):
            raise UserError("It is not in the adventure's folder.")
        return read_at_most(path, pictures.MAX_BYTES, "a picture")

    def with_pictures(self, text: str) -> str:
        def stored(as_written: str, address: str, caption: str = "") -> str:
            if address not in self._keys and not address.startswith(pictures.SCHEME):
                if len(self._keys) >= MAX_PICTURES:
                    raise UserError(f"It shows more than {MAX_PICTURES} pictures, the most for one import.")
                try:
                    data = pictures.cleaned(self._picture_data(address), "It")
                    self._keys[address] = pictures.key_of(data)
                    self.plan.pictures[self._keys[address]] = data
                except (UserError, ValueError) as error:
                    self._keys[address] = ""
                    self.plan.warnings.append(f"The picture {quoted(address)} was left out. {error}")
            key = self._keys.get(address)
            return f"![{caption}]({pictures.SCHEME}{key})" if key else shortened(as_written, 600)

        def embedded(link: Wikilink) -> Wikilink | str:
            return (
                stored(str(link), link.name)
                if link.embedded and re.search(r"\.\w{3,4}$", link.name)
                else link
            )

        text = MARKDOWN_LINK.sub(
            lambda one: stored(*one.group(0, "address", "label")) if one["picture"] else one[0], text
        )
        return rewritten(text, embedded)

    def _add_creature(self, creature: StatLine, title: str) -> None:
        name = re.sub(r"^(?:\d+[.)]?|an?) +", "", creature.sheet.name) or title
        same = self.plan.creatures.get(fold(name))
        if same and same.sheet.stats == creature.sheet.stats:
            return
        if same:
            name = f"{name} ({title})"[:MAX_NAME]
            self.plan.warnings.append(
                f"Two creatures are called {quoted(same.sheet.name)}, so one is {quoted(name)}."
            )
        sheet = replace(creature.sheet, name=name, notes=links_as_words(creature.sheet.notes))
        self.plan.creatures[fold(name)] = creature._replace(sheet=sheet)
        self.plan.warnings += creature.warnings

    def add(self, section: Section, text: str) -> None:
        plan, text = self.plan, with_passages(text, section.heading, partial(has_stats, self._game))
        is_a_place = re.match(r"(?i)(?:area |room )?[a-z]?\d", section.title) or "> [!read]" in text
        folder = tidy_folder(
            "/".join(part.replace("/", "-") for part in (plan.title, *section.folder))[:MAX_NAME]
        )
        links = tuple(map(Link, page_text.linked_names(text)))
        kind: PageKind = (
            "scene" if re.match(r"(?i)scene\b", section.title) else "place" if is_a_place else "note"
        )
        plan.pages.append(
            Page(PageId(0), section.title, kind, text, folder, links=links, shown_as=neutral_name(kind))
        )
        for creatures in creatures_by_line(self._game, section.heading or section.title, text).values():
            for creature in creatures:
                self._add_creature(creature, section.title)
        for found in tables_in(text, section.heading or section.title):
            plan.tables.append(found.table)
            plan.warnings += (
                f"{found.table.name}: {one}" for one in (*found.notes, *coverage(found.table).warnings)
            )


def plan_for(
    game: AnyGame,
    source: Path | Pasted,
    taken: Collection[str],
    depth: int | None = None,
    encoding: str = "",
    progress: Progress = lambda _: None,
) -> Plan:
    """Read an adventure, split at headings down to `depth`. `taken` has the book's titles, folded."""
    if depth is not None and not 0 <= depth <= sections.DEEPEST:
        raise UserError(f"Split at a level from 1 to {sections.DEEPEST}, or 0 to keep it whole.")
    read = manuscript.read(source, encoding, lambda share: progress(share / 2))
    if not read.markdown.strip():
        raise UserError(f"{read.name} has no text in it.")
    planner = _Planner(game, read, Plan("", 0, [], warnings=list(read.warnings)))
    lines = unwrapped(planner.with_pictures(read.markdown).split("\n"), partial(has_stats, game))
    plan, headings = planner.plan, sections.headings_in(lines)
    plan.title = title_for_a_page(sections.title_of(headings) or read.title or read.name)
    plan.depth = sections.usual_depth(headings, len(lines)) if depth is None else depth
    plan.levels = sorted({heading.level for heading in headings})
    if sum(heading.level <= plan.depth for heading in headings) >= MAX_PAGES:
        raise UserError(
            f"That would make over {MAX_PAGES:,} pages, the most for one import. Split it less deeply."
        )
    parts = sections.split(lines, plan.title, plan.depth, lambda title: fold(title) in taken)
    renamed = [quoted(one.title) for one in parts if one.title != title_for_a_page(one.heading)]
    own_title, plan.title, linker = plan.title, parts[0].title, Linker(parts)
    for number, section in enumerate(parts):
        progress(0.5 + number / len(parts) / 2)
        planner.add(section, linker.linked(section))
    plan.pages[0] = replace(plan.pages[0], other_front_matter=read.front_matter)
    if renamed:
        plan.warnings.append(
            f"Some titles were in use, or their pages too long, so there are now {first_few(renamed, 8)}."
        )
    if linker.dead:
        plan.warnings.append(
            f"These links lead to no heading: {first_few([f'#{one}' for one in linker.dead], 12)}."
        )
    if read.title and fold(title_for_a_page(read.title)) != fold(own_title):
        plan.warnings.append(f"The file's own title, {quoted(read.title)}, gave way to its first heading.")
    return plan
