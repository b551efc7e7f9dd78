"""The session log as something to read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gmrules.text import capitalised
from gmscreen.documents.blocks import Block, Document, Grid, Heading, Marker, Masthead, Para, Run
from gmscreen.visibility.gate import View
from gmscreen.visibility.views import Line

_HEADINGS_FOR_CONTENTS = 6
_LINES_FOR_CONTENTS = 150
_TURNING_POINTS = 6


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def line_block(line: Line) -> Block:
    if line.kind == "scene" and not line.void:
        return Heading(line.story + "".join(f" ({tag})" for tag in line.tags if tag != "correction"), 2)
    aside = " ".join(filter(None, (line.detail, *(f"[{tag}]" for tag in line.tags))))
    runs = [Run(line.title + ": " * bool(line.body), bold=True)] if line.title else []
    runs.append(Run(line.body, italic=line.void))
    runs += [Run(("\n" if line.detail else " ") + aside, aside=True)] if aside else []
    return Para(tuple(runs), "body" if line.kind == "note" else "event")


def fight_summary(view: View, fight: Sequence[Line]) -> Para:
    """Who, how it ended, the damage, and the turning points."""
    blows = [line for line in fight if line.detail or line.harms or (line.title and line.actors)]
    names = {who: view.name(who) for line in blows for who in line.actors}
    damage: Counter[int] = Counter()
    vague: set[int] = set()
    felled: dict[int, str] = {}
    for harm in (harm for line in blows for harm in line.harms):
        damage[harm.who] += harm.amount or 0
        vague |= {harm.who} if harm.amount is None else set()
        felled |= {harm.who: view.name(harm.who)} if harm.felled else {}
    hurt = [
        f"{view.name(who)} ({'some' if who in vague else total})"
        for who, total in damage.items()
        if total or who in vague
    ]
    ending = (
        f"{capitalised(listed([*felled.values()]))} {'was' if len(felled) == 1 else 'were'} put out of it."
        if felled
        else "Nobody fell."
    )
    hardest = max(blows, key=lambda line: sum(harm.amount or 0 for harm in line.harms))
    points = [line for line in blows if line.notable or (line is hardest and line.harms)]
    points = [line for line in points if line.story or line in points[-_TURNING_POINTS:]]
    runs = [
        Run(f"A fight, in {len(blows)} exchange{'s' * (len(blows) > 1)}. ", bold=True),
        Run(f"{capitalised(listed([*names.values()]))}. {ending}"),
        *(Run("\nDamage taken: ", italic=True), Run(f"{', '.join(hurt)}.")) * bool(hurt),
        *(Run("\nTurning points: ", italic=True), Run(" ".join(line.body for line in points))) * bool(points),
    ]
    return Para(tuple(runs), "summary")


def _folded(view: View, lines: Sequence[Line]) -> Iterator[Block | Line]:
    """Notes made during a fight stay where they are, and its summary comes when it ends."""
    fight: list[Line] = []

    def ended() -> Iterator[Block | Line]:
        yield from [fight_summary(view, fight)] if any(line.harms for line in fight) else fight
        fight.clear()

    for line in (line for line in lines if not line.void):
        moved_on = fight and (
            line.session != fight[0].session or line.encounter not in (0, fight[0].encounter)
        )
        if moved_on or line.kind in ("scene", "start", "end"):
            yield from ended()
        if line.encounter and line.kind not in ("start", "end"):
            fight.append(line)
        elif line.kind not in ("start", "end"):
            yield line
    yield from ended()


def story_blocks(view: View, lines: Sequence[Line], summarise: bool) -> Iterator[Block]:
    for item in _folded(view, lines) if summarise else lines:
        yield line_block(item) if isinstance(item, Line) else item


def log_document(view: View, session: int | None = None, summarise: bool = False) -> Document:
    lines = list(view.lines(session))
    by_session: dict[int, list[Line]] = {}
    for line in lines:
        by_session.setdefault(line.session, []).append(line)
    body: list[Block] = []
    for number, own in by_session.items():
        title = next((line.story for line in reversed(own) if line.kind == "session"), "")
        body.append(Heading(f"Session {number}" + f": {title}" * bool(title)))
        body += story_blocks(view, [line for line in own if line.kind != "session"], summarise)
    cast = view.cast(lines, session)
    days = sorted({line.at[:10] for line in lines})
    when = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
    scope = f"Session {session}" if session else "The whole log"
    blocks: list[Block] = [
        Masthead(view.title, " · ".join(filter(None, (scope, view.readership, when))), view.game_title)
    ]
    headings = sum(isinstance(block, Heading) for block in body)
    if headings >= _HEADINGS_FOR_CONTENTS or len(body) >= _LINES_FOR_CONTENTS:
        blocks.append(Marker("contents"))
    if cast:
        party = [
            (Run(member.name, bold=True), Run(f", {member.about}" * bool(member.about)))
            for member in cast
            if member.pc
        ]
        others = listed([member.in_passing for member in cast if not member.pc])
        blocks += [
            Heading("The cast"),
            *map(Para, party),
            *[Para((Run("With ", italic=True), Run(f"{others}.")))] * bool(others),
        ]
    blocks += body or [Para("Nothing has happened yet.", "quote")]
    if cast:
        rows = tuple((member.name, member.about, capitalised(member.state)) for member in cast)
        blocks += [Heading("How things stand"), Grid((("Name", "Who", "State"), *rows))]
    return Document(
        f"{view.title}: {scope.lower()}", tuple(blocks), "book", f"{view.title} · {scope} · {view.readership}"
    )
