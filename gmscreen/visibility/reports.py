"""Each player's report: what they may know of all that has happened since their last one."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Description, Section
from gmrules.ids import EntryId
from gmscreen.model import entry_kinds, turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Entry, Letter, Player
from gmscreen.model.sent_reports import SentHandout, SentLine, SentMap, SentReport, SentSheet
from gmscreen.visibility import fog
from gmscreen.visibility.gate import View, reader_for, view_for
from gmscreen.visibility.letter_passages import Event, LetterPassage, arranged
from gmscreen.visibility.views import Line, Paper, Profile, Report

# The fields that a line keeps when it is sent.
_WORDS = ("kind", "title", "event", "story", "detail", "tags")


def sent_report(campaign: Campaign, player_id: PlayerId, turn: int) -> SentReport | None:
    return next((r for r in campaign.reports if (r.player, r.turn) == (player_id, turn)), None)


def report_for(campaign: Campaign, player_id: PlayerId, turn: int | None = None) -> Report:
    """Return a player's report for a turn: as it was sent, or else the current draft."""
    current = turn_status.current(campaign).number
    if sent := sent_report(campaign, player_id, turn or current):
        return _displayed(campaign, sent)
    if turn not in (None, current):
        raise UserError(f"No report was marked as sent to {campaign.players[player_id].name} in turn {turn}.")
    return _displayed(campaign, draft(campaign, player_id))


def draft_with_passages(campaign: Campaign, player_id: PlayerId) -> tuple[Report, list[LetterPassage]]:
    """Return a player's draft report and its passages together, as the editor needs both at every key."""
    report, parts = _drafted(campaign, player_id)
    return _displayed(campaign, report), parts


def draft(campaign: Campaign, player_id: PlayerId) -> SentReport:
    """Return the report that would be stored if it were sent now, apart from its id and time."""
    return _drafted(campaign, player_id)[0]


def _drafted(campaign: Campaign, player_id: PlayerId) -> tuple[SentReport, list[LetterPassage]]:
    view, player = view_for(campaign, player_id), campaign.players[player_id]
    turn, letter = turn_status.current(campaign), letter_for(campaign, player_id)
    news = _news(campaign, view, player)
    parts = arranged(letter, news.events)
    lines: list[SentLine] = []
    shown: list[SentLine] = []
    # What is left out was never told, so a later correction must not quote it.
    for passage in (one for one in parts if not one.is_left_out and not one.is_set_aside):
        prose = view.words(passage.prose.strip(), passage.rewrite) if passage.rewrite else ""
        lines += (replace(_sent_line(event.line), told_as=prose) for event in passage.events)
        shown.append(
            SentLine(EntryId(0), entry_kinds.Note.key, story=prose)
            if prose
            else _as_read(campaign, lines[-1])
        )
    outdated = list(_outdated_prose(parts))
    replies = [one for one in campaign.messages if one.player in player.ids and one.thread]
    report = SentReport(
        id=campaign.reports.next_id(),
        player=player_id,
        turn=turn.number,
        sent="",
        campaign=view.title,
        name=player.name,
        address=player.address,
        deadline=view.words(turn.deadline),
        lines=tuple(lines),
        corrections=(*news.corrections, *outdated),
        characters=tuple(map(_sent_sheet, view.sheets())),
        handouts=tuple(_handouts(campaign, view, (*news.corrections, *lines))),
        maps=tuple(_changed_maps(campaign, player)),
        last_entry=news.last_entry,
        withdrawn=(*news.withdrawn, *(line.entry for line in outdated)),
        greeting=view.words(letter.greeting or ""),
        close=view.words(letter.close or ""),
        passages=None if shown == lines else tuple(shown),
        thread=max(replies, key=lambda one: (one.written, one.id)).thread if replies else (),
    )
    return report, parts


