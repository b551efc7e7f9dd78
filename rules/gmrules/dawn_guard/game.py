"""Dawn Guard's definition, and the public class that plays it."""

from collections.abc import Collection, Mapping

from gmrules.belongings import Coin
from gmrules.content import NPC_CONTENT, Content
from gmrules.dawn_guard import reference
from gmrules.dawn_guard.catalogue import CATALOGUE
from gmrules.dawn_guard.character import STATS, GuardSheet, GuardSheetRules
from gmrules.dawn_guard.content import Role, Thing
from gmrules.dawn_guard.contest import Contest
from gmrules.dawn_guard.contest_rules import ContestRules
from gmrules.dawn_guard.fields import GuardFields
from gmrules.dawn_guard.generator import GuardGenerator
from gmrules.dawn_guard.wording import GuardWording
from gmrules.game import Game, GameDefinition
from gmrules.game.definition import BlankSheet, Option, Parts

DAWN_GUARD = GameDefinition(
    id="dawn-guard",
    title="Dawn Guard",
    stat_names=STATS,
    sheet_type=GuardSheet,
    declaration_type=Contest,
    parts=Parts(GuardSheetRules, GuardFields, GuardGenerator, GuardWording, ContestRules),
    content_kinds=(Role, Thing, *NPC_CONTENT),
    switches=(reference.CONTEST, reference.TOP_ROLL, reference.BREACH),
    clock=("panel", "page", "issue"),
    bands=reference.BANDS,
    instigator_first=True,
    catalogue=CATALOGUE,
    blank_sheet=BlankSheet(
        tick_boxes=70,
        boxes=(("Equipment", 5), ("In their pockets", 4), ("In person", 4)),
        form=(
            (("equipment", "Unusual equipment, a point a syllable", 3), ("pockets", "In their pockets", 3)),
        ),
        guide=("Characters", "Equipment and NPCs"),
    ),
    coin=Coin("pound", ("£", "quid")),
    fight_options=(
        Option("roll", "KIND", "loach, tarentino or lynch, for both sides; or two, as in lynch,loach"),
        Option("stat", "STAT", "body, mind or soul, for both sides; or two, as in mind,soul"),
    ),
)


class DawnGuard(Game[GuardSheet, Contest]):
    conflict: ContestRules

    def __init__(
        self,
        content: Content | None = None,
        house_rules: Mapping[str, str] | None = None,
        unsuitable: Collection[str] = (),
    ) -> None:
        super().__init__(DAWN_GUARD, content, house_rules, unsuitable)
