"""A session as a chapter, and the whole campaign as a book of them."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from gmrules.ids import CharacterId
from gmrules.text import joined
from gmscreen.documents.blocks import Block, Document, Heading, Marker, Masthead, Ornament, Para, Run
from gmscreen.documents.chronicle import drawings
from gmscreen.documents.chronicle.fights import Fight, fates_after, fight_blocks, with_fights
from gmscreen.documents.handout import handout_inset
from gmscreen.documents.log_book import how_things_stand, line_block
from gmscreen.model import entry_kinds
from gmscreen.visibility.alike_lines import told_together
from gmscreen.visibility.gate import View
from gmscreen.visibility.sentences import by_sort
from gmscreen.visibility.views import CastMember, Line, Paper

_HEADINGS_FOR_CONTENTS = 9
_ON_ONE_SIDE, _A_LINE = 800, 30  # characters of a handout that its picture surely shows, and of a line
_RULE = Marker("rule")
# Kinds that the pictures or the fight's own telling stand for.
_TOLD_OTHERWISE = {
    kind.key
    for kind in (
        entry_kinds.SessionHeading,
        entry_kinds.FightStarted,
        entry_kinds.FightEnded,
        entry_kinds.AreaRevealed,
    )
}
_BOOKKEEPING = {entry_kinds.ClockAdvanced.key, entry_kinds.InitiativeSet.key, entry_kinds.CalledOff.key}


def is_spared(line: Line, summarise: bool) -> bool:
    """Return whether a session's log has no line for an entry, unless the GM makes it a high point."""
    return line.kind in _TOLD_OTHERWISE or (summarise and (line.void or line.kind in _BOOKKEEPING))


def _real_dates(lines: Sequence[Line]) -> str:
    days = sorted({date.fromisoformat(line.at[:10]) for line in lines if line.at})
    return " to ".join(f"{day.day} {day:%B %Y}" for day in dict.fromkeys(days[:1] + days[-1:]))


def _with_label(label: str, text: str) -> list[Block]:
    return [Para((Run(f"{label} ", bold=True), Run(text)))] if text else []


def _gathered(dealings: Sequence[Line]) -> str:
    """Return all that anyone got in one sentence, and then the other dealings as they were."""
    gains = ((name, "get", goods) for line in dealings for name, goods in line.gains)
    return joined(
        " ", entry_kinds.dealings_in_words(gains), *(line.body for line in dealings if not line.gains)
    )


def _without_idle_rules(blocks: Sequence[Block]) -> list[Block]:
    """Return blocks with an unnamed room's rule only where it parts one passage from another."""
    kept: list[Block] = []
    for block, following in zip(blocks, (*blocks[1:], _RULE), strict=False):
        is_idle = (
            not kept or isinstance(kept[-1], Heading) or following == _RULE or isinstance(following, Heading)
        )
        kept += [] if block == _RULE and is_idle else [block]
    return kept


