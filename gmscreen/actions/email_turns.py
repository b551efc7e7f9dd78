"""Turns by email: collecting orders over several days."""

from msgspec.structs import replace

from gmscreen.actions import log
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Turn
from gmscreen.model.turn_status import current
from gmscreen.visibility.reports import report_for
from gmscreen.visibility.views import Report


def set_orders(campaign: Campaign, player_id: int, text: str, run: str = "") -> None:
    with campaign.action("Edit orders", run):
        turn = current(campaign)
        campaign.turns.put(replace(turn, orders={**turn.orders, player_id: text}))


def set_resolved(campaign: Campaign, player_id: int, resolved: bool) -> None:
    with campaign.action("Mark orders"):
        turn = current(campaign)
        others = (who for who in turn.resolved if who != player_id)
        campaign.turns.put(replace(turn, resolved=(*others, *[player_id] * resolved)))


def set_deadline(campaign: Campaign, deadline: str, run: str = "") -> None:
    with campaign.action("Set the deadline", run):
        campaign.turns.put(replace(current(campaign), deadline=deadline))


def begin_next(campaign: Campaign) -> None:
    with campaign.action("Begin the next turn"):
        last = campaign.turns.put(current(campaign))
        # Sent reports outlive undo, and a turn's number must never be given to two of them.
        number = max([last.number, *(report.turn for report in campaign.reports)]) + 1
        campaign.turns.put(Turn(campaign.turns.next_id(), number, campaign.settings.session))


def mark_sent(campaign: Campaign, player_id: int) -> Report:
    """Freezes the report. This can't be undone, since the mail can't be."""
    with campaign.action("Mark a report as sent", undoable=False):
        report = report_for(campaign, player_id)
        return (
            report
            if report.sent
            else campaign.reports.put(replace(report, id=campaign.reports.next_id(), sent=log.now()))
        )
