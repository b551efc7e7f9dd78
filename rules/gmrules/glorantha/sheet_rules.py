"""Gloranthan characters, as shared code asks about them."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from gmrules.character import DAMAGE, Condition, Finding
from gmrules.exchange import Effect, Result
from gmrules.game.sheets import SheetRules
from gmrules.glorantha import checker, constants, magic
from gmrules.glorantha.character import POW_LOST, Gloranthan, GloranthanSheet, current_pow
from gmrules.glorantha.content import Race
from gmrules.glorantha.spirit import DESTROYED


class GloranthanSheetRules(SheetRules[GloranthanSheet]):
    def blank(self, name: str) -> GloranthanSheet:
        human = self.setup.content.by_id(Race, "human-normal")
        return GloranthanSheet(name=name, stats=dict.fromkeys(constants.STATS, 3), race=human)

    def capacity(self, sheet: GloranthanSheet) -> int:
        return max(0, sheet.stats["pow"] if sheet.spirit else sheet.resilience)

    def check(self, sheet: GloranthanSheet) -> list[Finding]:
        found = checker.check(sheet)
        if sheet.race and sheet.pc and sheet.race.id in self.setup.unsuitable:
            note = f"{sheet.race.name} is ticked as unsuitable for this campaign"
            found.append(Finding("race", note, fault=False))
        for field, own in (("race", sheet.race), ("cult", sheet.cult)):
            if own and self.setup.content.by_id(type(own), own.id) not in (None, own):
                note = f"{own.name} has been edited since: pick it again to update"
                found.append(Finding(field, note, fault=False))
        return found

    def points(self, sheet: GloranthanSheet) -> int:
        return sheet.points

    def budget(self, sheet: GloranthanSheet) -> int | None:
        return constants.BUDGET if sheet.pc else None

    def derived(self, sheet: GloranthanSheet) -> dict[str, int]:
        return {
            "resilience": sheet.resilience,
            "battle_credits": sheet.battle_credits,
            "rune_credits": sheet.rune_credits,
            "minimum_age": sheet.minimum_age,
        }

    def stats_in_play(self, sheet: GloranthanSheet) -> tuple[str, ...]:
        return ("pow",) if sheet.spirit else tuple(constants.STATS)

    def advanced(self, sheet: GloranthanSheet, stat: str, amount: int) -> GloranthanSheet:
        gained = {**sheet.gained, stat: sheet.gained.get(stat, 0) + amount}
        moved = {key: change for key, change in gained.items() if change}
        return replace(super().advanced(sheet, stat, amount), gained=moved)

    def harm_track(self, sheet: GloranthanSheet) -> str:
        return POW_LOST if sheet.spirit else DAMAGE

    def recovery(self, fighters: Collection[Gloranthan]) -> tuple[Effect, ...]:
        effects: list[Effect] = []
        for fighter in fighters:
            gone_for_good = any(condition.out and not condition.until for condition in fighter.conditions)
            if not gone_for_good:
                effects += magic.rest(fighter)
        return tuple(effects)

    def has_grounds(self, fighter: Gloranthan, condition: Condition) -> bool:
        return replace(condition, entry=None) != DESTROYED or not current_pow(fighter)

    def without_gain(
        self, sheet: GloranthanSheet, result: Result
    ) -> tuple[GloranthanSheet, Callable[[GloranthanSheet], GloranthanSheet] | None]:
        places = [
            place
            for place, spell in enumerate(sheet.spells)
            if spell.acquired == result.kind and result.subject.startswith(f"{spell.name} (")
        ]
        if not places:
            return sheet, None
        spells = list(sheet.spells)
        gained = spells.pop(places[-1])
        return replace(sheet, spells=tuple(spells)), lambda other: replace(
            other, spells=(*other.spells, gained)
        )
