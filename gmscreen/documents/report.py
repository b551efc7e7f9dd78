"""A player's letter for one turn, as a document."""

from collections.abc import Iterator

from gmrules.text import capitalised, joined
from gmscreen.documents.blocks import Block, Document, Heading, Masthead, Para, Run
from gmscreen.documents.handout import handout_inset
from gmscreen.documents.log_book import line_block
from gmscreen.documents.sheets import profile_blocks
from gmscreen.model import entry_kinds
from gmscreen.visibility.views import Report


def _news(report: Report) -> Iterator[Block]:
    """Yield a report's lines as blocks. A handout replaces its line, or comes last if that is reworded."""
    waiting = list(report.handouts)
    for line in report.lines:
        paper = next((one for one in waiting if capitalised(one.title) == line.body), None)
        if paper and line.kind == entry_kinds.HandoutGiven.key:
            waiting.remove(paper)
            yield handout_inset(paper, line.tags)
        elif line.kind != entry_kinds.SessionHeading.key:
            yield line_block(line)
    yield from map(handout_inset, waiting)


def report_document(report: Report) -> Document:
    blocks: list[Block] = [
        Masthead(report.campaign, subtitle=f"For {report.name}", kicker=f"Turn {report.turn}")
    ]
    if report.greeting.strip():
        blocks.append(Para(report.greeting))
    if report.corrections:
        blocks.append(Heading("Corrections to earlier reports"))
    for line in report.corrections:
        said = joined(": ", line.title, line.body)
        blocks.append(
            Para(
                (
                    Run("Please disregard: " if line.void else "An earlier event is corrected. ", bold=True),
                    Run(said),
                )
            )
        )
    news = list(_news(report))
    blocks += [Heading("What happened")] if report.corrections else []
    blocks += news or [Para("Nothing new has reached you this turn.")]
    for profile in report.characters:
        blocks += [Heading(profile.name), *profile_blocks(profile, "State", brief=True)]
    due = (
        f"Please send your next orders by {report.deadline}."
        if report.deadline
        else "Send your next orders when you can."
    )
    blocks += [Heading("Next turn"), Para((Run(due, bold=True),))]
    if report.close.strip():
        blocks.append(Para(report.close))
    title = f"{report.campaign}: turn {report.turn}"
    return Document(title, tuple(blocks), layout="book", running_head=f"{title} · For {report.name}")
