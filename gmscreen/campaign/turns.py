"""Turns by email: collecting orders over several days."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.records import Player, Turn
from gmscreen.campaign.store import Campaign

OrdersState = Literal["missing", "standing", "in", "resolved"]


def current(campaign: Campaign) -> Turn:
    """Turn 1 is stored only once there is something in it."""
    turns = list(campaign.turns)
    return turns[-1] if turns else Turn(campaign.turns.next_id(), 1, campaign.settings.session)


def state(turn: Turn, player: Player) -> OrdersState:
    if player.id in turn.resolved:
        return "resolved"
    return (
        "in"
        if turn.orders.get(player.id, "").strip()
        else "standing"
        if player.standing_orders.strip()
        else "missing"
    )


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
