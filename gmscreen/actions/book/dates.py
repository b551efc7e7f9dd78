"""The game date, and pages that fall due."""

from gmrules import UserError
from gmrules.time_units import DAY
from gmscreen.actions import log, rounds
from gmscreen.actions.book import pages
from gmscreen.model import entry_kinds
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import CalendarChoice, Link, Page, Target
from gmscreen.model.campaign import Campaign


def falling_due(campaign: Campaign) -> list[Page]:
    """Return every open page that has a due date, the earliest first."""
    dated = [page for page in campaign.pages if page.due is not None and not page.closed]
    return [Book(campaign).page(page.target) for page in sorted(dated, key=lambda page: page.due or 0)]


def set_date(campaign: Campaign, text: str, passes_time: bool = True) -> list[Page]:
    """Set the game date from a date or "+3". Return the pages that fall due, and log them for the GM."""
    with campaign.action("Change the date"):
        before, day = calendars.today(campaign.settings), calendars.day_meant(campaign.settings, text)
        is_moved_on = day > before and (campaign.settings.day is not None or text.strip().startswith("+"))
        campaign.change_settings(day=day)
        log.record(campaign, entry_kinds.DateSet(calendars.in_words(campaign.settings)))
        if passes_time and is_moved_on:
            rounds.count_down(campaign, day - before, DAY)
        come = [page for page in falling_due(campaign) if before < (page.due or 0) <= day]
        for page in come:
            log.record(campaign, entry_kinds.FallenDue(page.title, Link(page.title, page.target)))
        return come


def set_due(campaign: Campaign, target: Target, text: str) -> None:
    """Set a page's due date, or clear the date if `text` is empty."""
    with campaign.action("Set when a page falls due"):
        pages.change(
            campaign, target, due=calendars.day_meant(campaign.settings, text) if text.strip() else None
        )


def set_calendar(campaign: Campaign, choice: CalendarChoice, date: str = "") -> None:
    """Change the calendar. Due dates stay as many days away, and the log keeps its dates as written."""
    if choice.kind == "own" and not choice.months:
        raise UserError("A calendar needs at least one month, such as “Thaw 30”.")
    with campaign.action("Change the calendar"):
        if choice == calendars.choice_of(campaign.settings):
            if date.strip():
                set_date(campaign, date)
            return
        before = calendars.today(campaign.settings)
        campaign.change_settings(calendar=choice, day=None)
        day = calendars.day_meant(campaign.settings, date.strip() or "+0")
        campaign.change_settings(day=day)
        for page in campaign.pages:
            if page.due is not None:
                campaign.pages.change(page.id, due=max(0, page.due + day - before))
