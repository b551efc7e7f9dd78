"""A rulebook's characters: their values and faults, their fields, and making them up."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmrules.character import DAMAGE, Fighter, Finding, points_finding
from gmrules.dice import SeededDice, roll
from gmrules.game.fields import Fields, Headings
from gmrules.game.generator import Generator
from gmrules.game.setup import Setup
from gmrules.game.sheets import SheetRules
from gmrules.generation import PERSONAL, Randomness, Request, invent_line, invent_name
from gmrules.matching import fold
from gmrules.rulebook.formulas import value_of
from gmrules.rulebook.reader import MODIFIER
from gmrules.rulebook.schema import Kind, Rulebook
from gmrules.rulebook.sheet import RulebookSheet

Actor = Fighter[RulebookSheet]
TRACK = "track:"
# For a game with no track that puts anyone down, so that the GM can still mark wounds by hand.
_PLAIN_HEALTH = 10
_TRIES = 60


class RulebookSheets(SheetRules[RulebookSheet]):
    def __init__(self, setup: Setup, book: Rulebook) -> None:
        super().__init__(setup)
        self.book = book

    def blank(self, name: str) -> RulebookSheet:
        return RulebookSheet(name=name, stats={key: stat.usual for key, stat in self.book.stats.items()})

    def values(self, sheet: RulebookSheet) -> dict[str, int]:
        """Return a sheet's stats, its derived values, and each track's maximum."""
        book = self.book
        values = {key: sheet.stats.get(key, stat.usual) for key, stat in book.stats.items()}

        def lookup(key: str) -> int:
            if key not in values:
                is_track = key in book.tracks
                values[key] = (
                    max(0, value_of(book.tracks[key].max, lookup))
                    if is_track
                    else value_of(book.derived[key], lookup)
                )
            return values[key]

        return {key: lookup(key) for key in (*book.stats, *book.derived, *book.tracks)}

    def stored_as(self, track: str) -> str:
        """Return the key under which a rulebook's track is stored. The stored total is the amount lost."""
        return DAMAGE if track == self.book.harm else TRACK + track

    def current(self, fighter: Actor) -> dict[str, int]:
        """Return `values` with what is left of each track in place of its maximum, and the modifier."""
        values = self.values(fighter.sheet)
        left = {key: max(0, values[key] - fighter.track(self.stored_as(key))) for key in self.book.tracks}
        return {MODIFIER: sum(condition.modifier for condition in fighter.conditions), **values, **left}

    def capacity(self, sheet: RulebookSheet) -> int:
        return self.values(sheet)[self.book.harm] if self.book.harm else _PLAIN_HEALTH

    def derived(self, sheet: RulebookSheet) -> dict[str, int]:
        return {key: value for key, value in self.values(sheet).items() if key not in self.book.stats}

    def points(self, sheet: RulebookSheet) -> int:
        return sum(sheet.stats.get(key, 0) for key in self.book.stats)

    def budget(self, sheet: RulebookSheet) -> int | None:
        return self.book.points if sheet.pc else None

    def limits(self, kind: str) -> dict[str, tuple[int, int]]:
        return ((kind and self.setup.content.get(Kind, kind)) or Kind(name="Anyone")).limits(self.book.stats)

    def check(self, sheet: RulebookSheet) -> list[Finding]:
        values, budget = self.values(sheet), self.budget(sheet)
        found = [] if budget is None else points_finding(self.points(sheet), budget)
        for key, (low, high) in self.limits(sheet.kind).items():
            if not low <= values[key] <= high:
                found.append(
                    Finding(key, f"{self.setup.stat_names[key]} {values[key]} is outside {low} to {high}")
                )
        failed = (
            message
            for message, formula in self.book.checks.items()
            if not value_of(formula, values.__getitem__)
        )
        return found + [Finding("checks", message) for message in failed]

    def healing(self, fighter: Actor, amount: int) -> int:
        return amount + max(0, fighter.track(DAMAGE) - self.capacity(fighter.sheet))

    def is_out(self, fighter: Actor) -> bool:
        others = [key for key, track in self.book.tracks.items() if track.down][1:]
        return super().is_out(fighter) or any(self.current(fighter)[key] == 0 for key in others)


