"""Recording a breach of metaphor, in one action."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmrules import UserError
from gmrules.dawn_guard import contest
from gmrules.exchange import Step
from gmrules.ids import CharacterId
from gmscreen.actions import exchanges
from gmscreen.model import turn_order
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.buttons import add_item, key_words

_OFFERED = 12


def record(campaign: Campaign, speaker: CharacterId, thing: CharacterId) -> None:
    def rule() -> Step:
        return contest.breach(
            campaign.characters[speaker], campaign.characters[thing], campaign.game.house_rules
        )

    exchanges.carry_out(campaign, "Record a breach", rule)


def _candidates(desk: Desk) -> tuple[list[AnyCharacter], list[AnyCharacter]]:
    """Return speakers and strange things: the selected first, then whoever is up, then the encounter's."""
    campaign = desk.campaign
    turn = turn_order.whose_turn(desk.campaign)
    roster = sorted(
        (c for c in campaign.roster() if c.sheet.pc or c.sheet.kind == "strange"),
        key=lambda c: (
            c.id != desk.selection,
            c.id != turn,
            not campaign.encounter.member(c.id),
            c.id if c.sheet.pc else -c.id,
        ),
    )
    return [c for c in roster if c.sheet.pc][:_OFFERED], [c for c in roster if not c.sheet.pc][:_OFFERED]


def record_likeliest(desk: Desk) -> None:
    speakers, things = _candidates(desk)
    if not (speakers and things):
        raise UserError(
            "A breach needs a player character and a strange thing. "
            "Type “strange thing” in the NPC box for one."
        )
    record(desk.campaign, speakers[0].id, things[0].id)
    desk.status_message.emit(f"Breach: {speakers[0].name} spoke plainly of {things[0].name}. F4 amends it.")


def fill_menu(desk: Desk, menu: QMenu) -> None:
    speakers, things = _candidates(desk)
    for thing in things:
        for speaker in speakers:
            act = partial(desk.run, partial(record, desk.campaign, speaker.id, thing.id))
            add_item(
                menu,
                f"{speaker.name} spoke of {thing.name}",
                act,
                keys=key_words(desk.actions["breach"]) if menu.isEmpty() else "",
            )
        menu.addSeparator()
    if not (speakers and things):
        menu.addAction("A breach needs a player character and a strange thing").setEnabled(False)
