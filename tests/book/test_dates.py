import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmrules import UserError
from gmscreen.actions import log
from gmscreen.actions.book import dates, pages
from gmscreen.model.book import calendars
from gmscreen.model.book_records import CalendarChoice, Month
from tests.helpers import log_text

OWN = CalendarChoice(
    "own", (Month("Thaw", 30), Month("Second Thaw", 5), Month("Moon 3", 2)), ("Thaw", "Rest")
)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (1, "Waterday, Disorder week, Sea season 1621"),
        (55, "Godday, Truth week, Sea season 1621"),
        (56, "Freezeday, Disorder week, Fire season 1621"),
        (280, "Freezeday, first week of Sacred Time 1621"),
        (293, "Godday, second week of Sacred Time 1621"),
        (294, "Freezeday, Disorder week, Sea season 1622"),
    ],
)
def test_the_gloranthan_year(runes, step, expected):
    dates.set_date(runes, f"+{step}")
    assert log.note(runes, "x").date == expected


def test_our_own_calendar_has_leap_days_and_refuses_what_is_ambiguous(guard):
    dates.set_date(guard, "Feb 28, 2024")
    dates.set_date(guard, "+1")
    assert calendars.in_words(guard.settings) == "Thursday 29 February 2024"
    for text in ("01/02/2024", "30 February 2024", "+9999999", "soon"):
        with pytest.raises(UserError):
            dates.set_date(guard, text)


@given(st.integers(0, 300_000))
def test_every_calendar_reads_what_it_writes(day):
    for calendar in (calendars.Common(), calendars.Gloranthan(), calendars.Own(OWN.months, OWN.weekdays)):
        assert calendar.read(calendar.words(day), 0) == day


def test_a_page_falls_due_once_and_only_the_gm_hears(guard):
    target = pages.add(guard, "The flood").target
    dates.set_due(guard, target, "+3")
    assert dates.set_date(guard, "+1") == []
    dates.set_calendar(guard, OWN, "29 Thaw 7")
    assert dates.set_date(guard, "+1") == []
    assert [page.title for page in dates.set_date(guard, "+5")] == ["The flood"]
    assert "5 Second Thaw 7" in calendars.in_words(guard.settings) and dates.set_date(guard, "+1") == []
    assert "Due: The flood" in log_text(guard) and "flood" not in log_text(guard, "players")
