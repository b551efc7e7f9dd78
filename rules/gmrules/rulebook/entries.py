"""The entries of a rulebook's lists, such as "Mail (2 armour, 2 slots)" or "Climb 45", to and from words."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gmrules import belongings
from gmrules.errors import UserError, quoted
from gmrules.matching import did_you_mean, fold, singular_forms, split_list
from gmrules.rulebook.schema import Listing, WrittenEntry
from gmrules.text import joined

_DICE = re.compile(r"(\d{0,2}) ?d ?(\d{1,3})(?: ?([-+]) ?(\d{1,2})(?!d))?")
_NUMBER = re.compile(r"(?<![\w.])[-+]?\d{1,3}(?![\d.])")
_BRACKETS = re.compile(r"([^()]*)\((.*)\)\.?")


class Listed(NamedTuple):
    name: str
    numbers: Mapping[str, int]
    copies: int = 1
    is_typical: bool = False  # it is a known entry, or was written with some of this list's numbers


class ListReader:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self._starts = {key: number.start for key, number in listing.numbers.items()}
        self._keys = {
            fold(name).replace("_", " "): key
            for key, number in listing.numbers.items()
            for name in (key.removesuffix("s"), key, *number.also)
        }
        self.read = lru_cache(maxsize=2_000)(self._read)
        self.known: dict[str, Listed] = {}
        self.known = {fold(one.name): one for one in map(self.written, listing.entries)}

    def written(self, entry: WrittenEntry) -> Listed:
        """Return an entry as the rulebook gives it."""
        if isinstance(entry, str):
            return self._read(entry)
        numbers = {key: value for key, value in entry.items() if isinstance(value, int)}
        return Listed(str(entry.get("name", "")), self._starts | numbers)

    def _numbers_in(self, part: str) -> dict[str, int]:
        """Return what one part such as "d8", "2 armour" or "bulky" sets, or nothing if it is a remark."""
        part, numbers = fold(part).replace("−", "-"), self.listing.numbers
        for key, number in numbers.items():
            for word, value in number.words.items():
                if fold(word) == part:
                    return {key: value}
        if not (found := (dice := _DICE.search(part)) or _NUMBER.search(part)):
            return {}
        label = (part[: found.start()] + part[found.end() :]).strip(" :=")
        unlabelled = (
            key for key, one in numbers.items() if (one.die if dice else one.bare or len(numbers) == 1)
        )
        if not (chosen := self._keys.get(label) if label else next(unlabelled, None)):
            return {}
        if not dice:
            return {chosen: int(found[0])}
        count, plus, number = int(dice[1] or 1), int(dice[3] + dice[4]) if dice[3] else 0, numbers[chosen]
        read = {chosen: int(dice[2]), number.count: count, number.plus: plus}
        return {key: value for key, value in read.items() if key}

    def _is_all_read(self, part: str, read: Mapping[str, int]) -> bool:
        """Return False for "2d6+1" in a list that has a number only for the 6."""
        dice = _DICE.search(fold(part))
        return bool(read) and not (dice and len(read) == 1 and (dice[1] not in ("", "1") or dice[3]))

    def _read(self, text: str) -> Listed:
        name, copies = belongings.split_count(text) if self.listing.possessions else (text.strip(), "1")
        numbers: dict[str, int] = {}
        remarks = []
        if bracketed := _BRACKETS.fullmatch(name):
            name = bracketed[1].strip()
            for part in split_list(bracketed[2]):
                # Of "d6+d6" or "1d8 or by weapon", the first die is read, and the words are kept too.
                dice = _DICE.match(fold(part))
                read = self._numbers_in(part)
                remarks += [] if self._is_all_read(part, read) else [part]
                numbers = (read or (self._numbers_in(dice[0]) if dice else {})) | numbers
        head, _, last = name.rpartition(" ")
        if head and fold(name) not in self.known and any(map(str.isdigit, last)):
            read = self._numbers_in(last)
            name, numbers = head.rstrip(" :") if read else name, read | numbers
        known = next((self.known[form] for form in singular_forms(fold(name)) if form in self.known), None)
        name = joined(" ", known.name if known else name, f"({', '.join(remarks)})" if remarks else "")
        usual = known.numbers if known else self._starts
        return Listed(name, {**usual, **numbers}, int(copies[:9]), bool(known or numbers))

    def check(self, text: str) -> None:
        """Refuse an entry in which a number's name seems to be misspelt."""
        remarks = _BRACKETS.fullmatch(self.read(text).name)
        for part in split_list(remarks[2]) if remarks else ():
            label = _NUMBER.sub("", part).strip()
            if label != part and len(label) > 3 and (hint := did_you_mean(label, self._keys, least=80)):
                raise UserError(f"In {quoted(text)}, there is no number called {quoted(label)}.{hint}")

    def in_words(self, entry: Listed) -> str:
        """Return an entry with its numbers, in words that `read` takes back."""
        numbers, values = self.listing.numbers, entry.numbers
        within_dice = {key for number in numbers.values() for key in (number.count, number.plus)}
        name, _, remarks = entry.name.removesuffix(")").partition(" (")
        parts = []
        for key, number in numbers.items():
            if key in within_dice or values[key] == number.start:
                continue
            if number.die:
                count, plus = values.get(number.count, 1), values.get(number.plus, 0)
                die = f"{count if count > 1 else ''}d{values[key]}{f'{plus:+}' if plus else ''}"
                parts += [] if re.match(rf"\d*d{values[key]}", remarks) else [die]
            elif number.bare or len(numbers) == 1:
                name += f" {values[key]}"
            else:
                parts.append(f"{values[key]} {key.replace('_', ' ')}")
        inside = joined(", ", *parts, remarks)
        return joined(" ", f"{entry.copies} ×" if entry.copies > 1 else "", name, inside and f"({inside})")
