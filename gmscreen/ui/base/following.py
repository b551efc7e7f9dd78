"""Following a link, from wherever it is written."""

from gmrules.ids import CharacterId
from gmscreen.actions import encounters
from gmscreen.model.book_records import Target
from gmscreen.model.ids import EncounterId, HandoutId, TableId
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.requests import AskForNpc, DockKey, RollOnTable, ShowCharacter, ShowHandout, ShowPage


def follow(desk: Desk, target: Target) -> None:
    match target.kind:
        case "page":
            desk.request_panel(ShowPage(target))
        case "character":
            if not desk.campaign.characters[CharacterId(target.id)].deleted:
                desk.select(CharacterId(target.id))
            desk.request_panel(ShowPage(target))
        case "encounter":
            if desk.run(lambda: encounters.switch_to(desk.campaign, EncounterId(target.id))):
                desk.request_panel(DockKey.COMBAT)
        case "table":
            desk.request_panel(RollOnTable(TableId(target.id)))
        case "handout":
            desk.request_panel(ShowHandout(HandoutId(target.id)))
        case "group":
            desk.request_panel(ShowCharacter(CharacterId(target.id)))
        case "template":
            desk.request_panel(AskForNpc(desk.campaign.templates[target.id].sheet.name))
