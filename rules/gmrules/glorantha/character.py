"""Gloranthan characters. Each keeps its own copy of its race, cult and purchases."""

from typing import Annotated, Literal

from msgspec import Meta, field

from gmrules.character import Fighter, Sheet
from gmrules.content import NATURES
from gmrules.glorantha import constants
from gmrules.glorantha.constants import Stat, Tier
from gmrules.glorantha.content import Cult, Price, Race, Trait
from gmrules.values import Name, Score, Text, Value

POW_LOST = "pow"
Acquired = Literal["creation", "bought", "sacrifice", "award"]


class KnownSkill(Value, frozen=True):
    """A skill as one character has it."""

    name: Name
    tier: Tier | None = None
    stat: Stat = "phs"
    base: Score = 0
    combat: bool | None = None  # None if the content doesn't know it: a weapon only when named as one


class TakenTrait(Value, frozen=True):
    """A virtue or flaw. A gift or a good chaos feature comes with the `balance` that the GM picks."""

    trait: Trait
    balance: Trait | None = None


class KnownSpell(Value, frozen=True):
    """A spell as one character has it. Rune magic has `points`, and battle magic a `price`."""

    name: Name
    text: Text = ""
    modifier: Score = 0
    hostile: bool = False
    price: Price = 0
    points: Annotated[int, Meta(ge=0, le=4)] = 0
    reusable: bool = False
    traded: bool = False
    acquired: Acquired = "creation"


class GloranthanSheet(Sheet, frozen=True, kw_only=True):
    """A mortal or a spirit."""

    race: Race | None = None
    cult: Cult | None = None
    spirit: bool = False
    skills: tuple[KnownSkill, ...] = ()
    traits: tuple[TakenTrait, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    priest: bool = False  # this and `lord` are the tests that the GM ticks
    lord: bool = False
    age: Annotated[int, Meta(ge=0, le=9_999)] = 0
    history: Text = ""
    gained: dict[str, int] = field(default_factory=dict)  # how far each stat has moved in play

    @property
    def rank(self) -> int:
        return self.stats["rank"]

    def at_creation(self, stat: str) -> int:
        return self.stats[stat] - self.gained.get(stat, 0)

    @property
    def all_traits(self) -> list[Trait]:
        return [trait for taken in self.traits for trait in (taken.trait, taken.balance) if trait]

    @property
    def points(self) -> int:
        if self.spirit:
            return self.at_creation("pow")
        bought = sum(trait.points for trait in self.all_traits) + (self.race.cost if self.race else 0)
        return sum(map(self.at_creation, constants.STATS)) + bought

    @property
    def resilience(self) -> int:
        return self.stats["phs"] + self.stats["con"]

    @property
    def strength(self) -> int:
        """The strength used for wound depth and feats of strength, but never for prowess or resilience."""
        bonus = sum(trait.strength for trait in self.all_traits) + (self.race.strength if self.race else 0)
        return max(0, self.stats["phs"] + bonus)

    @property
    def battle_credits(self) -> int:
        return constants.battle_credits(self.at_creation("rank") + self.at_creation("cha"))

    @property
    def rune_credits(self) -> int:
        return constants.rune_credits(*map(self.at_creation, ("rank", "cha", "pow")))

    @property
    def minimum_age(self) -> int:
        return constants.minimum_age(self.at_creation("rank"))

    @property
    def chaotic(self) -> bool:
        return any(part.chaotic for part in (self.race, self.cult) if part)

    @property
    def status(self) -> str:
        if self.race is None and not self.spirit and set(self.marks) & set(NATURES):
            return "Creature"
        if self.priest and self.lord:
            return "Runelord and priest"
        if self.lord:
            return "Runelord"
        if self.priest:
            return "Runepriest"
        typical = str(constants.rank_row(self.rank)["status"])
        return "Runelord in waiting" if typical == "Runelord" else typical


Gloranthan = Fighter[GloranthanSheet]


def current_pow(fighter: Gloranthan) -> int:
    return max(0, fighter.sheet.stats["pow"] - fighter.track(POW_LOST))
