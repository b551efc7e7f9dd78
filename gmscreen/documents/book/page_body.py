"""A page's own text as blocks, for the GM."""

import re
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode
from msgspec.structs import replace

from gmrules.matching import fold
from gmrules.random_tables import DICE_IN_TEXT
from gmrules.text import capitalised, joined, listed
from gmscreen.documents.blocks import Block, Heading, Para, Run, runs_of
from gmscreen.documents.book.clicks import Click, opening
from gmscreen.documents.markdown import BODY, MarkdownBlocks, with_addresses
from gmscreen.model.book import page_text
from gmscreen.model.book.index import DEEPEST_EMBED, Book
from gmscreen.model.book.memory import Memory
from gmscreen.model.book.page_text import CLUE, READ, TASK, Passage
from gmscreen.model.book.wikilinks import Wikilink, links_as_words, rewritten
from gmscreen.model.book_records import Page

_DICE = re.compile(f"({DICE_IN_TEXT})")
_CALLOUT_TITLES = {READ: "Read aloud", CLUE: "Clue"}
_DEEPEST_CALLOUT = 5


class PageBody(MarkdownBlocks):
    """A converter of a page's text to blocks: clickable if `on_screen`, else with low-level headings."""

    def __init__(
        self, book: Book, memory: Memory, page: Page, on_screen: bool, part: str = "", depth: int = 0
    ) -> None:
        """With a `part`, only that much of the page is set, as another page embeds it `depth` deep."""
        self._text, self._depth = part or book.text(page), depth
        super().__init__(dict(book.campaign.pictures.used_in(self._text)))
        self._book, self._memory, self._page, self._on_screen = book, memory, page, on_screen
        self._targets = book.targets(page)
        self._passages = {passage.line: passage for passage in book.passages(page)}
        self._callouts: list[int] = []  # the first line of each callout that is being set

    def all(self, shape: Para = BODY) -> list[Block]:
        try:
            return list(self.of(page_text.parsed(self._text), shape))
        except RecursionError:  # thousands of nested emphases
            return [Para(self._text)]

    def block(self, node: SyntaxTreeNode, shape: Para) -> Iterator[Block]:
        if node.type == "callout":
            yield from self._callout(node)
        elif node.type == "paragraph" and (embed := self._embed_alone_in(node)):
            yield from self._embedded(embed, shape)
        elif shape.style == "summary" and node.type == "blockquote":  # players get it, so it keeps the tint
            yield from self.blocks(node.children, shape)
        elif shape.style == "summary" and node.type == "heading":
            yield replace(shape, text=tuple(run._replace(bold=True) for run in self.runs(node)))
        elif node.type == "heading":
            text = "".join(run.text for run in self.runs(node))
            yield Heading(text, max(2, int(node.tag[1])) if self._on_screen else 3)
        else:
            yield from super().block(node, shape)

    def _embed_alone_in(self, paragraph: SyntaxTreeNode) -> Wikilink | None:
        [only, *others] = paragraph.children[0].children or [paragraph]
        link: Wikilink | None = only.meta.get("link")
        return link if link and link.embedded and not others and self._depth < DEEPEST_EMBED else None

    def _embedded(self, link: Wikilink, shape: Para) -> list[Block]:
        source, part = self._book.embedded(link, self._page)
        if not part.strip():
            return [replace(shape, text=tuple(self._link(link, Run(""))))]
        inner = PageBody(self._book, self._memory, source, self._on_screen, part, self._depth + 1)
        return inner.all(shape if shape.style == "summary" else replace(shape, style="quote"))

    def _line(self, node: SyntaxTreeNode) -> int:
        return sum(self._callouts) + (node.map[0] if node.map else 0)

    def list_item(self, item: SyntaxTreeNode, shape: Para) -> Iterator[Block]:
        blocks = list(super().list_item(item, shape))
        runs = runs_of(blocks[0].text) if blocks and isinstance(blocks[0], Para) else ()
        if runs and (task := TASK.match(runs[0].text)):
            box = Run(
                "□" if task[1] == " " else "✓", link="" if self._depth else Click.TICK.link(self._line(item))
            )
            rest = runs[0]._replace(text=runs[0].text[task.end() - 1 :])
            blocks[0] = replace(shape, text=(box, rest, *runs[1:]), bullet="")
        return iter(blocks)

    def leaf(self, node: SyntaxTreeNode, look: Run) -> Iterator[Run]:
        if node.type == "wikilink":
            link = node.meta["link"]
            words = page_text.spoken(self._book.embedded(link, self._page)[1]) if link.embedded else ""
            yield from [look._replace(text=links_as_words(words))] if words else self._link(link, look)
        elif node.type in ("text", "code_inline") and self._on_screen:
            for place, part in enumerate(_DICE.split(node.content)):
                yield from (
                    [look._replace(text=part, link=Click.ROLL.link(part))]
                    if place % 2
                    else with_addresses(part, look)
                )
        else:
            yield from super().leaf(node, look)

    def address(self, link: SyntaxTreeNode) -> Iterator[Run]:
        return iter(()) if self._on_screen else super().address(link)

    def _link(self, link: Wikilink, look: Run) -> Iterator[Run]:
        target = self._targets.get(fold(link.name)) if link.name else self._page.target
        if target:
            yield look._replace(
                text=link.trail, link=opening(target, link.heading if self._on_screen else "")
            )
            return
        yield look._replace(text=link.words, link=Click.MAKE.link(link.name))
        if self._on_screen:
            yield Run(" (no page yet)", aside=True)

    def _callout(self, node: SyntaxTreeNode) -> Iterator[Block]:
        """Yield a callout's blocks, tinted only if it can be given, so a GM's aside never looks so."""
        line = self._line(node)
        passage = None if self._callouts or self._depth else self._passages.get(line)
        kind = _CALLOUT_TITLES[node.info] if passage else capitalised(node.info)
        title = rewritten(node.meta["title"], lambda link: link.words)
        head = [Run(joined(": ", kind, title), bold=True), *(self._status(passage) if passage else ())]
        if node.info == READ and not (passage or self._callouts or self._depth):
            head.append(Run("  (empty: put its words on the next line)", aside=True))
        shape = Para("", style="summary" if passage else "quote")
        body: list[Block] = [replace(shape, text=node.content)]
        if len(self._callouts) < _DEEPEST_CALLOUT:
            self._callouts.append(line + 1 - sum(self._callouts))
            body = list(self.of(page_text.parsed(node.content, inside=True), shape))
            self._callouts.pop()
        if body and isinstance(first := body[0], Para) and first == replace(shape, text=first.text):
            head += [Run("\n"), *runs_of(first.text)]
            del body[0]
        yield replace(shape, text=tuple(head))
        yield from body

    def _status(self, passage: Passage) -> Iterator[Run]:
        campaign = self._book.campaign
        if knowers := self._memory.known_since(self._page, passage):
            names = [player.name for player in campaign.known_players() if player.id in knowers]
            is_everyone = all(player.id in knowers for player in campaign.active_players())
            yield Run(f"  ✓ {'everyone' if is_everyone else listed(names)}", aside=True)
        if self._on_screen:
            yield Run(" · ", aside=True)
            yield Run("Read out" if passage.kind == READ else "Give…", link=Click.GIVE.link(passage.line))
