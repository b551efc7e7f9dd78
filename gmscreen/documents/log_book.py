"""The session log as something to read."""

from collections.abc import Iterable, Iterator, Sequence

from gmrules.ids import CharacterId
from gmrules.text import capitalised, counted, joined, listed
from gmscreen.documents.blocks import Block, Document, Grid, Heading, Marker, Masthead, Para, Run
from gmscreen.model import entry_kinds
from gmscreen.visibility.gate import View
from gmscreen.visibility.views import CastMember, Harm, Line, Paper

_HEADINGS_FOR_CONTENTS = 6
_LINES_FOR_CONTENTS = 150
_TURNING_POINTS = 6


def line_block(line: Line) -> Block:
    if line.kind in (entry_kinds.SceneHeading.key, entry_kinds.TurnHeading.key) and not line.void:
        return Heading(line.story + "".join(f" ({tag})" for tag in line.tags if tag != "correction"), level=2)
    runs = []
    if line.title:
        runs.append(Run(f"{line.title}: " if line.body else line.title, bold=True))
    if line.markdown:
        from gmscreen.documents.markdown import styled

        runs += styled(line.markdown)
    else:
        runs.append(Run(line.body, italic=line.void))
    if aside := joined(" ", line.detail, *(f"[{tag}]" for tag in line.tags)):
        gap = "\n" if line.detail else " "
        runs.append(Run(gap + aside, aside=True))
    return Para(tuple(runs), style="body" if line.kind == entry_kinds.Note.key else "event")


def _known_damage(harms: Iterable[Harm]) -> int:
    return sum(harm.amount for harm in harms if harm.amount is not None)


def _damage_taken(view: View, harms: Sequence[Harm]) -> list[str]:
    """List each character's damage, as "Ann (7)", or "Rat (some)" if the reader may not know the amount."""
    by_character: dict[CharacterId, list[Harm]] = {}
    for harm in harms:
        by_character.setdefault(harm.who, []).append(harm)
    hurt = []
    for who, own in by_character.items():
        if any(harm.amount is None for harm in own):
            hurt.append(f"{view.name(who)} (some)")
        elif total := _known_damage(own):
            hurt.append(f"{view.name(who)} ({total})")
    return hurt


def _ending(view: View, harms: Sequence[Harm]) -> str:
    felled = dict.fromkeys(harm.who for harm in harms if harm.felled)
    if not felled:
        return "Nobody fell."
    names = capitalised(listed([view.name(who) for who in felled]))
    verb = "was" if len(felled) == 1 else "were"
    return f"{names} {verb} put out of it."


def _turning_points(blows: Sequence[Line]) -> list[Line]:
    """Return the last few notable blows, counting the hardest, and any earlier ones that the GM narrated."""
    hardest = max(blows, key=lambda line: _known_damage(line.harms))
    notable = [line for line in blows if line.notable or (line is hardest and line.harms)]
    return [line for line in notable if line.story or line in notable[-_TURNING_POINTS:]]


def fight_summary(view: View, fight: Sequence[Line]) -> Para:
    """Return a paragraph on a fight: who fought, how it ended, the damage and the turning points."""
    blows = [line for line in fight if line.detail or line.harms or (line.title and line.actors)]
    harms = [harm for line in blows for harm in line.harms]
    fighters = dict.fromkeys(who for line in blows for who in line.actors)
    names = capitalised(listed([view.name(who) for who in fighters]))
    exchanges = sum(line.kind not in entry_kinds.KINDS for line in blows)  # those are the game's own kinds
    runs = [
        Run(f"A fight, in {counted(exchanges, 'exchange')}. " if exchanges else "A fight. ", bold=True),
        Run(f"{names}. {_ending(view, harms)}"),
    ]
    if hurt := _damage_taken(view, harms):
        runs += [Run("\nDamage taken: ", italic=True), Run(f"{', '.join(hurt)}.")]
    if points := _turning_points(blows):
        runs += [Run("\nTurning points: ", italic=True), Run(" ".join(line.body for line in points))]
    return Para(tuple(runs), style="summary")


