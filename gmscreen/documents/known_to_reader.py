"""All that one reader knows, for the GM to look over."""

from collections.abc import Iterator
from typing import NamedTuple

from gmrules.text import capitalised, joined
from gmscreen.documents.blocks import Block, Heading, Para, Picture, Run
from gmscreen.documents.handout import markdown_blocks
from gmscreen.documents.log_book import line_block
from gmscreen.model import entry_kinds
from gmscreen.visibility.gate import View

_LINES = 500


class KnownToReader(NamedTuple):
    log: tuple[Block, ...]
    people: tuple[Block, ...]
    handouts: tuple[Block, ...]


def _log(view: View) -> Iterator[Block]:
    lines = view.latest_lines(_LINES)
    if len(lines) == _LINES:
        yield Para(f"These are their latest {_LINES} entries. The log's export has them all.", "quote")
    for line in lines:
        yield (
            Heading(joined(": ", line.title, line.story))
            if line.kind == entry_kinds.SessionHeading.key
            else line_block(line)
        )


def _people(view: View) -> Iterator[Block]:
    for profile in (*view.sheets(), *view.cards()):
        described = profile.description
        yield Heading(profile.name, 2)
        if profile.portrait:
            yield Picture(profile.portrait)
        numbers = " · ".join(f"{label} {value}" for label, value in (*described.stats, *described.derived))
        yield Para(joined("\n", capitalised(joined(", ", described.summary, profile.state)), numbers))
        for section in described.sections:
            yield from (Para((Run(f"{label}: ", bold=True), Run(text))) for label, text in section.rows)


def _handouts(view: View) -> Iterator[Block]:
    for paper in view.papers():
        yield Heading(paper.title)
        yield from markdown_blocks(f"{paper.text}\n\n{paper.back}", paper)


def known_to_reader(view: View) -> KnownToReader:
    return KnownToReader(
        log=tuple(_log(view)) or (Para("They have been told nothing yet.", "quote"),),
        people=tuple(_people(view)) or (Para("They have met nobody yet.", "quote"),),
        handouts=tuple(_handouts(view)) or (Para("They have been given no handouts.", "quote"),),
    )
