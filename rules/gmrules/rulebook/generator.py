"""Making up a rulebook's characters."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmrules.dice import Dice, SeededDice, roll
from gmrules.game.generator import Generator
from gmrules.generation import PERSONAL, Randomness, Request, invent_line, invent_name
from gmrules.matching import fold, split_list
from gmrules.rulebook.characters import RulebookSheets
from gmrules.rulebook.dice_templates import filled
from gmrules.rulebook.formulas import value_of
from gmrules.rulebook.schema import Kind
from gmrules.rulebook.sheet import RulebookSheet

_TRIES = 60


class RulebookGenerator(Generator[RulebookSheet]):
    sheets: RulebookSheets

    def locks(self) -> Mapping[str, tuple[str, ...]]:
        own = (*self.sheets.book.words, *self.sheets.lists)
        return {"name": (), "kind": (), "stats": ("kind",), **dict.fromkeys((*own, *PERSONAL), ())}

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
        stats: dict[str, int] = {}
        for key, (low, high) in limits.items():
            stat = book.stats[key]
            if stat.roll:
                value = roll(filled(stat.roll, stats.__getitem__), SeededDice(random.getrandbits(32))).total
            elif stat.otherwise is not None:
                value = value_of(stat.otherwise, stats.__getitem__)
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

    def _entries(self, key: str, dice: Dice) -> tuple[str, ...]:
        rows = (self.sheets.roll_on(table, dice) for table in self.sheets.book.lists[key].roll)
        found = (entry for row in rows for entry in split_list(row) if entry.strip("-–— "))
        return tuple({self.sheets.lists[key].read(entry).name: entry for entry in found}.values())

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
        book, dice = self.sheets.book, SeededDice(randomness.random.getrandbits(32))
        words = {key: word.table for key, word in book.words.items() if word.table and key not in held}
        sheet = replace(
            sheet, words=keep.words | {key: self.sheets.roll_on(words[key], dice) for key in words}
        )
        for _ in range(_TRIES):
            stats = keep.stats if "stats" in held else keep.stats | self._stats(sheet.kind, randomness)
            lists = {
                key: self._entries(key, dice)
                for key in book.lists
                if book.lists[key].roll and key not in held
            }
            sheet = replace(sheet, stats=stats, lists=keep.lists | lists)
            if not self.sheets.faults(sheet):
                break
        return sheet
