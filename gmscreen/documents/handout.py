"""Handouts, from Markdown."""

from typing import cast

from markdown_it import MarkdownIt

from gmscreen.documents.blocks import (
    Block,
    Document,
    Group,
    Layout,
    Masthead,
    Para,
)
from gmscreen.documents.markdown import BODY, MarkdownBlocks
from gmscreen.visibility.views import Paper

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def markdown_blocks(text: str, paper: Paper, shape: Para = BODY) -> tuple[Block, ...]:
    try:
        return tuple(MarkdownBlocks(dict(paper.pictures)).of(_MARKDOWN.parse(text), shape))
    except RecursionError:  # thousands of nested emphases
        return (Para(text),)


def handout_document(paper: Paper) -> Document:
    front = markdown_blocks(paper.text, paper, Para("", style="front") if paper.style == "postcard" else BODY)
    if paper.style == "postcard":
        back = markdown_blocks(paper.back, paper) or (Para(" "),)
        sides = Group((Masthead(paper.title), *front), paper.title), Group(back, paper.title)
        return Document(paper.title, sides, layout="postcard")
    return Document(paper.title, (Masthead(paper.title), *front), layout=cast(Layout, paper.style))
