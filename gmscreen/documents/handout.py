"""Handouts, from Markdown."""

from collections.abc import Sequence

from gmrules.markdown.parser import parsed
from gmscreen.documents.blocks import (
    Block,
    Document,
    Group,
    Heading,
    Masthead,
    Para,
    Run,
)
from gmscreen.documents.markdown import BODY, MarkdownBlocks
from gmscreen.visibility.views import Paper


def markdown_blocks(text: str, paper: Paper, shape: Para = BODY) -> tuple[Block, ...]:
    try:
        return tuple(MarkdownBlocks(dict(paper.pictures)).of(parsed(text), shape))
    except RecursionError:  # thousands of nested emphases
        return (Para(text),)


def handout_inset(paper: Paper, tags: Sequence[str] = ()) -> Group:
    """Return a handout as an inset for another document, with its headings kept out of the contents."""
    marks = "".join(f" [{tag}]" for tag in tags)
    title = Para((Run(f"Handout: {paper.title}", bold=True), Run(marks, aside=True)), leads=True)
    blocks = markdown_blocks(paper.text, paper)
    if paper.back.strip():
        blocks += (Para("On the back", style="small", leads=True), *markdown_blocks(paper.back, paper))
    lowered = (Heading(block.text, 3) if isinstance(block, Heading) else block for block in blocks)
    return Group((title, *lowered), kind="inset")


def handout_document(paper: Paper) -> Document:
    front = markdown_blocks(paper.text, paper, Para("", style="front") if paper.style == "postcard" else BODY)
    if paper.style == "postcard":
        back = markdown_blocks(paper.back, paper) or (Para(" "),)
        sides = Group((Masthead(paper.title), *front), paper.title), Group(back, paper.title)
        return Document(paper.title, sides, layout="postcard")
    blocks = Masthead(paper.title), *front
    if paper.style == "poster":
        return Document(paper.title, (Group(blocks, kind="page"),), layout="poster")
    return Document(paper.title, blocks, layout=paper.style)