def _changed_maps(campaign: Campaign, player: Player) -> Iterator[SentMap]:
    sent = {
        seen.page: seen for report in campaign.reports if report.player in player.ids for seen in report.maps
    }
    return (one for one in fog.maps_seen(reader_for(campaign, player.id)) if one != sent.get(one.page))


def _as_read(campaign: Campaign, line: SentLine) -> SentLine:
    """Return a line without a one-sided title, such as "Wins", which would mislead the player who lost."""
    return replace(line, title="") if line.kind in campaign.game.wording.one_sided_kinds else line


def _outdated_prose(parts: Sequence[LetterPassage]) -> Iterator[SentLine]:
    """Yield retractions of sent prose that a correction outdates, unless the GM left the correction out."""
    for passage in parts:
        if passage.is_held or not passage.is_left_out:
            for event in passage.events:
                yield from (replace(line, taken_back=True) for line in event.outdates)


def _edited_positions(campaign: Campaign, reports: Sequence[SentReport]) -> set[int]:
    """Return the log positions of the events that these reports left out, or told in the GM's prose."""
    turns = {turn.number: turn for turn in campaign.turns}
    positions: set[int] = set()
    for report in reports:
        letter = turns[report.turn].letters.get(report.player) if report.turn in turns else None
        for rewrite in letter.rewrites if letter else ():
            positions.update(() if rewrite.text.strip() else rewrite.covers)
        entries = (campaign.log.get(line.entry) for line in report.lines if line.told_as)
        positions.update(entry.position for entry in entries if entry)
    return positions


def _still_believed(reports: Sequence[SentReport]) -> dict[EntryId, SentLine]:
    """Return the lines that these reports told and didn't later take back, by entry id."""
    told: dict[EntryId, SentLine] = {}
    for report in reports:
        for entry_id in report.withdrawn:
            told.pop(entry_id, None)
        told |= {line.entry: line for line in (*report.lines, *report.corrections) if not line.taken_back}
    return told


def _forebears(campaign: Campaign, entry: Entry) -> frozenset[EntryId]:
    """Return the ids of the entries that this one corrects, however indirectly."""
    ids = set()
    while entry.supersedes:
        ids.add(entry.supersedes)
        entry = campaign.log[entry.supersedes]
    return frozenset(ids)


def _stands(campaign: Campaign, view: View, entry_id: EntryId) -> bool:
    entry = campaign.log.get(entry_id)
    if entry is None:
        return False
    return not entry.superseded or view.line(campaign.log.current_version(entry)) is not None


def _same_words(sent: SentLine, line: Line) -> bool:
    return (sent.title, sent.event, sent.story) == (line.title, line.event, line.story)


def _sent_line(line: Line) -> SentLine:
    return SentLine(line.id, **{name: getattr(line, name) for name in _WORDS})


def _sent_sheet(profile: Profile) -> SentSheet:
    described = profile.description
    return SentSheet(
        name=profile.name,
        state=profile.state,
        damage=profile.damage,
        capacity=profile.capacity,
        stats=described.stats,
        derived=described.derived,
        sections=tuple((part.title, part.rows) for part in described.sections if part.changing),
    )


def _line(sent: SentLine) -> Line:
    if sent.told_as:
        return Line(EntryId(0), entry_kinds.Note.key, story=sent.told_as, void=sent.taken_back)
    return Line(sent.entry, void=sent.taken_back, **{name: getattr(sent, name) for name in _WORDS})


def _profile(sent: SentSheet) -> Profile:
    sections = tuple(Section(title, rows, public=True, changing=True) for title, rows in sent.sections)
    described = Description(summary="", stats=sent.stats, derived=sent.derived, sections=sections)
    return Profile(sent.name, described, sent.state, damage=sent.damage, capacity=sent.capacity)


