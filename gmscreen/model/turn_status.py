"""Which email turn it is, and whose orders are in."""

from typing import Literal

from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Player, Turn

OrdersState = Literal["missing", "standing", "in", "resolved"]


def current(campaign: Campaign) -> Turn:
    """Return the current email turn. Turn 1 is not stored until there is something in it."""
    turns = list(campaign.turns)
    return turns[-1] if turns else Turn(campaign.turns.next_id(), 1, campaign.settings.session)


def state(turn: Turn, player: Player) -> OrdersState:
    if player.id in turn.resolved:
        return "resolved"
    if turn.orders.get(player.id, "").strip():
        return "in"
    return "standing" if player.standing_orders.strip() else "missing"
