"""Settles words into periods, by the calendar of one filing."""

import re
from dataclasses import replace
from datetime import date

from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import read_heading
from tieout.core.periods.models import DAY, Period, Span, When, month_end

SHORT_DATE = re.compile(r"([A-Z][a-z]{2})-(\d\d)")
"""In "Sep-22", 22 may be a year or a day."""


class Dates:
    def __init__(self, calendar: FiscalCalendar, looks_ahead: bool) -> None:
        self.calendar = calendar
        self.latest = calendar.latest
        self.is_interim = self.latest is not None and self.latest.fiscal_period != "Q4"
        self.looks_ahead = looks_ahead
        """Years to come are guidance, as in a release, and not a schedule of what falls due."""
        self._known: dict[tuple[When, bool], Period | None] = {}

    def period(self, when: When, is_instant: bool = False) -> Period | None:
        key = when, is_instant
        if key not in self._known:
            found = self._resolved(when)
            if found and (is_instant or found.is_instant):
                found = self.instant(found.end) if when.day else found.closing
            self._known[key] = found
        return self._known[key]

    def spelt_out(self, headers: tuple[str, ...]) -> tuple[str, ...]:
        """With "Sep-22" as the end of September 2022, if a past quarter closed on that day."""
        short = SHORT_DATE.fullmatch(headers[-1]) if headers else None
        when = read_heading(f"{short[1]} 20{short[2]}") if short else None
        if not (when and when.year and when.month and self.latest):
            return headers
        day = month_end(when.year, when.month)
        is_a_close = day <= self.latest.end and self.calendar.quarter_closed_on(day, 0)
        return (*headers[:-1], day.isoformat()) if is_a_close else headers

    def instant(self, day: date) -> Period:
        """The balance at the start of January 1 is that at the end of December 31."""
        eve = Span(None, day - DAY)
        return self.calendar.label(eve if self.calendar.place(eve) else Span(None, day))

    def to_date(self, period: Period) -> Period | None:
        """The part of its fiscal year that a balance closes."""
        if not (period.fiscal_year and period.fiscal_period.startswith("Q")):
            return None
        name = {"Q2": "H1", "Q3": "9M", "Q4": "FY"}.get(period.fiscal_period, "Q1")
        return self.calendar.period(period.fiscal_year, name)

    def is_to_come(self, when: When) -> bool:
        if self.looks_ahead or not (self.latest and when.year):
            return False
        last_year = self.latest.end.year + 1 if when.month else self.latest.fiscal_year
        return when.year > (last_year or when.year)

    def _resolved(self, when: When) -> Period | None:
        latest = self.latest
        if not when.year:
            is_current = when.months and when.month and not when.quarters_back
            return self.calendar.resolve(when) if is_current and latest else None
        if latest and when.months == 3 and not (when.month or when.quarter):
            when = replace(when, quarter=int(latest.fiscal_period[1]))
        is_unfinished = self.is_interim and latest and when == When(latest.fiscal_year)
        return None if is_unfinished and not self.looks_ahead else self.calendar.resolve(when)
