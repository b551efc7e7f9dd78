"""Dawn Guard characters: what they cost, what follows from them, and what is wrong with them."""

from typing import Annotated, Literal

from msgspec import Meta

from gmrules.character import Fighter, Finding, Sheet, points_finding
from gmrules.dawn_guard.syllables import syllables
from gmrules.game.sheets import SheetRules
from gmrules.matching import find
from gmrules.values import Name, Score, Text, Value

STATS = {"body": "Body", "mind": "Mind", "soul": "Soul"}
BUDGET = 13
AVERAGE = 4
HUMAN_LIMIT = 12
HEALTH_PER_POINT = 5
MINION_HEALTH = 10
MAX_HEALTH = 1_000
COMBAT = 4
DEFENCE = 2
FAST_BODY = 8
REALITY = "reality"

Nature = Literal["person", "minion", "creature", "strange"]
KINDS: dict[Nature, str] = {
    "person": "Person",
    "minion": "Minion",
    "creature": "Creature",
    "strange": "Strange thing",
}
Health = Annotated[int, Meta(ge=1, le=MAX_HEALTH)]


def kind_called(typed: str) -> Nature:
    return find(typed, KINDS.items(), lambda pair: pair[::-1], "kind of character")[0]


class Gear(Value, frozen=True):
    name: Name
    corrected: Score | None = None

    @property
    def cost(self) -> int:
        return syllables(self.name) if self.corrected is None else self.corrected


class GuardSheet(Sheet, frozen=True, kw_only=True):
    """A Dawn Guard character. A strange thing's metaphor is its `alias`; `truth` is what it really is."""

    kind: Nature = "person"
    equipment: tuple[Gear, ...] = ()
    pockets: Text = ""
    own_budget: Score | None = None
    own_health: Health | None = None
    own_combat: Score | None = None
    own_defence: Score | None = None
    truth: Text = ""
    takes_damage: bool = False

    @property
    def points(self) -> int:
        return sum(self.stats.values()) + sum(gear.cost for gear in self.equipment)

    @property
    def budget(self) -> int | None:
        """The points that may be spent: None for a creature or strange thing, unless the GM sets some."""
        if self.pc:
            return BUDGET
        return BUDGET if self.own_budget is None and self.kind in ("person", "minion") else self.own_budget

    @property
    def health(self) -> int:
        natural = max(0, self.stats["body"] + self.stats["soul"]) * HEALTH_PER_POINT
        return self.own_health or (MINION_HEALTH if self.kind == "minion" else natural)

    @property
    def combat(self) -> int:
        return COMBAT if self.own_combat is None else self.own_combat

    @property
    def defence(self) -> int:
        return DEFENCE if self.own_defence is None else self.own_defence

    @property
    def speed(self) -> int:
        return 2 if self.stats["body"] >= FAST_BODY else 1


Guard = Fighter[GuardSheet]


def check(sheet: GuardSheet) -> list[Finding]:
    found = [] if sheet.budget is None else points_finding(sheet.points, sheet.budget)
    for key, name in STATS.items():
        value = sheet.stats[key]
        if value < 0:
            found.append(Finding(key, f"{name} {value} is below 0"))
        elif value > HUMAN_LIMIT and sheet.pc:
            found.append(Finding(key, f"{name} {value} is above the human limit of {HUMAN_LIMIT}"))
    if sheet.stats["body"] + sheet.stats["soul"] == 0:
        found.append(Finding("body", "Body + Soul is 0, which leaves no health"))
    has_own_values = any(own is not None for own in (sheet.own_health, sheet.own_combat, sheet.own_defence))
    if sheet.pc and (sheet.kind != "person" or has_own_values):
        found.append(Finding("kind", "Only an NPC may have its own health, combat or defence values"))
    if sheet.kind == "strange" and not sheet.alias.strip():
        found.append(Finding("alias", "With no metaphor, players see only “something”", fault=False))
    return found


class GuardSheetRules(SheetRules[GuardSheet]):
    def blank(self, name: str) -> GuardSheet:
        return GuardSheet(name=name, stats=dict.fromkeys(STATS, AVERAGE))

    def capacity(self, sheet: GuardSheet) -> int:
        return sheet.health

    def check(self, sheet: GuardSheet) -> list[Finding]:
        return check(sheet)

    def points(self, sheet: GuardSheet) -> int:
        return sheet.points

    def budget(self, sheet: GuardSheet) -> int | None:
        return sheet.budget

    def derived(self, sheet: GuardSheet) -> dict[str, int]:
        return {"health": sheet.health, "speed": sheet.speed}

    def speed(self, sheet: GuardSheet) -> int:
        return sheet.speed

    def healing(self, fighter: Guard, amount: int) -> int:
        # Health never shows below 0, so healing starts from 0 however hard the last blow was.
        return amount + max(0, self.vitals(fighter).damage - fighter.sheet.health)