def _summed_up(view: View, stretch: Sequence[Line]) -> list[Block | Line]:
    """Replace a fight's lines with a summary at its last blow, keeping the notes made during the fight."""
    fight = [line for line in stretch if line.encounter]
    if not any(line.harms for line in fight):
        return [*stretch]
    last = stretch.index(fight[-1])
    notes = (line for line in stretch[:last] if not line.encounter)
    return [*notes, fight_summary(view, fight), *stretch[last + 1 :]]


def _folded(view: View, lines: Sequence[Line]) -> Iterator[Block | Line]:
    stretch: list[Line] = []  # from a fight's first line to whatever ends it
    for line in (line for line in lines if not line.void):
        is_marker = line.kind in (entry_kinds.FightStarted.key, entry_kinds.FightEnded.key)
        moved_on = stretch and (
            line.session != stretch[0].session or line.encounter not in (None, stretch[0].encounter)
        )
        if moved_on or is_marker or line.kind == entry_kinds.SceneHeading.key:
            yield from _summed_up(view, stretch)
            stretch = []
        if is_marker:
            continue
        if line.encounter or stretch:
            stretch.append(line)
        else:
            yield line
    yield from _summed_up(view, stretch)


def story_blocks(view: View, lines: Sequence[Line], summarise: bool, shown: set[Paper]) -> Iterator[Block]:
    """Yield log lines as blocks. A handout is set in full where first given, and added to `shown`."""
    for item in _folded(view, lines) if summarise else lines:
        if not isinstance(item, Line):
            yield item
        elif (
            item.kind == entry_kinds.HandoutGiven.key
            and (paper := view.paper_given_in(item))
            and paper not in shown
        ):
            from gmscreen.documents.handout import handout_inset

            shown.add(paper)
            if item.story:
                yield Para(item.story)
            yield handout_inset(paper, item.tags)
        else:
            yield line_block(item)


def how_things_stand(cast: Sequence[CastMember]) -> list[Block]:
    rows = tuple((member.name, member.about, capitalised(member.state)) for member in cast)
    return [Heading("How things stand"), Grid((("Name", "Who", "State"), *rows))] if cast else []


def log_document(view: View, session: int | None = None, summarise: bool = False) -> Document:
    lines = list(view.lines(session))
    by_session: dict[int, list[Line]] = {}
    for line in lines:
        by_session.setdefault(line.session, []).append(line)
    body: list[Block] = []
    shown: set[Paper] = set()
    for number, own in by_session.items():
        title = next(
            (line.story for line in reversed(own) if line.kind == entry_kinds.SessionHeading.key), ""
        )
        body.append(Heading(joined(": ", f"Session {number}", title)))
        body += story_blocks(
            view, [line for line in own if line.kind != entry_kinds.SessionHeading.key], summarise, shown
        )
    cast = view.cast(lines, session)
    days = sorted({line.at[:10] for line in lines})
    when = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
    scope = f"Session {session}" if session else "The whole log"
    blocks: list[Block] = [
        Masthead(view.title, subtitle=joined(" · ", scope, view.readership, when), kicker=view.game_title)
    ]
    headings = sum(isinstance(block, Heading) for block in body)
    if headings >= _HEADINGS_FOR_CONTENTS or len(body) >= _LINES_FOR_CONTENTS:
        blocks.append(Marker("contents"))
    if cast:
        party = [
            (Run(member.name, bold=True), Run(f", {member.about}" if member.about else ""))
            for member in cast
            if member.pc
        ]
        others = listed([member.in_passing for member in cast if not member.pc])
        blocks += [Heading("The cast"), *map(Para, party)]
        if others:
            blocks.append(Para((Run("With ", italic=True), Run(f"{others}."))))
    blocks += body or [Para("Nothing has happened yet.", style="quote")]
    blocks += how_things_stand(cast)
    return Document(
        f"{view.title}: {scope.lower()}",
        tuple(blocks),
        layout="book",
        running_head=f"{view.title} · {scope} · {view.readership}",
    )
