"""Markdown to blocks. Raw HTML is only text, and the only pictures are those inside the campaign."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from markdown_it.common.normalize_url import normalizeLinkText
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec.structs import replace

from gmrules.markdown.parser import markdown_parser, parsed
from gmrules.markdown.wikilinks import links_as_words
from gmscreen.documents.blocks import Block, Grid, Heading, Marker, Para, Picture, Run
from gmscreen.storage.pictures import SCHEME

BODY = Para("")
_DEEPEST = 30
_BARE_ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?)])")


def _live(address: str) -> str:
    """Return a web or mail address, or "" for any other, so a document never opens a file or a program."""
    return address if address.lower().startswith(("http://", "https://", "mailto:")) else ""


def with_addresses(text: str, look: Run) -> Iterator[Run]:
    """Yield a text as runs, in which each bare web address is live."""
    for place, part in enumerate(_BARE_ADDRESS.split(text)):
        if part:
            yield look._replace(text=part, address=part if place % 2 else look.address)


def styled(markdown: str) -> tuple[Run, ...]:
    """Return a line of Markdown, such as a table's result, as runs."""
    return MarkdownBlocks({}).runs(SyntaxTreeNode(markdown_parser().parseInline(markdown)))


class MarkdownBlocks:
    """A converter of Markdown to blocks. A `shape` is an empty Para that gives style, bullet and depth."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self._pictures = pictures

    def of(self, tokens: Sequence[Token], shape: Para = BODY) -> Iterator[Block]:
        return self.blocks(SyntaxTreeNode(tokens).children, shape)

    def blocks(self, nodes: Iterable[SyntaxTreeNode], shape: Para) -> Iterator[Block]:
        for node in nodes:
            yield from self.block(node, shape)
            shape = replace(shape, bullet="")

    def block(self, node: SyntaxTreeNode, shape: Para) -> Iterator[Block]:
        if node.type == "heading":
            yield Heading("".join(run.text for run in self.runs(node)), level=int(node.tag[1]))
        elif node.type == "paragraph":
            yield from self._paragraph(node, shape)
        elif node.type == "blockquote":
            yield from self.blocks(node.children, Para("", style="quote", depth=shape.depth))
        elif node.type.endswith("_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                bullet = f"{number}." if node.type == "ordered_list" else "•"
                yield from self.list_item(item, replace(shape, bullet=bullet, depth=shape.depth + 1))
        elif node.type == "table":
            cells = tuple(
                tuple(map(self.runs, row.children)) for part in node.children for row in part.children
            )
            yield Grid(
                tuple(tuple("".join(run.text for run in cell) for cell in row) for row in cells), cells
            )
        elif node.type == "footnote_reference":
            yield from self.blocks(
                node.children, Para("", style="small", bullet=f"[{node.meta['label']}]", depth=1)
            )
        elif node.type == "callout":
            yield from self.of(parsed(f"{node.meta['title']}\n\n{node.content}"), Para("", style="quote"))
        elif node.type == "hr":
            yield Marker("rule")
        else:
            yield Para(node.content.rstrip(), style="quote")

    def list_item(self, item: SyntaxTreeNode, shape: Para) -> Iterator[Block]:
        return self.blocks(item.children, shape)

    def runs(self, node: SyntaxTreeNode) -> tuple[Run, ...]:
        """Return a node's text as runs, with each picture replaced by its caption in brackets."""
        parts = self._inline(node, Run(""))
        return tuple(
            part if isinstance(part, Run) else Run(f"[{part.caption or 'picture'}]") for part in parts
        )

    def leaf(self, node: SyntaxTreeNode, look: Run) -> Iterator[Run]:
        if node.type == "wikilink":
            yield look._replace(text=node.meta["link"].words)
        elif node.type == "footnote_ref":
            yield Run(f" [{links_as_words(node.meta['note']) or node.meta.get('label', '')}]", aside=True)
        else:
            yield from with_addresses("".join(token.content for token in node.to_tokens()), look)

    def address(self, link: SyntaxTreeNode) -> Iterator[Run]:
        """Yield a link's address to print after its words, unless the words already show it."""
        address = str(link.attrs["href"])
        shown = normalizeLinkText(address).removeprefix("mailto:")
        words = "".join(token.content for token in link.to_tokens())
        leads_out = any(sign in address for sign in ":/.") and not address.startswith("#")
        if leads_out and shown != words:
            yield Run(f" ({shown})", aside=True, address=_live(address))

    def _inline(self, node: SyntaxTreeNode, look: Run, depth: int = 0) -> Iterator[Run | Picture]:
        for child in node.children:
            if child.type == "image":
                data = self._pictures.get(str(child.attrs["src"]).removeprefix(SCHEME))
                yield (
                    Picture(data, child.content)
                    if data
                    else look._replace(text=f"[{child.content or 'picture'}]")
                )
            elif child.type.endswith("break"):  # whoever ends a line in a letter or a verse means it
                yield look._replace(text="\n")
            elif child.children and depth < _DEEPEST:
                inner = look._replace(
                    bold=look.bold or child.type in ("strong", "mark"),
                    italic=look.italic or child.type == "em",
                    struck=look.struck or child.type == "s",
                    address=_live(str(child.attrs["href"])) if child.type == "link" else look.address,
                )
                yield from self._inline(child, inner, depth + 1)
                if child.type == "link":
                    yield from self.address(child)
            else:
                yield from self.leaf(child, look)

    def _paragraph(self, node: SyntaxTreeNode, shape: Para) -> Iterator[Block]:
        runs: list[Run] = []
        for part in (*self._inline(node, Run("")), None):
            if isinstance(part, Run):
                runs.append(part)
                continue
            if any(run.text.strip() for run in runs):
                yield replace(shape, text=tuple(runs))
            if part:
                yield part
            runs = []
