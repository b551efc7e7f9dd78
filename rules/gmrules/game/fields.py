"""The part of a game that turns characters into named fields and back: `add`'s keys, columns and JSON."""

from collections.abc import Mapping
from typing import Generic

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import DAMAGE, Fighter, S
from gmrules.errors import quoted
from gmrules.game.sheets import SheetRules
from gmrules.generation import PERSONAL
from gmrules.matching import did_you_mean, whole_number, yes_or_no

_TEXT_FIELDS = ("role", "alias", *PERSONAL, "notes")
Headings = Mapping[str, tuple[str, ...]]


class Fields(Generic[S]):
    """By default a character has only its stats and the fields that every game shares."""

    def __init__(self, sheets: SheetRules[S]) -> None:
        self.sheets, self.setup = sheets, sheets.setup

    def own_fields(self) -> Headings:
        """The game's own fields, each with the other headings that people give its column."""
        return {}

    def stat_headings(self) -> Headings:
        """Other headings that people give a stat's column."""
        return {}

    def read_own(self, sheet: S, fields: Mapping[str, str]) -> S:
        """Apply the game's own fields. The stats among `fields` are applied next, and so win."""
        return sheet

    def read_dependent(self, sheet: S, fields: Mapping[str, str]) -> S:
        """Apply whatever can only be judged once the stats are known."""
        return sheet

    def write_own(self, sheet: S) -> dict[str, str]:
        return {}

    def own_json(self, sheet: S) -> dict[str, object]:
        return {}

    def read(self, sheet: S, fields: Mapping[str, str]) -> S:
        """The sheet with these fields changed."""
        known = [*self.setup.stat_names, "pc", *_TEXT_FIELDS, *self.own_fields()]
        for key in fields:
            if key not in known:
                hint = did_you_mean(key, known) or f" The keys are {', '.join(known)}."
                raise UserError(f"A {self.setup.title} character has no {quoted(key)}.{hint}")
        sheet = replace(sheet, **{key: fields[key] for key in _TEXT_FIELDS if key in fields})
        if "pc" in fields:
            sheet = replace(sheet, pc=yes_or_no(fields["pc"], "pc"))
        sheet = self.read_own(sheet, fields)
        stats = dict(sheet.stats)
        for key, name in self.setup.stat_names.items():
            if key in fields:
                stats[key] = whole_number(fields[key], name)
        return self.read_dependent(replace(sheet, stats=stats), fields)

    def write(self, sheet: S) -> dict[str, str]:
        stats = {key: str(sheet.stats[key]) for key in self.setup.stat_names}
        texts = {key: getattr(sheet, key) for key in _TEXT_FIELDS}
        return {"pc": "yes" if sheet.pc else "no", **stats, **self.write_own(sheet), **texts}

    def as_json(self, fighter: Fighter[S]) -> dict[str, object]:
        sheet = fighter.sheet
        return {
            "name": sheet.name,
            "pc": sheet.pc,
            "stats": {key: sheet.stats[key] for key in self.setup.stat_names},
            "points": self.sheets.points(sheet),
            "faults": self.sheets.faults(sheet),
            "damage": fighter.track(DAMAGE),
            "derived": self.sheets.derived(sheet),
            **{key: getattr(sheet, key) for key in _TEXT_FIELDS},
            **self.own_json(sheet),
        }
