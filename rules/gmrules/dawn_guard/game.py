"""Dawn Guard behind the shared protocol."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from gmrules.character import Description, Fighter, Finding, Vitals, personal_sections, section
from gmrules.content import NameList, PhraseList
from gmrules.dawn_guard import character, contest, duel, generator, reference
from gmrules.dawn_guard.character import KINDS, MAX_HEALTH, REALITY, STATS, Gear, GuardSheet
from gmrules.dawn_guard.content import Role, Thing
from gmrules.dawn_guard.contest import Approach, Contest, Guard
from gmrules.dice import Dice
from gmrules.dice.checks import kind_named
from gmrules.exchange import Blow, Step
from gmrules.game import Game, Option
from gmrules.generation import Randomness, Request
from gmrules.matching import find, split_list, whole_number
from gmrules.reference import Topic

_OWN_VALUES = {"budget": (0, 999), "health": (1, MAX_HEALTH), "combat": (-99, 999), "defence": (-99, 999)}


def _read_gear(text: str) -> Gear:
    corrected = re.fullmatch(r"(.*?)\s*=\s*(\d{1,2})", text)
    return Gear(corrected[1], int(corrected[2])) if corrected else Gear(text)


def _write_gear(gear: Gear) -> str:
    return gear.name if gear.corrected is None else f"{gear.name}={gear.corrected}"


class DawnGuard(Game[GuardSheet, Contest]):
    id = "dawn-guard"
    title = "Dawn Guard"
    sheet_type = GuardSheet
    declaration_type = Contest
    content_kinds = (Role, Thing, NameList, PhraseList)
    stat_names = STATS
    switches = (reference.CONTEST, reference.BREACH)
    clock = ("panel", "page", "issue")
    bands = reference.BANDS
    locks = generator.LOCKS
    blank_tick_boxes = 70
    example_order = "3 cultists"
    harm_title = "Health"
    blank_boxes = (("Equipment", 5), ("In their pockets", 4), ("In person", 4))
    options = (
        Option("roll", "KIND", "loach, tarentino or lynch, for both sides; or two, as in lynch,loach"),
        Option("stat", "STAT", "body, mind or soul, for both sides; or two, as in mind,soul"),
    )
    own_fields: ClassVar = {
        "kind": (),
        "equipment": ("gear", "items", "kit"),
        "pockets": (),
        "budget": (),
        "health": ("hp",),
        "combat": ("combat value",),
        "defence": ("defense", "defence value"),
        "truth": ("true description",),
    }
    phrases: ClassVar = {
        "contest.hit": ("Hit", "{a} hits {b}."),
        "contest.choice": ("Choice", "{a} gets through, and {b} must choose."),
        "contest.counter": ("Counter", "{a} fails, and {b} strikes back."),
        "contest.bloodbath": ("Bloodbath", "{a} and {b} both fail."),
        "struggle.hit": ("Hit", "{a} gets the better of {b}."),
        "struggle.choice": ("Choice", "{a} has the edge, and {b} must choose."),
        "struggle.counter": ("Counter", "{a} fails, and {b} seizes the moment."),
        "struggle.bloodbath": ("Bloodbath", "{a} and {b} both fail."),
        "breach.": ("Breach", "{a} speaks plainly of {b}."),
    }

    def blank(self, name: str) -> GuardSheet:
        return GuardSheet(name=name, stats=dict.fromkeys(STATS, character.AVERAGE))

    def _with_own_fields(self, sheet: GuardSheet, fields: Mapping[str, str]) -> GuardSheet:
        changes: dict[str, Any] = {key: fields[key] for key in ("pockets", "truth") if key in fields}
        if fields.get("kind"):
            changes["kind"] = character.kind_called(fields["kind"])
        if "equipment" in fields:
            changes["equipment"] = tuple(map(_read_gear, split_list(fields["equipment"])))
        for key, limits in _OWN_VALUES.items():
            if key in fields:
                changes[f"own_{key}"] = (
                    whole_number(fields[key], key.capitalize(), *limits) if fields[key] else None
                )
        return replace(sheet, **changes)

    def with_fields(self, sheet: GuardSheet, fields: Mapping[str, str]) -> GuardSheet:
        sheet = super().with_fields(sheet, fields)
        # A roster often lists health, combat and defence that are just the usual ones.
        for key in ("health", "combat", "defence"):
            usual = replace(sheet, **{f"own_{key}": None})
            if key in fields and getattr(usual, key) == getattr(sheet, key):
                sheet = usual
        return sheet

    def _own_fields_of(self, sheet: GuardSheet) -> dict[str, str]:
        own = {key: getattr(sheet, f"own_{key}") for key in _OWN_VALUES}
        return {
            "kind": sheet.kind,
            "equipment": ", ".join(map(_write_gear, sheet.equipment)),
            "pockets": sheet.pockets,
            **{key: "" if value is None else str(value) for key, value in own.items()},
            "truth": sheet.truth,
        }

    def _generate(
        self, request: Request, randomness: Randomness, keep: GuardSheet, held: set[str]
    ) -> GuardSheet:
        return generator.generate(self.content, request, randomness, keep, held)

    def choices(self) -> dict[str, list[str]]:
        return {"kind": list(KINDS.values()), "role": sorted(role.name for role in self.content.all(Role))}

    def nouns(self) -> dict[str, Request]:
        return generator.nouns(self.content)

    def check(self, sheet: GuardSheet) -> list[Finding]:
        return character.check(sheet)

    def points(self, sheet: GuardSheet) -> int:
        return sheet.points

    def budget(self, sheet: GuardSheet) -> int | None:
        return sheet.budget

    def derived(self, sheet: GuardSheet) -> dict[str, int]:
        return {"health": sheet.health, "speed": sheet.speed}

    def extra_json(self, sheet: GuardSheet) -> dict[str, Any]:
        own = {key: value for key in _OWN_VALUES if (value := getattr(sheet, f"own_{key}")) is not None}
        gear = list(map(_write_gear, sheet.equipment))
        return {"kind": sheet.kind, "equipment": gear, "pockets": sheet.pockets, "truth": sheet.truth, **own}

    def kind_of(self, sheet: GuardSheet) -> str:
        return "" if sheet.pc else sheet.kind

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        model = self.generate(
            request if request.role or request.kind else request._replace(kind="minion"), randomness
        )
        return request._replace(role=model.name if model.kind == "strange" else model.role)

    def capacity(self, sheet: GuardSheet) -> int:
        return sheet.health

    def speed(self, sheet: GuardSheet) -> int:
        return sheet.speed

    def public_name(self, sheet: GuardSheet) -> str:
        return sheet.alias.strip() or ("something" if sheet.kind == "strange" else "")

    def summary(self, sheet: GuardSheet) -> str:
        kind = KINDS[sheet.kind] if sheet.kind != "person" else ""
        return ", ".join(filter(None, (sheet.role, kind.lower() if sheet.role else kind)))

    def reminders(self, fighter: Guard) -> list[str]:
        return [f"Reality {fighter.track(REALITY)}"] if fighter.track(REALITY) else []

    def healing(self, fighter: Guard, amount: int) -> int:
        # Health never shows below 0, so healing starts from 0 however hard the last blow was.
        return amount + max(0, self.vitals(fighter).damage - fighter.sheet.health)

    def describe(self, fighter: Guard) -> Description:
        sheet = fighter.sheet
        gear = ", ".join(f"{gear.name} ({gear.cost})" for gear in sheet.equipment)
        derived = {
            "Health": sheet.health,
            "Combat": sheet.combat,
            "Defence": sheet.defence,
            "Speed": sheet.speed,
        }
        reality = str(fighter.track(REALITY)) if sheet.kind == "strange" else ""
        return Description(
            self.summary(sheet),
            tuple((name, str(sheet.stats[key])) for key, name in STATS.items()),
            tuple((name, str(value)) for name, value in derived.items()),
            (
                *section("Carrying", ("Equipment", gear), ("Pockets", sheet.pockets), public=True),
                *section("What it really is", ("Truth", sheet.truth), ("Reality", reality)),
                *personal_sections(sheet),
            ),
        )

    def harm_words(self, vitals: Vitals) -> str:
        return f"health {vitals.left}/{vitals.capacity}"

    def effect_words(self, track: str, amount: int, total: int | None, exact: bool) -> str:
        if track == REALITY:
            return f"grows {'more' if amount > 0 else 'less'} real" + (
                f" (Reality {total})" * (total is not None)
            )
        if amount > 0:
            return f"takes {amount} damage" if exact else "takes damage"
        return f"heals {-amount} damage" if exact else "heals"

    def declare(self, attacker: Guard, defender: Guard, **options: str | bool) -> Contest:
        kinds = [kind_named(kind) for kind in str(options.get("roll") or "tarentino").split(",", 1)]
        named = str(options.get("stat") or "body").split(",", 1)
        stats = [find(stat, STATS, lambda key: (key,), "stat") for stat in named]
        attack, defence = Approach(kinds[0], stats[0]), Approach(kinds[-1], stats[-1])
        return Contest(
            attacker=attacker.id, defender=defender.id, attack=attack, defence=defence, settled=True
        )

    def resolve(self, declaration: Contest, fighters: Mapping[int, Guard], dice: Dice) -> Step:
        return contest.resolve(declaration, fighters, dice, self.house_rules["contest"])

    def chances(self, declaration: Contest, fighters: Mapping[int, Guard]) -> dict[str, Fraction]:
        return contest.chances(declaration, fighters, self.house_rules["contest"])

    def blows(self, attacker: Guard, defender: Guard) -> list[Blow]:
        return contest.blows(
            self.declare(attacker, defender), attacker, defender, self.house_rules["contest"]
        )

    def duel(self, first: Guard, second: Guard, declaration: Contest | None = None) -> duel.Duel:
        """The odds of a fight to the finish, from current health."""
        opening = declaration or self.declare(first, second)
        if opening.harmless:
            return duel.Duel(0.0, 0.0, 0.0, 1.0)
        house_rule = self.house_rules["contest"]
        return duel.solve(
            self.vitals(first).left,
            self.vitals(second).left,
            contest.blows(opening, first, second, house_rule),
            contest.blows(opening.reversed(), second, first, house_rule),
        )

    def outlook(self, declaration: Contest, fighters: Mapping[int, Guard]) -> dict[str, dict[str, float]]:
        assert declaration.defender is not None
        return {
            "duel": self.duel(
                fighters[declaration.attacker], fighters[declaration.defender], declaration
            )._asdict()
        }

    def opponent(self, fighter: Guard, wanted: float, randomness: Randomness) -> tuple[GuardSheet, float]:
        base = replace(self.generate(Request(kind="person"), randomness), takes_damage=True)

        def tried(sheet: GuardSheet) -> tuple[GuardSheet, float]:
            return sheet, self.duel(fighter, Fighter(-1, sheet)).first

        def miss(attempt: tuple[GuardSheet, float]) -> float:
            return abs(attempt[1] - wanted)

        bodies = [
            replace(base, stats={**base.stats, "body": body}) for body in range(1, character.HUMAN_LIMIT + 1)
        ]
        attempts = [min(map(tried, bodies), key=miss)]
        # Body is a coarse dial. More health always makes a harder foe, so halving finds the fine setting.
        low, high = 1, min(MAX_HEALTH, 6 * max(attempts[0][0].health, fighter.sheet.health))
        while low <= high and miss(attempts[0]) > 0.01:
            middle = (low + high) // 2
            attempts.append(tried(replace(attempts[0][0], own_health=middle)))
            low, high = (middle + 1, high) if attempts[-1][1] > wanted else (low, middle - 1)
        sheet, reached = min(attempts, key=miss)
        return replace(sheet, own_budget=None if sheet.points == character.BUDGET else sheet.points), reached

    def reference(self) -> list[Topic]:
        return reference.topics(self.house_rules)
