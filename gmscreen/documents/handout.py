"""Handouts, from Markdown. Raw HTML is only text, and the only pictures are those inside the campaign."""

from collections.abc import Iterator, Mapping
from typing import cast

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from gmscreen.documents.blocks import (
    Block,
    Document,
    Grid,
    Group,
    Heading,
    Layout,
    Marker,
    Masthead,
    Para,
    Picture,
    Run,
)
from gmscreen.storage.pictures import SCHEME
from gmscreen.visibility.views import Paper

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_DEEPEST = 30
_BODY = Para("")


def _inline(
    node: SyntaxTreeNode, pictures: Mapping[str, bytes], look: Run, depth: int = 0
) -> Iterator[Run | Picture]:
    for child in node.children:
        if child.type == "image":
            data = pictures.get(str(child.attrs["src"]).removeprefix(SCHEME))
            yield (
                Picture(data, child.content)
                if data
                else look._replace(text=f"[{child.content or 'picture'}]")
            )
        elif child.type.endswith("break"):  # whoever ends a line in a letter or a verse means it
            yield look._replace(text="\n")
        elif child.children and depth < _DEEPEST:
            inner = look._replace(
                bold=look.bold or child.type == "strong", italic=look.italic or child.type == "em"
            )
            yield from _inline(child, pictures, inner, depth + 1)
        else:
            yield look._replace(text="".join(token.content for token in child.to_tokens()))


def _plain(node: SyntaxTreeNode) -> str:
    return "".join(run.text for run in _inline(node, {}, Run("")) if isinstance(run, Run))


def _paragraph(node: SyntaxTreeNode, pictures: Mapping[str, bytes], shape: Para) -> Iterator[Block]:
    runs: list[Run] = []
    for part in (*_inline(node, pictures, Run("")), None):
        if isinstance(part, Run):
            runs.append(part)
            continue
        if any(run.text.strip() for run in runs):
            yield Para(tuple(runs), style=shape.style, bullet=shape.bullet, depth=shape.depth)
        if part:
            yield part
        runs = []


def _blocks(nodes: list[SyntaxTreeNode], pictures: Mapping[str, bytes], shape: Para) -> Iterator[Block]:
    for node in nodes:
        if node.type == "heading":
            yield Heading(_plain(node), level=int(node.tag[1]))
        elif node.type == "paragraph":
            yield from _paragraph(node, pictures, shape)
        elif node.type == "blockquote":
            yield from _blocks(node.children, pictures, Para("", style="quote", bullet="", depth=shape.depth))
        elif node.type.endswith("_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                bullet = f"{number}." if node.type == "ordered_list" else "•"
                yield from _blocks(
                    item.children, pictures, Para("", style=shape.style, bullet=bullet, depth=shape.depth + 1)
                )
        elif node.type == "table":
            yield Grid(
                tuple(tuple(map(_plain, row.children)) for part in node.children for row in part.children)
            )
        elif node.type == "hr":
            yield Marker("rule")
        else:
            yield Para(node.content.rstrip(), style="quote")
        shape = Para("", style=shape.style, bullet="", depth=shape.depth)


def markdown_blocks(text: str, paper: Paper, shape: Para = _BODY) -> tuple[Block, ...]:
    try:
        return tuple(_blocks(SyntaxTreeNode(_MARKDOWN.parse(text)).children, dict(paper.pictures), shape))
    except RecursionError:  # thousands of nested emphases
        return (Para(text),)


def handout_document(paper: Paper) -> Document:
    front = markdown_blocks(
        paper.text, paper, Para("", style="front") if paper.style == "postcard" else _BODY
    )
    if paper.style == "postcard":
        back = markdown_blocks(paper.back, paper) or (Para(" "),)
        sides = Group((Masthead(paper.title), *front), paper.title), Group(back, paper.title)
        return Document(paper.title, sides, layout="postcard")
    return Document(paper.title, (Masthead(paper.title), *front), layout=cast(Layout, paper.style))
