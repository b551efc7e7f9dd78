"""A Dawn Guard character as named fields."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmrules.dawn_guard.character import MAX_HEALTH, Gear, GuardSheet, kind_called
from gmrules.game.fields import Fields, Headings
from gmrules.matching import split_list, whole_number

# The values that an NPC may have of its own, each with its lowest and highest.
_OWN_VALUES = {"budget": (0, 999), "health": (1, MAX_HEALTH), "combat": (-99, 999), "defence": (-99, 999)}


def _read_gear(text: str) -> Gear:
    corrected = re.fullmatch(r"(.*?)\s*=\s*(\d{1,2})", text)
    return Gear(corrected[1], int(corrected[2])) if corrected else Gear(text)


def _write_gear(gear: Gear) -> str:
    return gear.name if gear.corrected is None else f"{gear.name}={gear.corrected}"


def _own_values(sheet: GuardSheet) -> dict[str, int | None]:
    return {key: getattr(sheet, f"own_{key}") for key in _OWN_VALUES}


class GuardFields(Fields[GuardSheet]):
    own_numbers = ("health", "combat", "defence")

    def disarmed(self, sheet: GuardSheet) -> GuardSheet:
        return replace(sheet, equipment=())

    def with_thing(self, sheet: GuardSheet, text: str, like: Sequence[str] = ()) -> GuardSheet:
        return replace(sheet, equipment=(*sheet.equipment, Gear(text)))

    def own_fields(self) -> Headings:
        return {
            "kind": (),
            "equipment": ("gear", "items", "kit"),
            "pockets": ("in my pockets", "in their pockets", "in pockets"),
            "budget": (),
            "health": ("hp",),
            "combat": ("combat value",),
            "defence": ("defense", "defence value"),
            "truth": ("true description",),
        }

    def read_own(self, sheet: GuardSheet, fields: Mapping[str, str]) -> GuardSheet:
        changes: dict[str, object] = {key: fields[key] for key in ("pockets", "truth") if key in fields}
        if fields.get("kind"):
            changes["kind"] = kind_called(fields["kind"])
        if "equipment" in fields:
            changes["equipment"] = tuple(map(_read_gear, split_list(fields["equipment"])))
        for key, (least, most) in _OWN_VALUES.items():
            if fields.get(key):
                changes[f"own_{key}"] = whole_number(fields[key], key.capitalize(), least, most)
            elif key in fields:
                changes[f"own_{key}"] = None
        return replace(sheet, **changes)

    def read_dependent(self, sheet: GuardSheet, fields: Mapping[str, str]) -> GuardSheet:
        # A roster often lists health, combat and defence that are just the usual ones.
        for key in ("health", "combat", "defence"):
            usual = replace(sheet, **{f"own_{key}": None})
            if key in fields and getattr(usual, key) == getattr(sheet, key):
                sheet = usual
        return sheet

    def write_own(self, sheet: GuardSheet) -> dict[str, str]:
        return {
            "kind": sheet.kind,
            "equipment": ", ".join(map(_write_gear, sheet.equipment)),
            "pockets": sheet.pockets,
            **{key: "" if value is None else str(value) for key, value in _own_values(sheet).items()},
            "truth": sheet.truth,
        }

    def own_json(self, sheet: GuardSheet) -> dict[str, object]:
        return {
            "kind": sheet.kind,
            "equipment": list(map(_write_gear, sheet.equipment)),
            "pockets": sheet.pockets,
            "truth": sheet.truth,
            **{key: value for key, value in _own_values(sheet).items() if value is not None},
        }
