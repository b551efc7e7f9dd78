"""The kinds of content in Glorantha. A description is the help shown beside its field."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from gmrules.content import Item, Races
from gmrules.errors import UserError, quoted
from gmrules.glorantha.constants import FLAWS, RACIAL_STATS, Stat
from gmrules.matching import split_list
from gmrules.values import Name, Score, Text

Bound = Annotated[int, Meta(ge=1, le=99)]
Range = tuple[Bound, Bound]
Price = Annotated[int, Meta(ge=0, le=1_000_000)]
Modifier = Annotated[
    int, Meta(ge=-9, le=9, description="Added to the target's prowess until the fight ends.")
]
Hostile = Annotated[bool, Meta(description="The target resists with Pow.")]
Slots = Annotated[int, Meta(ge=0, le=9)]
TraitKind = Literal["virtue", "flaw", "feature", "bad-feature", "gift", "geas"]
BALANCED_BY: dict[TraitKind, TraitKind] = {"feature": "bad-feature", "gift": "geas"}


class Race(Item, frozen=True, kw_only=True):
    key = "races"
    noun = "race"

    aliases: tuple[Name, ...] = ()
    phs: Range = (2, 4)
    con: Range = (2, 4)
    prc: Range = (2, 4)
    pow: Range = (2, 4)
    dex: Range = (2, 4)
    cha: Range = (2, 4)
    virtue: Name = ""
    virtue_cost: Slots = 0
    strength: Annotated[Score, Meta(description="Added to wound depth and feats of strength.")] = 0
    flaws: Annotated[
        dict[Name, Slots],
        Meta(
            description="One to a line: your own words or a code, then the points back, as in R = 2. "
            "C is Chaos taint, H hunted, I iron, P claustrophobia, R prejudice, S sunlight."
        ),
    ] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for stat, (low, high) in self.ranges.items():
            if low > high:
                raise UserError(f"{self.name}: the {stat.capitalize()} range {low}–{high} runs backwards.")

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @property
    def short_name(self) -> str:
        return self.aliases[0] if self.aliases else self.name

    @property
    def ranges(self) -> dict[str, tuple[int, int]]:
        return {stat: getattr(self, stat) for stat in RACIAL_STATS}

    def range_words(self, stat: str) -> str:
        low, high = self.ranges[stat]
        return str(low) if low == high else f"{low}–{high}"

    @property
    def flaw_words(self) -> list[str]:
        return [f"{FLAWS.get(code, code)} {points}" for code, points in self.flaws.items()]

    @property
    def virtue_words(self) -> str:
        return f"{self.virtue} (costs {self.virtue_cost})" if self.virtue else ""

    @property
    def trait_words(self) -> str:
        return ", ".join(filter(None, (self.virtue_words, *self.flaw_words)))

    @property
    def cost(self) -> int:
        return self.virtue_cost - sum(self.flaws.values())

    @property
    def chaotic(self) -> bool:
        return "C" in self.flaws


class Skill(Item, frozen=True, kw_only=True):
    key = "skills"
    noun = "skill"

    text: Text = ""
    stat: Stat = "phs"
    base: Annotated[int, Meta(ge=0, le=1, description="1 if anyone can try it, 0 if it takes training.")] = 0
    combat: bool = False


class Profession(Item, frozen=True, kw_only=True):
    key = "professions"
    noun = "profession"

    text: Text = ""
    stats: Annotated[
        tuple[Stat, ...], Meta(description="Most important first: phs, con, prc, pow, dex, cha.")
    ] = ()
    skills: Annotated[tuple[Name, ...], Meta(description="Eight or more, the most typical first.")] = ()
    cults: tuple[Name, ...] = ()
    priestly: bool = False


class Cult(Item, frozen=True, kw_only=True):
    key = "cults"
    noun = "cult"

    text: Text = ""
    races: Races = ()
    chaotic: bool = False
    gifts: bool = False
    lord_skills: Annotated[tuple[Name, ...], Meta(description="The five that a runelord must master.")] = ()
    priest_skills: tuple[Name, ...] = ()
    priest_percent: Annotated[
        int, Meta(ge=0, le=150, description="What a priest needs in each priest skill.")
    ] = 50
    priest_rank: Bound = 1
    free_spells: tuple[Name, ...] = ()
    prices: Annotated[dict[Name, Price], Meta(description="Battle spell = shillings")] = field(
        default_factory=dict
    )
    reusable: tuple[Name, ...] = ()
    one_use: tuple[Name, ...] = ()


Heals = Annotated[int, Meta(ge=0, le=99, description="The depth of the wounds that it closes.")]


class BattleSpell(Item, frozen=True, kw_only=True):
    key = "battle_spells"
    noun = "battle spell"

    text: Text = ""
    price: Price = 500
    modifier: Modifier = 0
    hostile: Hostile = False
    heals: Heals = 0


class RuneSpell(Item, frozen=True, kw_only=True):
    key = "rune_spells"
    noun = "rune spell"

    text: Text = ""
    points: Annotated[int, Meta(ge=1, le=4)] = 1
    modifier: Modifier = 0
    hostile: Hostile = False
    heals: Heals = 0


class Trait(Item, frozen=True, kw_only=True):
    key = "traits"
    noun = "virtue or flaw"

    text: Text = ""
    kind: TraitKind = "virtue"
    cost: Annotated[Slots, Meta(description="1 to 3. A flaw, bad feature or geas gives this back.")] = 1
    strength: Score = 0
    skill: Name = ""
    bonus: Annotated[Score, Meta(description="Added to the level of that skill.")] = 0
    extra_primary: Slots = 0
    extra_secondary: Slots = 0

    @property
    def bonus_words(self) -> str:
        parts = {
            "Strength": self.strength,
            self.skill: self.bonus,
            "primary": self.extra_primary,
            "secondary": self.extra_secondary,
        }
        return ", ".join(f"{name} {amount:+}" for name, amount in parts.items() if amount)

    def with_bonuses(self, typed: str) -> "Trait":
        """Return the trait with bonuses parsed from text such as "Strength +2, -1 Sword"."""
        bonuses: dict[str, Any] = {
            "strength": 0,
            "skill": "",
            "bonus": 0,
            "extra_primary": 0,
            "extra_secondary": 0,
        }
        for part in split_list(typed.replace("−", "-")):
            number = re.search(r"[-+]\d{1,2}\b", part)
            if not number or not (name := part.replace(number[0], "").strip()):
                raise UserError(
                    f"{quoted(part)} is not a bonus, such as Strength +2, Sword -1 or primary +1."
                )
            own = {"strength": "strength", "primary": "extra_primary", "secondary": "extra_secondary"}.get(
                name.lower()
            )
            bonuses |= {own: int(number[0])} if own else {"skill": name, "bonus": int(number[0])}
        return replace(self, **bonuses)

    @property
    def points(self) -> int:
        return self.cost if self.kind in ("virtue", "feature", "gift") else -self.cost
