"""Periods as matching compares them: whole quarters, counted on the company's fiscal calendar."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import UNEVEN_DAYS, FiscalCalendar, ending_year
from tieout.core.periods.models import DAY, QUARTER_DAYS, When, month_end
from tieout.financials.calendars import calendar_of_filing
from tieout.parsing.models import ParsedFiling

_UNDATED = date(2100, 12, 31)
"""The present of a text with no date, so that every year it names is past."""


@dataclass(frozen=True, slots=True)
class Quarters:
    last_quarter: int
    """Four times the fiscal year, plus 0 to 3."""
    months: int | None = None
    """None for a balance, or when the length is not said."""
    is_event: bool = False
    """A date or month inside that quarter, and not its end."""

    def __str__(self) -> str:
        year, quarter = divmod(self.last_quarter, 4)
        if quarter == 3 and self.months in (12, None) and not self.is_event:
            return f"FY{year}"
        length = f"{self.months} months to " if self.months not in (3, None) else ""
        return f"{length}Q{quarter + 1} FY{year}"

    def is_same(self, other: "Quarters") -> bool:
        lengths = {self.months, other.months} - {None}
        same_end = (self.last_quarter, self.is_event) == (other.last_quarter, other.is_event)
        return same_end and len(lengths) <= 1

    def contains(self, other: "Quarters") -> bool:
        months_after = 3 * (self.last_quarter - other.last_quarter)
        return 0 <= months_after <= (self.months or 3) - (other.months or 3)


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """A fiscal calendar, seen from the end of one filing's period."""

    calendar: FiscalCalendar
    end: date
    is_interim: bool = True

    @classmethod
    def of(cls, filing: ParsedFiling | None) -> "Viewpoint":
        """A text that shows no calendar of its own is read by calendar quarters."""
        calendar = calendar_of_filing(filing) if filing else FiscalCalendar()
        if filing and calendar.latest:
            return cls(calendar, calendar.latest.end, not form_spec(filing.cover.form).is_annual)
        cover = filing.cover if filing else None
        day = (cover and (cover.period_end or cover.filed or cover.signed)) or _UNDATED
        year, quarter = ending_year(day), ((day - 10 * DAY).month + 2) // 3
        end = month_end(year, 3 * quarter)
        return cls(FiscalCalendar.ending(end, year, quarter), end)

    @property
    def now(self) -> int:
        return self.spanning(None, self.end).last_quarter

    @property
    def current(self) -> Quarters:
        return Quarters(self.now, None if self.is_interim else 12)

    def spanning(self, start: date | None, end: date) -> Quarters:
        months = 3 * round((end - start).days / QUARTER_DAYS) if start else None
        closed = self.calendar.quarter_closed_on(end, UNEVEN_DAYS)
        if closed is None or months == 0:
            return Quarters(self.calendar.quarter_holding(end) or 0, is_event=True)
        return Quarters(closed, months)

    def resolve(self, when: When, latest: int | None = None) -> Quarters:
        """With no year said, the last such period that ends by the quarter `latest`."""
        latest = self.now if latest is None else latest
        # "Last year" is counted from the filing's period, and "this year" is that period.
        is_last_year = when.is_last and when.quarters_back == 4
        when = replace(when, is_last=when.is_last and not is_last_year)
        when = replace(when, quarters_back=when.quarters_back or None)
        if when.year and when.months == 3 and not (when.quarter or when.month):
            when = replace(when, quarter=self.now % 4 + 1)
        if when.month and not when.day:
            when = replace(when, day=22)  # A month that closes a quarter stands for its end.
        year, quarter = divmod(latest, 4)
        seen_from = self.calendar.period(year, f"Q{quarter + 1}")
        is_relative = when == When(quarters_back=when.quarters_back, is_last=when.is_last)
        period = None if is_relative else self.calendar.resolve(when, seen_from)
        if period is None:
            return Quarters(latest - (when.quarters_back or 0), self.current.months)
        return self.spanning(period.start, period.end)

    def earlier(self, period: Quarters, base: When | None) -> list[Quarters]:
        """What a figure for `period` is compared with, the likeliest first."""
        last = period.last_quarter
        if base is None:
            year_end = [Quarters(last - last % 4 - 1)] if period.months is None else []
            return [*year_end, replace(period, last_quarter=last - 4)]
        if base.year and base == When(base.year):
            same_part = replace(period, last_quarter=4 * base.year + last % 4)
            return [same_part, *([Quarters(4 * base.year + 3)] if period.months is None else [])]
        if base.year or base.month or base.quarter:
            found = self.resolve(replace(base, quarters_back=None, is_last=None), last - 1)
            return [replace(found, months=base.months or period.months)]
        return [replace(period, last_quarter=last - (base.quarters_back or 4))]