def _displayed(campaign: Campaign, report: SentReport) -> Report:
    papers = (
        Paper(
            sent.title,
            sent.text,
            sent.back,
            sent.style,
            campaign.pictures.used_in(f"{sent.text} {sent.back}"),
        )
        for sent in report.handouts
    )
    return Report(
        turn=report.turn,
        campaign=report.campaign,
        name=report.name,
        address=report.address,
        deadline=report.deadline,
        lines=tuple(map(_line, report.lines if report.passages is None else report.passages)),
        corrections=tuple(dict.fromkeys(map(_line, report.corrections))),
        characters=tuple(map(_profile, report.characters)),
        handouts=tuple(papers),
        maps=tuple(fog.snapshot(campaign, seen) for seen in report.maps),
        sent=report.sent,
        greeting=report.greeting,
        close=report.close,
        thread=report.thread,
    )


class _News(NamedTuple):
    events: list[Event]
    corrections: list[SentLine]
    withdrawn: tuple[EntryId, ...]
    last_entry: int


def _news(campaign: Campaign, view: View, player: Player) -> _News:
    earlier = [report for report in campaign.reports if report.player in player.ids]
    told = _still_believed(earlier)
    # One person may have been two players once, and each has news since their own last report.
    since = min(max((r.last_entry for r in earlier if r.player == own), default=0) for own in player.ids)
    # A first report starts where play by email did.
    first_session = 0 if since else next(iter(campaign.turns), turn_status.current(campaign)).session

    edited = cache(partial(_edited_positions, campaign, earlier))  # wanted only if something is corrected
    events: list[Event] = []
    corrections: list[SentLine] = []
    corrected: set[EntryId] = set()
    for entry in campaign.log.in_order(since_session=first_session, newer_than=since):
        line = view.line(entry)
        if (
            line is None
            or entry.id in told
            or entry.kind in (entry_kinds.SessionHeading.key, entry_kinds.TurnHeading.key)
        ):
            continue
        forebears = _forebears(campaign, entry)
        replaced = tuple(told[entry_id] for entry_id in sorted(forebears) if entry_id in told)
        if replaced and all(_same_words(sent, line) for sent in replaced):
            continue  # it was only re-addressed, which is none of their business
        if replaced and not any(sent.told_as for sent in replaced):
            corrections.append(_sent_line(line))
            corrected.update(sent.entry for sent in replaced)
        else:
            is_held = bool(replaced) or (bool(forebears) and entry.position in edited())
            events.append(Event(entry.position, line, forebears, is_held, replaced))

    # What was sent and has since been struck out, undone or made private is taken back.
    gone = [
        line
        for entry_id, line in told.items()
        if entry_id not in corrected and not _stands(campaign, view, entry_id)
    ]
    corrections += [replace(line, taken_back=True) for line in gone]
    withdrawn = (*corrected, *(line.entry for line in gone))
    return _News(events, corrections, withdrawn, max(since, campaign.log.last_id()))


def letter_for(campaign: Campaign, player_id: PlayerId) -> Letter:
    """Return a player's letter for this turn, with the usual greeting and close where it has none."""
    turn = turn_status.current(campaign)
    letter = turn.letters.get(player_id, Letter())
    usual = f"Dear {campaign.players[player_id].name},"
    return replace(
        letter, greeting=usual if letter.greeting is None else letter.greeting, close=letter.close or ""
    )


def passages(campaign: Campaign, player_id: PlayerId) -> list[LetterPassage]:
    news = _news(campaign, view_for(campaign, player_id), campaign.players[player_id])
    return arranged(letter_for(campaign, player_id), news.events)


def _handouts(campaign: Campaign, view: View, lines: Sequence[SentLine]) -> Iterator[SentHandout]:
    for line in lines:
        if line.kind == entry_kinds.HandoutGiven.key and not line.taken_back:
            handout_id = entry_kinds.HandoutGiven.read(campaign.log[line.entry]).handout
            if paper := view.paper(campaign.handouts.get(handout_id)):
                yield SentHandout(paper.title, paper.text, paper.back, paper.style)