class _Chronicle:
    """The writer of one document. It shows each face and each handout only where it first comes."""

    def __init__(self, view: View, summarise: bool, with_odds: bool) -> None:
        self._view, self._summarise, self._with_odds = view, summarise, with_odds
        self._met: set[CharacterId] = set()
        self._shown: set[Paper] = set()

    def _new_faces(self, line: Line) -> Iterator[Block]:
        new = [who for who in dict.fromkeys((*line.actors, *line.spoken_of)) if who not in self._met]
        self._met.update(new)
        faces = [face for face in map(self._view.face, new) if not face.pc and (face.portrait or face.emblem)]
        if faces:
            yield Ornament(partial(drawings.faces, tuple(faces), (), by_sort([face.name for face in faces])))

    def _line(self, line: Line) -> Iterator[Block]:
        if is_spared(line, self._summarise) and not line.is_high_point:
            return
        paper = self._view.paper_given_in(line) if line.kind == entry_kinds.HandoutGiven.key else None
        if paper and paper not in self._shown:
            self._shown.add(paper)
            yield from [Para(line.story)] if line.story else []
            inset = handout_inset(paper, line.tags)
            is_short = len(paper.text) + _A_LINE * paper.text.count("\n") < _ON_ONE_SIDE
            is_one_prop = (
                paper.style != "plain" and is_short and not (paper.back or paper.pictures or line.tags)
            )
            yield Ornament(partial(drawings.prop, paper), inset) if is_one_prop else inset
            return
        if self._summarise and line.event:  # a sentence tells its own outcome
            line = replace(line, detail="", title=line.title if line.kind in entry_kinds.KINDS else "")
        yield line_block(line)
        yield from () if line.void else self._new_faces(line)

    def _story(self, items: Sequence[Line | Fight]) -> Iterator[Block]:
        for _, group in groupby(items, type):
            run = list(group)
            lines = [item for item in run if isinstance(item, Line)]
            for line in told_together(lines, self._view.name) if self._summarise else lines:
                yield from self._line(line)
            for fight in (item for item in run if isinstance(item, Fight)):
                yield from self._fight(fight)

    def _fight(self, fight: Fight) -> Iterator[Block]:
        self._met.update(who for line in fight.blows for who in line.actors)
        aside = self._line if self._summarise else lambda _: ()
        yield from fight_blocks(self._view, fight, self._with_odds, aside)
        if not self._summarise:
            yield Para((Run("Blow by blow", italic=True),), leads=True)
            for line in fight.lines:
                yield from self._line(line)
        yield _RULE  # so that what follows is no part of the last blow

    def _ending(
        self, lines: Sequence[Line], fights: Sequence[Fight], cast: Sequence[CastMember]
    ) -> Iterator[Block]:
        def told(kind: str) -> list[Line]:
            return [line for line in lines if line.kind == kind and not line.void]

        dead = {who for line in told(entry_kinds.Died.key) for who in line.actors}
        blows = [line for fight in fights for line in fight.blows]
        fought, fates = {who for line in blows for who in line.actors}, fates_after(blows)
        fought.update(who for fight in fights for who in fight.foes)
        foes = [one for one in cast if not one.pc and one.id in fought]
        at_large = [one.in_passing for one in foes if one.is_at_large and fates.get(one.id, "fled") == "fled"]
        yield from how_things_stand(
            [one for one in cast if one.pc and (one.is_at_large or one.id in dead)], level=2
        )
        died = [one for one in cast if one.id in dead]
        yield from _with_label("Died:", by_sort([one.in_passing for one in died if one not in foes]))
        yield from _with_label(
            "Slain in the fighting:", by_sort([one.in_passing for one in died if one in foes])
        )
        yield from _with_label("Still at large:", by_sort(at_large))
        yield from _with_label("Gained and lost:", _gathered(told(entry_kinds.GoodsMoved.key)))
        yield from _with_label("Clues:", " ".join(line.body for line in told(entry_kinds.ClueGiven.key)))

    def session(self, number: int, lines: Sequence[Line]) -> tuple[str, list[Block]]:
        """Return a session's title, and all that goes under it."""
        view = self._view
        title, opening = view.opening_of(number)
        headed = (
            line.story
            for line in reversed(lines)
            if line.kind == entry_kinds.SessionHeading.key and not line.void
        )
        lines_kept = [line for line in lines if not line.is_left_out]
        items = list(with_fights(lines_kept))
        cast = view.cast(lines, number)
        acted = {who for line in lines for who in line.actors}
        party = [one for one in cast if one.pc and (one.is_at_large or one.id in acted)]
        game_dates = [line.date for line in lines if line.date]
        when = joined(" · ", _real_dates(lines), " to ".join(dict.fromkeys(game_dates[:1] + game_dates[-1:])))
        blocks: list[Block] = [Para(when, "small")] if when else []
        if party:
            names = " · ".join(one.name for one in party)
            blocks.append(
                Ornament(partial(drawings.faces, tuple(view.face(one.id) for one in party), (), names))
            )
        blocks += [Para(opening, "quote")] if opening else []
        blocks += _without_idle_rules([*self._story(items)]) or [Para("Nothing has happened yet.", "quote")]
        blocks += (Ornament(partial(drawings.explored, *maps)) for maps in view.maps_explored_in(number))
        blocks += self._ending(lines_kept, [item for item in items if isinstance(item, Fight)], cast)
        return joined(": ", f"Session {number}", title or next(headed, "")), blocks


def _the_cast(cast: Sequence[CastMember]) -> Iterator[Block]:
    if cast:
        yield Heading("The cast")
    for one in (one for one in cast if one.pc):
        yield Para(
            (Run(one.name + " †" * one.is_dead, bold=True), Run(f", {one.about}" if one.about else ""))
        )
    for label, is_dead in (("With", False), ("The dead:", True)):
        others = [one.in_passing for one in cast if not one.pc and one.is_dead == is_dead]
        yield from _with_label(label, by_sort(others) + "." * bool(others))


def log_document(view: View, session: int | None = None, summarise: bool = False) -> Document:
    lines, chronicle = list(view.lines(session)), _Chronicle(view, summarise, with_odds=bool(session))
    by_session: dict[int, list[Line]] = {session: []} if session else {}
    for line in lines:
        by_session.setdefault(line.session, []).append(line)
    body, title = list[Block](), ""
    for number, own in by_session.items():
        title, blocks = chronicle.session(number, own)
        body += [Heading(title), *blocks]
    scope = f"Session {session}" if session else "The whole log"
    front: list[Block] = [
        Masthead(view.title, joined(" · ", "" if session else scope, view.readership), view.game_title)
    ]
    if len(by_session) > 1 or sum(isinstance(block, Heading) for block in body) >= _HEADINGS_FOR_CONTENTS:
        front.append(Marker("contents"))
    if not session:
        front += _the_cast(view.cast(line for line in lines if not line.is_left_out))
    return Document(
        f"{view.title}: {title if session else scope.lower()}",
        (*front, *(body or [Para("Nothing has happened yet.", "quote")])),
        layout="book",
        running_head=f"{view.title} · {scope} · {view.readership}",
    )
