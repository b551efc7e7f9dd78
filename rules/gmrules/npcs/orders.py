"""An order for NPCs: what the GM's words ask for, before anyone is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gmrules.character import Sheet
from gmrules.errors import UserError
from gmrules.generation import Request
from gmrules.text import capitalised, joined, shortened

MAX_AT_ONCE = 1_000


class Thing(NamedTuple):
    """A weapon or other thing to carry, and the things that it resembles, the nearest first."""

    name: str
    like: tuple[str, ...] = ()
    is_weapon: bool = False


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
    things: list[Thing] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)  # by the keys of `add`
    best: str = ""  # stats
    worst: str = ""
    leaning: str = ""  # the stat that their job needs
    might: int = 0
    is_creature: bool = False  # of a sort that the game has no race or kind for
    is_unarmed: bool = False
    match_for: str = ""  # the character who should beat them, with this `chance`
    chance: float = 0.5
    seed: int | None = None
    warnings: tuple[str, ...] = ()

    def in_words(self, stat_names: Mapping[str, str]) -> str:
        """Say how the GM's words were read."""
        request, sheet = self.request, self.sheet
        role = request.own_role or request.role
        built_on = f"(as {request.role})" if request.role and request.role != role else ""
        picks = (f"{key} {value}" if value.isdecimal() else value for key, value in request.picks.items())
        kind = capitalised(request.kind) if request.kind != "person" else ""
        stats = {key: sheet.stats[key] for key in stat_names} if sheet else self.fields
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
            "seed": "" if self.seed is None else str(self.seed),
        }
        parts = joined(
            " · ",
            joined(" ", role, built_on),
            *(() if self.is_creature else (*picks, kind)),  # a kind only lends a creature its numbers
            "player character" if request.pc else "",
            self.match_for and f"whom {self.match_for} beats {self.chance:.0%} of the time",
            {1: "tough", -1: "feeble"}.get(self.might, ""),
            *(f"{label} {text}" for label, text in labelled.items() if text),
            ", ".join(f"{stat_names.get(key, key)} {value}" for key, value in stats.items()),
        )
        return joined(" × ", count, parts or "anyone")


def check_count(count: int) -> int:
    if not 1 <= count <= MAX_AT_ONCE:
        raise UserError(f"Make from 1 to {MAX_AT_ONCE:,} characters at once, not {count:,}.")
    return count
