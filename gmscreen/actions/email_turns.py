"""Turns by email: collecting orders over several days."""

from msgspec.structs import replace

from gmrules.text import listed
from gmscreen.actions import log
from gmscreen.actions.post import inbox
from gmscreen.model import entry_kinds, turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import Letter, Turn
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
    """Begin the next email turn. Unsent letters carry over whole; sent ones keep greeting and close."""
    with campaign.action("Begin the next turn"):
        last = campaign.turns.put(turn_status.current(campaign))
        # Sent reports outlive undo, and a turn's number must never be given to two of them.
        number = max([last.number, *(report.turn for report in campaign.reports)]) + 1
        letters = {
            who: Letter(letter.greeting, letter.close)
            if reports.sent_report(campaign, who, last.number)
            else letter
            for who, letter in last.letters.items()
        }
        campaign.turns.put(Turn(campaign.turns.next_id(), number, campaign.settings.session, letters=letters))
        log.record(campaign, entry_kinds.TurnHeading(f"Turn {number}"))
        for message in campaign.messages:
            if message.turn > last.number:
                inbox.add_to_orders(campaign, campaign.messages.change(message.id, turn=number))


def unfinished(campaign: Campaign) -> list[str]:
    """Return warnings about unresolved orders, unsent letters and unassigned mail in this turn."""
    turn, everyone = turn_status.current(campaign), campaign.active_players()
    unresolved = [one.name for one in everyone if turn_status.state(turn, one) in ("in", "standing")]
    unsent = [one.name for one in everyone if not reports.sent_report(campaign, one.id, turn.number)]
    found = [f"Orders are not resolved for {listed(unresolved)}."] if unresolved else []
    if unsent:
        found.append(f"No letter is marked as sent for {listed(unsent)}. Their news will carry over.")
    if any(message.player is None for message in campaign.messages):
        found.append("Some mail is not assigned to a player.")
    return found


def mark_all_sent(campaign: Campaign) -> None:
    with campaign.action("Mark the letters as sent", undoable=False):
        for player in campaign.active_players():
            mark_sent(campaign, player.id)


def mark_sent(campaign: Campaign, player_id: PlayerId) -> Report:
    """Freeze a player's report as sent, and return it. This can't be undone, since the mail can't be."""
    with campaign.action("Mark a report as sent", undoable=False):
        if not reports.sent_report(campaign, player_id, turn_status.current(campaign).number):
            campaign.reports.put(replace(reports.draft(campaign, player_id), sent=log.now()))
        return reports.report_for(campaign, player_id)
