"""Each player's report: what they may know of all that has happened since their last one."""

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Entry
from gmscreen.visibility.gate import view_for
from gmscreen.visibility.views import Line, Report


def sent_report(campaign: Campaign, player_id: int, turn: int) -> Report | None:
    return next((r for r in campaign.reports if (r.player, r.turn) == (player_id, turn)), None)


def report_for(campaign: Campaign, player_id: int, turn: int | None = None) -> Report:
    """The frozen one if it has been sent; otherwise as it stands now."""
    current = turn_status.current(campaign).number
    if sent := sent_report(campaign, player_id, turn or current):
        return sent
    if turn not in (None, current):
        raise UserError(f"No report was marked as sent to {campaign.players[player_id].name} in turn {turn}.")
    return _draft(campaign, player_id)


def _forebears(campaign: Campaign, entry: Entry) -> set[int]:
    """The entries that this one corrects, however indirectly."""
    ids = set()
    while entry.supersedes:
        ids.add(entry.supersedes)
        entry = campaign.log[entry.supersedes]
    return ids


def _draft(campaign: Campaign, player_id: int) -> Report:
    view, player, turn = (
        view_for(campaign, player_id),
        campaign.players[player_id],
        turn_status.current(campaign),
    )
    earlier = [report for report in campaign.reports if report.player == player_id]
    told = {
        line.id: line for report in earlier for line in (*report.lines, *report.corrections) if not line.void
    }
    for report in earlier:
        for entry_id in set(report.withdrawn) - {
            line.id for line in (*report.lines, *report.corrections) if not line.void
        }:
            told.pop(entry_id, None)
    first_session = next(iter(campaign.turns), turn).session
    since = max((report.last_entry for report in earlier), default=0)
    news: list[Line] = []
    corrections: list[Line] = []
    handouts, replaced = [], set()
    for entry in campaign.log.in_order(since_session=0 if earlier else first_session, newer_than=since):
        if line := view.line(entry):
            corrected = _forebears(campaign, entry) & told.keys()
            (corrections if corrected else news).append(line)
            replaced |= corrected
            if entry.kind == "handout":
                handouts.append(view.paper(campaign.handouts.get(int(entry.result.subject))))
    # What was sent and has since been struck out, undone or made private is taken back.
    gone = [line for line in told.values() if line.id not in replaced and not _stands(campaign, line.id)]
    corrections += [replace(line, void=True) for line in gone]
    return Report(
        0, player_id, turn.number, view.title, player.name, player.address, view.words(turn.deadline),
        tuple(news), tuple(corrections), tuple(view.sheets()), tuple(filter(None, handouts)),
        max(since, campaign.log.last_id()), (*replaced, *(line.id for line in gone)),
    )  # fmt: skip


def _stands(campaign: Campaign, entry_id: int) -> bool:
    entry = campaign.log.get(entry_id)
    return entry is not None and not entry.superseded
