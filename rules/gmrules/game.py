"""What a game must provide. Shared code talks to this and never asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from gmrules.character import DAMAGE, Description, Fighter, Finding, S, Vitals
from gmrules.content import Content, Item
from gmrules.dice import Dice
from gmrules.errors import UserError, quoted
from gmrules.exchange import Blow, Declaration, Result, Step
from gmrules.generation import PERSONAL, Randomness, Request
from gmrules.matching import did_you_mean, whole_number, yes_or_no
from gmrules.reference import Switch, Topic

D = TypeVar("D", bound=Declaration)
_TEXT_FIELDS = ("role", "alias", *PERSONAL, "notes")


class Option(NamedTuple):
    """A command-line option of `fight` and `forecast`. One with no `metavar` is a flag."""

    name: str
    metavar: str
    help: str


class Game(ABC, Generic[S, D]):
    id: ClassVar[str]
    title: ClassVar[str]
    sheet_type: type[S]
    declaration_type: type[D]
    content_kinds: ClassVar[tuple[type[Item], ...]]
    stat_names: ClassVar[dict[str, str]]
    switches: ClassVar[tuple[Switch, ...]]
    options: ClassVar[tuple[Option, ...]]
    # Units of time, shortest first. The shortest passes when everyone has had a turn.
    clock: ClassVar[tuple[str, ...]]
    bands: ClassVar[tuple[str, ...]] = ()
    has_rests: ClassVar[bool] = False
    # Field -> other headings that people give its column.
    own_fields: ClassVar[dict[str, tuple[str, ...]]]
    # Field -> the fields that must stay if it is to stay.
    locks: ClassVar[dict[str, tuple[str, ...]]]
    # "kind.outcome" -> its name and its sentence, with {a}, {b} and {subject}.
    phrases: ClassVar[dict[str, tuple[str, str]]]
    # Titles and line counts of the boxes on a blank sheet.
    blank_boxes: ClassVar[tuple[tuple[str, int], ...]]
    blank_tick_boxes: ClassVar[int]
    harm_title: ClassVar[str]
    example_order: ClassVar[str]
    # Stat -> other headings that people give its column.
    stat_headings: ClassVar[dict[str, tuple[str, ...]]] = {}
    # Stands in for a result's subject where there is none, or the reader may not know it.
    unnamed_subject: ClassVar[str] = "something"

    def __init__(
        self,
        content: Content | None = None,
        house_rules: Mapping[str, str] | None = None,
        unsuitable: Collection[str] = (),
    ) -> None:
        self.content = content or Content(self.own_content())
        self.unsuitable = frozenset(unsuitable)
        self.house_rules = {switch.key: next(iter(switch.choices)) for switch in self.switches}
        for key, value in (house_rules or {}).items():
            if not any(switch.key == key and value in switch.choices for switch in self.switches):
                raise UserError(f"{self.title} has no house rule {quoted(f'{key}={value}')}.")
            self.house_rules[key] = value

    @classmethod
    def own_content(cls) -> list[Item]:
        """The content that is part of the rules themselves."""
        return []

    # Characters

    def character(self, name: str, **fields: str | int) -> S:
        """A character from the same keys as the command line's `add`."""
        return self.with_fields(self.blank(name), {key: str(value) for key, value in fields.items()})

    def with_fields(self, sheet: S, fields: Mapping[str, str]) -> S:
        known = [*self.stat_names, "pc", *_TEXT_FIELDS, *self.own_fields]
        for key in fields:
            if key not in known:
                hint = did_you_mean(key, known) or f" The keys are {', '.join(known)}."
                raise UserError(f"A {self.title} character has no {quoted(key)}.{hint}")
        sheet = replace(sheet, **{key: fields[key] for key in _TEXT_FIELDS if key in fields})
        if "pc" in fields:
            sheet = replace(sheet, pc=yes_or_no(fields["pc"], "pc"))
        sheet = self._with_own_fields(sheet, fields)
        stats = {
            key: whole_number(fields[key], name) for key, name in self.stat_names.items() if key in fields
        }
        return replace(sheet, stats={**sheet.stats, **stats})

    def fields_of(self, sheet: S) -> dict[str, str]:
        stats = {key: str(sheet.stats[key]) for key in self.stat_names}
        texts = {key: getattr(sheet, key) for key in _TEXT_FIELDS}
        return {"pc": "yes" if sheet.pc else "no", **stats, **self._own_fields_of(sheet), **texts}

    def faults(self, sheet: S) -> list[str]:
        return [finding.message for finding in self.check(sheet) if finding.fault]

    def vitals(self, fighter: Fighter[S]) -> Vitals:
        return Vitals(fighter.track(self.harm_track(fighter.sheet)), self.capacity(fighter.sheet))

    def harm_track(self, sheet: S) -> str:
        """The track that puts this character down."""
        return DAMAGE

    def as_json(self, fighter: Fighter[S]) -> dict[str, Any]:
        sheet = fighter.sheet
        return {
            "name": sheet.name,
            "pc": sheet.pc,
            "stats": {key: sheet.stats[key] for key in self.stat_names},
            "points": self.points(sheet),
            "faults": self.faults(sheet),
            "damage": fighter.track(DAMAGE),
            "derived": self.derived(sheet),
            **{key: getattr(sheet, key) for key in _TEXT_FIELDS},
            **self.extra_json(sheet),
        }

    def kind_of(self, sheet: S) -> str:
        """What `Request.kind` would ask for to get another like this; empty for an ordinary person."""
        return ""

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        """Settle what the request leaves open, so that a group is of one kind, and fit for a fight."""
        return request

    def is_out(self, fighter: Fighter[S]) -> bool:
        return self.vitals(fighter).down or any(condition.out for condition in fighter.conditions)

    def generate(
        self, request: Request, randomness: Randomness, keep: S | None = None, locked: Collection[str] = ()
    ) -> S:
        """A legal character. The `locked` fields of `keep`, and whatever they rest on, stay as they are."""
        held = {needed for field in locked for needed in (field, *self.locks[field])} if keep else set()
        sheet = self._generate(request, randomness, keep or self.blank(""), held)
        return replace(sheet, **{key: getattr(keep, key) for key in ("name", *PERSONAL) if key in held})

    def stats_in_play(self, sheet: S) -> tuple[str, ...]:
        """The stats that mean something for this character."""
        return tuple(self.stat_names)

    def public_name(self, sheet: S) -> str:
        """What players call a character until it is revealed; empty if they use its name."""
        return sheet.alias.strip()

    def advanced(self, sheet: S, stat: str, amount: int) -> S:
        """The sheet after a stat has changed in play."""
        return replace(sheet, stats={**sheet.stats, stat: sheet.stats[stat] + amount})

    def health_words(self, fighter: Fighter[S]) -> str:
        return self.harm_words(self.vitals(fighter))

    def speed(self, sheet: S) -> int:
        return 1

    def reminders(self, fighter: Fighter[S]) -> list[str]:
        """What the GM should keep in view during a fight."""
        return []

    def healing(self, fighter: Fighter[S], amount: int) -> int:
        """How much damage to take away so that the character shows `amount` better."""
        return amount

    def extra_json(self, sheet: S) -> dict[str, Any]:
        return {}

    @abstractmethod
    def blank(self, name: str) -> S: ...

    @abstractmethod
    def _with_own_fields(self, sheet: S, fields: Mapping[str, str]) -> S: ...

    @abstractmethod
    def _own_fields_of(self, sheet: S) -> dict[str, str]: ...

    @abstractmethod
    def _generate(self, request: Request, randomness: Randomness, keep: S, held: set[str]) -> S: ...

    @abstractmethod
    def choices(self) -> dict[str, list[str]]:
        """For each field of `Request` that this game uses, what may be asked for."""

    @abstractmethod
    def nouns(self) -> dict[str, Request]:
        """What a word such as "trollkin" asks the generator for."""

    @abstractmethod
    def check(self, sheet: S) -> list[Finding]: ...

    @abstractmethod
    def points(self, sheet: S) -> int: ...

    @abstractmethod
    def budget(self, sheet: S) -> int | None: ...

    @abstractmethod
    def derived(self, sheet: S) -> dict[str, int]: ...

    @abstractmethod
    def capacity(self, sheet: S) -> int:
        """The damage that puts a character down."""

    @abstractmethod
    def summary(self, sheet: S) -> str: ...

    @abstractmethod
    def describe(self, fighter: Fighter[S]) -> Description: ...

    @abstractmethod
    def harm_words(self, vitals: Vitals) -> str: ...

    @abstractmethod
    def effect_words(self, track: str, amount: int, total: int | None, exact: bool) -> str:
        """What a change did, to follow a name. `total` is None if secret; so is `amount` unless `exact`."""

    # Conflict

    def rest(self, fighters: Collection[Fighter[S]]) -> Result:
        return Result("rest", actors=tuple(fighter.id for fighter in fighters))

    def outlook(self, declaration: D, fighters: Mapping[int, Fighter[S]]) -> dict[str, dict[str, Any]]:
        """Forecasts that look past one exchange, by name."""
        return {}

    @abstractmethod
    def declare(self, attacker: Fighter[S], defender: Fighter[S], **options: str | bool) -> D:
        """An exchange that never waits for an answer. `options` are those in `Game.options`."""

    @abstractmethod
    def resolve(self, declaration: D, fighters: Mapping[int, Fighter[S]], dice: Dice) -> Step: ...

    @abstractmethod
    def chances(self, declaration: D, fighters: Mapping[int, Fighter[S]]) -> dict[str, Fraction]: ...

    @abstractmethod
    def blows(self, attacker: Fighter[S], defender: Fighter[S]) -> list[Blow]:
        """Everything that a plain attack can do."""

    @abstractmethod
    def opponent(self, fighter: Fighter[S], wanted: float, randomness: Randomness) -> tuple[S, float]:
        """Someone whom `fighter` beats about `wanted` of the time, and the chance really reached."""

    @abstractmethod
    def reference(self) -> list[Topic]: ...


AnyGame = Game[Any, Any]
AnyFighter = Fighter[Any]
