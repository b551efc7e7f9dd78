"""An order for NPCs: what the GM's words ask for, before anyone is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gmrules.character import Sheet
from gmrules.content import Archetype, Place
from gmrules.errors import UserError, quoted
from gmrules.generation import Request
from gmrules.text import capitalised, joined, shortened

MAX_AT_ONCE = 1_000
_PICTURING = ("with ", "wearing ", "dressed in ", "clad in ", "covered in ", "in a")
_UNSEEN = ("knee", "limp", "leg", "foot")  # which leave the rest of a look open


class Thing(NamedTuple):
    """A weapon or other thing to carry, and the things that it resembles, the nearest first."""

    name: str
    like: tuple[str, ...] = ()
    is_weapon: bool = False
    is_shared: bool = False  # a group has only one, as in "6 kobolds with a caged weasel"
    is_heavy: bool = False  # a weapon for both hands, and for someone strong


@dataclass
class Order:
    """A request for NPCs, and how many. `group` is the name that numbered members share, if several."""

    request: Request
    number: int = 1
    group: str = ""
    template: str = ""
    dice: str = ""  # that `number` was rolled with
    sheet: Sheet | None = None  # from a stat line
    look: list[str] = field(default_factory=list)
    manner: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)  # of their creature, job or situation, for the notes
    spells: list[str] = field(default_factory=list)  # that their situation gives, if they cast any
    situation: str = ""  # the most telling that the words put them in
    things: list[Thing] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)  # by the keys of `add`
    best: str = ""  # stats
    worst: str = ""
    leaning: str = ""  # the stat that their job needs
    skills: tuple[str, ...] = ()  # names that games give to what their job needs
    might: int = 0
    is_creature: bool = False  # of a sort that the game has no race or kind for
    is_unarmed: bool = False
    attacks: int = 0  # a turn, with any weapon, if a typed sheet says
    match_for: str = ""  # the character who should beat them, with this `chance`
    chance: float = 0.5
    seed: int | None = None
    warnings: tuple[str, ...] = ()
    words: str = ""  # as the GM typed them
    unknown: str = ""  # the main word, if it is not one that the box knows
    creature: str = ""  # the term for what they are
    tools: str = ""  # of their job, or that creature's own weapons
    size: int = 0  # that creature's own might
    age: int | None = None
    base: str = ""  # what the GM said to build them on
    archetype: Archetype | None = None
    built_on: str = ""  # a template that lends them its numbers
    truth_words: str = ""
    truth: "Order | None" = None  # what they really are, which gives their numbers
    cover: "Order | None" = None  # whom they pass for, which gives their look
    odd_words: str = ""
    odd_one: "Order | None" = None  # the one member of a group who differs
    outdoes: bool = False  # they are even stronger than the relative who was named
    family: str = ""  # the name that they share with that relative
    goes_by_its_sort: bool = False  # and so gets no name of its own
    are_twins: bool = False  # or triplets, who share a look
    relatives: list["Order"] = field(default_factory=list)  # who are made next, and take their family name
    is_a_family: bool = False  # so that they share a name with each other
    kin: tuple[str, ...] = ()  # what each is to the others, such as "mother"
    player: str = ""
    place: Place | None = None  # which is made instead, with its own people and these `guests`
    guests: list["Order"] = field(default_factory=list)

    @property
    def all_warnings(self) -> tuple[str, ...]:
        strange = f"{quoted(self.unknown)} is a new word, so this is a person. "
        strange += "For a beast or monster, press Up in the box, or add “built on beast”."
        return (strange, *self.warnings) if self.unknown else self.warnings

    @property
    def has_a_model(self) -> bool:
        """Whether an archetype, a template or a standard creature gives them their numbers."""
        return bool(self.archetype or self.built_on)

    @property
    def is_pictured(self) -> bool:
        """Whether the GM has said enough of their look that an invented one could only gainsay it."""
        is_a_copy = self.template or self.sheet
        return not is_a_copy and any(
            look.startswith(_PICTURING) and not look.endswith(_UNSEEN) for look in self.look
        )

    def _base_in_words(self) -> str:
        archetype = self.archetype if self.archetype and self.archetype.suits != "commoner" else None
        is_repeated = archetype and archetype.name.lower() == self.request.own_role.lower()
        return joined(
            ", ",
            archetype.name.lower() if archetype and not is_repeated else "",
            self.built_on and f"built on {self.built_on}",
        )

    def in_words(self, stat_names: Mapping[str, str]) -> str:
        """Say how the GM's words were read."""
        request, sheet = self.request, self.sheet
        if self.place:
            guests = "".join(f", and {guest.words}" for guest in self.guests)
            return joined(" · ", f"{self.place.name}: a place, with its people{guests}", request.name)
        role = request.own_role or request.role
        built_on = f"(built on {request.role})" if request.role and request.role != role else ""
        picks = (
            f"{key} {value}" if value.isdecimal() else value.removesuffix(": normal")
            for key, value in request.picks.items()
        )
        kind = capitalised(request.kind) if request.kind != "person" else ""
        stats = {key: sheet.stats[key] for key in stat_names} if sheet and not request.pc else self.fields
        count = self.dice or (str(self.number) if self.number > 1 else "")
        labelled = {
            "template": self.template,
            "named": request.name or (sheet.name if sheet else ""),
            "look:": ", ".join(self.look),
            "manner:": ", ".join(self.manner),
            "best": stat_names.get(self.best, ""),
            "worst": stat_names.get(self.worst, ""),
            "has": ", ".join(thing.name for thing in self.things),
            "notes:": shortened(joined("; ", *self.notes, sheet.notes if sheet else ""), 80),
            "want and secret to suit:": self.situation.lower(),
            "played by": self.player,
            "with the numbers of": self.truth_words if self.truth else "",
            "one of them": self.odd_words,
            "seed": "" if self.seed is None else str(self.seed),
        }
        parts = joined(
            " · ",
            joined(" ", role, built_on),
            self._base_in_words(),
            *(() if self.is_creature else (*picks, kind)),  # a kind only lends a creature its numbers
            "player character" if request.pc else "",
            self.match_for and f"whom {self.match_for} beats {self.chance:.0%} of the time",
            "tough" if self.might > 0 else "feeble" * -self.might,
            *(f"{label} {text}" for label, text in labelled.items() if text),
            ", ".join(
                f"{stat_names.get(key, key + ':')} {value}".rstrip(".") for key, value in stats.items()
            ),
        )
        return joined(" × ", count, parts or "anyone")


def check_count(count: int) -> int:
    if not 1 <= count <= MAX_AT_ONCE:
        raise UserError(f"Make from 1 to {MAX_AT_ONCE:,} characters at once, not {count:,}.")
    return count
