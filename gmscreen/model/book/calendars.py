"""Game dates. A date is a count of days, which a calendar puts into words and reads back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple, Protocol

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.games import definition_of
from gmrules.matching import fold, words_of
from gmscreen.model.book_records import CalendarChoice, Month
from gmscreen.model.records import Settings

LAST_YEAR = 9_999
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


class Calendar(Protocol):
    """A way to write and read dates as counts of days. Day 0 is the first day of year 1."""

    @property
    def first_day(self) -> int:
        """The day on which a campaign starts, until the GM sets a date."""

    @property
    def last_day(self) -> int: ...

    def words(self, day: int) -> str: ...

    def read(self, text: str, today: int) -> int | None:
        """Return the day that `text` names, or None. The year defaults to that of `today`."""


def _named_in(text: str, names: Sequence[str]) -> int | None:
    """Return the index of the longest name in the text, or of the only one cut to 3 letters or more."""
    words = words_of(text)
    whole = [n for n, name in enumerate(names) if f" {' '.join(words_of(name))} " in f" {' '.join(words)} "]
    if whole:
        return max(whole, key=lambda n: len(names[n]))
    begun = [
        n for n, name in enumerate(names) if any(word[2:] and fold(name).startswith(word) for word in words)
    ]
    return begun[0] if len(begun) == 1 else None


def _numbers(text: str) -> list[int]:
    return [int(digits[:9]) for digits in re.findall(r"\d+", text)]


class Common:
    first_day = date(2000, 1, 1).toordinal() - 1
    last_day = date.max.toordinal() - 1

    def words(self, day: int) -> str:
        when = date.fromordinal(min(max(day, 0), self.last_day) + 1)
        return f"{_WEEKDAYS.split()[when.weekday()]} {when.day} {_MONTHS.split()[when.month - 1]} {when.year}"

    def read(self, text: str, today: int) -> int | None:
        month, numbers = _named_in(text, _MONTHS.split()), _numbers(text)
        with suppress(ValueError):
            if month is None:  # 01/02/2024 could be either of two days, so only 2024-02-01 will do
                return date.fromisoformat(text.strip()).toordinal() - 1
            day, year = numbers if numbers[1:] else [*numbers, date.fromordinal(today + 1).year]
            return date(year, month + 1, day).toordinal() - 1
        return None


class Gloranthan:
    _SEASONS = ("Sea", "Fire", "Earth", "Dark", "Storm")
    _WEEKS = ("Disorder", "Harmony", "Death", "Fertility", "Stasis", "Movement", "Illusion", "Truth")
    _DAYS = ("Freezeday", "Waterday", "Clayday", "Windsday", "Fireday", "Wildday", "Godday")
    _SACRED_WEEKS = ("first", "second")
    _YEAR = 294
    first_day = 1620 * _YEAR
    last_day = LAST_YEAR * _YEAR - 1

    def words(self, day: int) -> str:
        year, of_year = divmod(day, self._YEAR)
        season, week = divmod(of_year // 7, len(self._WEEKS))
        if season < len(self._SEASONS):
            when = f"{self._WEEKS[week]} week, {self._SEASONS[season]} season"
        else:
            when = f"{self._SACRED_WEEKS[week]} week of Sacred Time"
        return f"{self._DAYS[of_year % 7]}, {when} {year + 1}"

    def read(self, text: str, today: int) -> int | None:
        season = _named_in(text, (*self._SEASONS, "Sacred"))
        week = _named_in(text, self._SACRED_WEEKS if season == len(self._SEASONS) else self._WEEKS)
        weekday = next((n for n, name in enumerate(self._DAYS) if fold(name) in words_of(text)), None)
        years = _numbers(text) or [today // self._YEAR + 1]
        if season is None or week is None or weekday is None or years[1:]:
            return None
        return (years[0] - 1) * self._YEAR + (season * len(self._WEEKS) + week) * 7 + weekday


class Own(NamedTuple):
    """A calendar of the GM's own months, and days of the week if there are any."""

    months: Sequence[Month]
    weekdays: Sequence[str]
    first_day: int = 0

    @property
    def _year(self) -> int:
        return sum(month.days for month in self.months)

    @property
    def last_day(self) -> int:
        return LAST_YEAR * self._year - 1

    def words(self, day: int) -> str:
        year, left = divmod(day, self._year)
        for month in self.months:
            if left < month.days:
                break
            left -= month.days
        weekday = f"{self.weekdays[day % len(self.weekdays)]} " if self.weekdays else ""
        return f"{weekday}{left + 1} {month.name} {year + 1}"

    def read(self, text: str, today: int) -> int | None:
        # The weekday goes first, since it may share its name with a month.
        dated = re.sub(r"^\D+(?=\d+\w* +\D)", "", text) if self.weekdays else text
        place = _named_in(dated, [month.name for month in self.months])
        if place is None:
            return None
        numbers = _numbers(fold(dated).replace(fold(self.months[place].name), " "))
        if len(numbers) not in (1, 2) or not 1 <= numbers[0] <= self.months[place].days:
            return None
        year = numbers[1] - 1 if numbers[1:] else today // self._year
        return year * self._year + sum(month.days for month in self.months[:place]) + numbers[0] - 1


def choice_of(settings: Settings) -> CalendarChoice:
    return settings.calendar or CalendarChoice(definition_of(settings.game, settings.rulebook).calendar)


def calendar_of(settings: Settings) -> Calendar:
    choice = choice_of(settings)
    if choice.kind == "own" and choice.months:
        return Own(choice.months, choice.weekdays)
    return Gloranthan() if choice.kind == "gloranthan" else Common()


def today(settings: Settings) -> int:
    return calendar_of(settings).first_day if settings.day is None else settings.day


def in_words(settings: Settings, day: int | None = None) -> str:
    return calendar_of(settings).words(today(settings) if day is None else day)


def day_meant(settings: Settings, text: str) -> int:
    """Return the day that `text` means: a date, or "+3" for three days from today."""
    calendar, now = calendar_of(settings), today(settings)
    step = re.fullmatch(r"([+-]\d{1,7})(?: ?days?)?", fold(text))
    day = now + int(step[1]) if step else calendar.read(text[:200], now)
    if day is None:
        raise UserError(
            f"{quoted(text)} is not a date in this calendar. Write it like “{calendar.words(now)}”, or +3."
        )
    if not 0 <= day <= calendar.last_day:
        raise UserError(f"The calendar runs from year 1 to year {LAST_YEAR}.")
    return day
