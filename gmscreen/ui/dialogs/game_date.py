"""Setting the game date, and the calendar that it is in."""

import re

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.matching import split_list, whole_number
from gmscreen.actions.book import dates
from gmscreen.model.book import calendars
from gmscreen.model.book_records import CalendarChoice, Month
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.layout import form, row

_CALENDARS = [
    (CalendarChoice("common"), "Our own world's"),
    (CalendarChoice("gloranthan"), "The Gloranthan year"),
    (CalendarChoice("own"), "Months and days of my own"),
]


def _month(text: str) -> Month:
    if not (found := re.fullmatch(r"(.{1,40}?)[ :]+(\d+)", text)):
        raise UserError(f"{quoted(text)} needs its number of days, as in “Thaw 30”.")
    return Month(found[1], whole_number(found[2], "A month's days", 1, 1_000))


class GameDate(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "The game date", width=540, height=150)
        self._desk = desk
        now = calendars.choice_of(desk.campaign.settings)
        self.date = LineBox("Date")
        self.calendar = Choice("Calendar", _CALENDARS, picked=self._calendar_picked, letters=22)
        self.calendar.choose(CalendarChoice(now.kind))
        self.months = LineBox("Months", "Thaw 30, High Sun 45, Leaf Fall 30")
        self.months.setText(", ".join(f"{month.name} {month.days}" for month in now.months))
        self.weekdays = LineBox("Days of the week", "Marketday, Washday, Restday; or none")
        self.weekdays.setText(", ".join(now.weekdays))
        desk.drafts.keep_while_open(
            self, {"months": self.months, "weekdays": self.weekdays, "date": self.date}
        )
        self._form = form(
            ("Date", self.date),
            ("Calendar", self.calendar),
            ("Months", self.months),
            ("Weekdays", self.weekdays),
        )
        self.confirm = button("Set", self._set, look="primary")
        self.lay_out(
            self._form,
            self.notice,
            1,
            row(1, button("Cancel", self.close), self.confirm),
            default=self.confirm,
        )
        self._calendar_picked()
        self.date.setFocus()

    def _calendar_picked(self) -> None:
        settings, chosen = self._desk.campaign.settings, self.calendar.chosen
        for box in (self.months, self.weekdays):
            self._form.setRowVisible(box, chosen.kind == "own")
        if chosen.kind != calendars.choice_of(settings).kind:
            settings = replace(settings, calendar=chosen, day=None)
        is_unwritten = calendars.choice_of(settings) == CalendarChoice("own")
        self.date.setPlaceholderText(
            f"{'3 Thaw 12' if is_unwritten else calendars.in_words(settings)}; or +3"
        )

    def _set(self) -> None:
        def save() -> None:
            choice = self.calendar.chosen
            if choice.kind == "own":
                months = tuple(map(_month, split_list(self.months.text())))
                choice = CalendarChoice("own", months, split_list(self.weekdays.text()))
            dates.set_calendar(self._desk.campaign, choice, self.date.text())

        if self._desk.run(save, self.notice.say):
            self.close()
