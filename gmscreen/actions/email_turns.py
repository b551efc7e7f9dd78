"""Turns by email: collecting orders over several days."""

from msgspec.structs import replace

from gmscreen.actions import log
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Turn
from gmscreen.visibility import reports
from gmscreen.visibility.views import Report


def set_orders(campaign: Campaign, player_id: PlayerId, text: str, run: str = "") -> None:
    with campaign.action("Edit orders", run):
        turn = turn_status.current(campaign)
        campaign.turns.put(replace(turn, orders={**turn.orders, player_id: text}))


def set_resolved(campaign: Campaign, player_id: PlayerId, resolved: bool) -> None:
    with campaign.action("Mark orders"):
        turn = turn_status.current(campaign)
        done = [who for who in turn.resolved if who != player_id]
        if resolved:
            done.append(player_id)
        campaign.turns.put(replace(turn, resolved=tuple(done)))


def set_deadline(campaign: Campaign, deadline: str, run: str = "") -> None:
    with campaign.action("Set the deadline", run):
        campaign.turns.put(replace(turn_status.current(campaign), deadline=deadline))


def begin_next(campaign: Campaign) -> None:
    with campaign.action("Begin the next turn"):
        last = campaign.turns.put(turn_status.current(campaign))
        # Sent reports outlive undo, and a turn's number must never be given to two of them.
        number = max([last.number, *(report.turn for report in campaign.reports)]) + 1
        campaign.turns.put(Turn(campaign.turns.next_id(), number, campaign.settings.session))


def mark_sent(campaign: Campaign, player_id: PlayerId) -> Report:
    """Freezes the report. This can't be undone, since the mail can't be."""
    with campaign.action("Mark a report as sent", undoable=False):
        if not reports.sent_report(campaign, player_id, turn_status.current(campaign).number):
            campaign.reports.put(replace(reports.draft(campaign, player_id), sent=log.now()))
        return reports.report_for(campaign, player_id)