class RulebookFields(Fields[RulebookSheet]):
    sheets: RulebookSheets

    def own_fields(self) -> Headings:
        return {"kind": ("race", "species")}

    def stat_headings(self) -> Headings:
        return {key: (key.replace("_", " "), fold(name)) for key, name in self.setup.stat_names.items()}

    def read_own(self, sheet: RulebookSheet, fields: Mapping[str, str]) -> RulebookSheet:
        if "kind" not in fields:
            return sheet
        kind = self.setup.content.find(Kind, fields["kind"]).name if fields["kind"] else ""
        limits = self.sheets.limits(kind) if kind else {}
        fitted = {key: min(max(sheet.stats[key], low), high) for key, (low, high) in limits.items()}
        return replace(sheet, kind=kind, stats=sheet.stats | fitted)

    def write_own(self, sheet: RulebookSheet) -> dict[str, str]:
        return {"kind": sheet.kind}

    def as_json(self, fighter: Actor) -> dict[str, object]:
        now = self.sheets.current(fighter)
        tracks = {key: now[key] for key in self.sheets.book.tracks}
        return {**super().as_json(fighter), "kind": fighter.sheet.kind, "tracks": tracks}


class RulebookGenerator(Generator[RulebookSheet]):
    sheets: RulebookSheets

    def locks(self) -> Mapping[str, tuple[str, ...]]:
        return {"name": (), "kind": (), "stats": ("kind",), **dict.fromkeys(PERSONAL, ())}

    def choices(self) -> dict[str, list[str]]:
        kinds = [kind.name for kind in self.setup.content.all(Kind)]
        return {"kind": kinds} if kinds else {}

    def nouns(self) -> dict[str, Request]:
        return {fold(kind.name): Request(kind=kind.name) for kind in self.setup.content.all(Kind)}

    def kind_of(self, sheet: RulebookSheet) -> str:
        return sheet.kind

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        kind = self._kind(request, randomness)
        return request._replace(kind=kind.name if kind else "")

    def _kind(self, request: Request, randomness: Randomness) -> Kind | None:
        if request.kind:
            return self.setup.content.find(Kind, request.kind)
        kinds = [
            one
            for one in self.setup.content.all(Kind)
            if not (request.pc and one.id in self.setup.unsuitable)
        ]
        return randomness.random.choice(kinds) if kinds else None

    def _stats(self, kind: str, randomness: Randomness) -> dict[str, int]:
        book, random, limits = self.sheets.book, randomness.random, self.sheets.limits(kind)
        stats = {}
        for key, (low, high) in limits.items():
            stat = book.stats[key]
            if stat.roll:
                value = roll(stat.roll, SeededDice(random.getrandbits(32))).total
            else:
                value = random.randint(low, high) if stat.start is None and high - low < 99 else stat.usual
            stats[key] = min(max(value, low), high)
        if book.points is not None:
            step = 1 if sum(stats.values()) < book.points else -1
            for _ in range(abs(book.points - sum(stats.values()))):
                if not (
                    free := [key for key, (low, high) in limits.items() if low <= stats[key] + step <= high]
                ):
                    break
                stats[random.choice(free)] += step
        return stats

    def invent(
        self, request: Request, randomness: Randomness, keep: RulebookSheet, held: set[str]
    ) -> RulebookSheet:
        content = self.setup.content
        kind = content.get(Kind, keep.kind) if "kind" in held else self._kind(request, randomness)
        sheet = replace(
            keep,
            name=request.name or invent_name(content, randomness, kind),
            pc=request.pc,
            role=request.own_role or request.role,
            kind=kind.name if kind else "",
            **{field: invent_line(content, randomness, field, kind) for field in PERSONAL},
        )
        for _ in range(0 if "stats" in held else _TRIES):
            sheet = replace(sheet, stats=keep.stats | self._stats(sheet.kind, randomness))
            if not self.sheets.faults(sheet):
                break
        return sheet
