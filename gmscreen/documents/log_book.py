"""A log's line, and a table of how its characters stand, as blocks."""

from collections.abc import Sequence

from gmrules.text import capitalised, joined
from gmscreen.documents.blocks import Block, Grid, Heading, Marker, Para, Run
from gmscreen.model import entry_kinds
from gmscreen.model.book_records import is_neutral
from gmscreen.visibility.views import CastMember, Line


def line_block(line: Line) -> Block:
    if line.kind == entry_kinds.SceneHeading.key and is_neutral(line.story) and not line.void:
        return Marker("rule")
    if line.kind in (entry_kinds.SceneHeading.key, entry_kinds.TurnHeading.key) and not line.void:
        return Heading(line.story + "".join(f" ({tag})" for tag in line.tags if tag != "correction"), level=2)
    is_marked = line.is_high_point or (line.kind == entry_kinds.Died.key and not line.encounter)
    runs = [Run("★ ", bold=True)] if line.is_high_point else []
    is_said_again = line.kind not in entry_kinds.KINDS and f" {line.title.lower()} " in line.body
    if line.title and not is_said_again:
        runs.append(Run(f"{line.title}: " if line.body else line.title, bold=True))
    if line.markdown:
        from gmscreen.documents.markdown import styled

        runs += styled(line.markdown)
    else:
        runs.append(Run(line.body, bold=is_marked, italic=line.void))
    if aside := joined(" ", line.detail, *(f"[{tag}]" for tag in line.tags)):
        gap = "\n" if line.detail else " "
        runs.append(Run(gap + aside, aside=True))
    return Para(
        tuple(runs), style="body" if line.kind in (entry_kinds.Note.key, entry_kinds.ReadOut.key) else "event"
    )


def how_things_stand(cast: Sequence[CastMember], level: int = 1) -> list[Block]:
    """Return a table of some characters' health and conditions, and their purses if the reader knows any."""
    columns = 3 + any(member.purse for member in cast)
    rows = [
        ("Name", "Who", "State", "Purse"),
        *((one.name, one.about, capitalised(one.state), one.purse) for one in cast),
    ]
    return [Heading("How things stand", level), Grid(tuple(row[:columns] for row in rows))] if cast else []
