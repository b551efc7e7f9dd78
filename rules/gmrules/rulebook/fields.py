"""A rulebook's character as named fields."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from gmrules import UserError
from gmrules.game.fields import Fields, Headings
from gmrules.matching import fold, split_list
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.formulas import value_of
from gmrules.rulebook.schema import Kind
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import capitalised
from gmrules.values import MAX_NAME

_MOST_ENTRIES = 200


class RulebookFields(Fields[RulebookSheet]):
    sheets: RulebookSheets

    def own_fields(self) -> Headings:
        book = self.sheets.book
        own = {key: (fold(book.title_for(key)),) for key in (*book.words, *book.lists)}
        return {"kind": tuple(name for name in ("race", "species") if name not in own), **own}

    def stat_headings(self) -> Headings:
        return {
            key: (key.replace("_", " "), fold(self.setup.stat_names[key]), *map(fold, stat.also))
            for key, stat in self.sheets.book.stats.items()
        }

    def bracketed_stats(self) -> Collection[str]:
        return [key for key, stat in self.sheets.book.stats.items() if stat.bracketed]

    def completed(self, sheet: RulebookSheet, given: Collection[str]) -> RulebookSheet:
        for key, stat in self.sheets.book.stats.items():
            if stat.otherwise is not None and key not in given:
                value = value_of(stat.otherwise, sheet.stats.__getitem__)
                sheet = replace(
                    sheet, stats={**sheet.stats, key: min(max(value, stat.range[0]), stat.range[1])}
                )
        return sheet

    def with_entries(self, sheet: RulebookSheet, key: str, texts: Sequence[str]) -> RulebookSheet:
        """Return the sheet with these entries, as typed, in place of a list's."""
        if len(texts) > _MOST_ENTRIES or any(len(text) > MAX_NAME for text in texts):
            raise UserError(f"A list holds up to {_MOST_ENTRIES} entries, of up to {MAX_NAME} characters.")
        for text in texts:
            self.sheets.lists[key].check(text)
        sheet = replace(sheet, lists={**sheet.lists, key: tuple(" ".join(text.split()) for text in texts)})
        return self.sheets.holding(sheet, self.sheets.held(sheet))

    def takes(self, text: str) -> bool:
        return any(reader.read(text).is_typical for reader in self.sheets.lists.values())

    def with_thing(self, sheet: RulebookSheet, text: str, like: Sequence[str] = ()) -> RulebookSheet | None:
        def added(key: str, entry: str) -> RulebookSheet:
            return replace(sheet, lists={**sheet.lists, key: (*sheet.lists.get(key, ()), entry)})

        def fit(key: str) -> tuple[bool, int]:
            entry = self.sheets.lists[key].read(text)
            return entry.is_typical, -len(entry.name)

        if (best := max(self.sheets.lists, key=fit, default=None)) and fit(best)[0]:
            return added(best, text)
        for name in map(fold, like):
            for key, reader in self.sheets.lists.items():
                if name in reader.known:
                    return added(key, reader.in_words(reader.known[name]._replace(name=capitalised(text))))
        return added(self.sheets.possessions, text) if self.sheets.possessions else None

    def read_own(self, sheet: RulebookSheet, fields: Mapping[str, str]) -> RulebookSheet:
        book = self.sheets.book
        sheet = replace(sheet, words=sheet.words | {key: fields[key] for key in book.words if key in fields})
        for key in (key for key in book.lists if key in fields):
            sheet = self.with_entries(sheet, key, split_list(fields[key]))
        if "kind" not in fields:
            return sheet
        kind = self.setup.content.find(Kind, fields["kind"]).name if fields["kind"] else ""
        limits = self.sheets.limits(kind) if kind else {}
        fitted = {key: min(max(sheet.stats[key], low), high) for key, (low, high) in limits.items()}
        return replace(sheet, kind=kind, stats=sheet.stats | fitted)

    def write_own(self, sheet: RulebookSheet) -> dict[str, str]:
        book = self.sheets.book
        words = {key: sheet.words.get(key, "") for key in book.words}
        return {
            "kind": sheet.kind,
            **words,
            **{key: ", ".join(sheet.lists.get(key, ())) for key in book.lists},
        }

    def own_json(self, sheet: RulebookSheet) -> dict[str, object]:
        lists = {
            key: [
                {"name": one.name, "count": one.copies, **one.numbers}
                for one in self.sheets.entries(sheet, key)
            ]
            for key in self.sheets.lists
        }
        return {**self.write_own(sheet), **lists}

    def as_json(self, fighter: Actor) -> dict[str, object]:
        now = self.sheets.current(fighter)
        tracks = {key: now[key] for key in self.sheets.tracks}
        return {**super().as_json(fighter), "tracks": tracks, "down": self.sheets.is_out(fighter)}
