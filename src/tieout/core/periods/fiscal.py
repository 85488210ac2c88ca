"""A company's fiscal calendar: the closes that are known, and all others worked out from them.

Nothing is assumed about month ends, so years of 52 or 53 weeks and quarters of 12 to 17 weeks
need no rules of their own. As an integer, a quarter is counted from the start of time: four
times its fiscal year, plus 0 to 3.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise

from tieout.core.periods.models import (
    DAY,
    PARTS_OF_A_YEAR,
    QUARTER_DAYS,
    SLIP_DAYS,
    Period,
    Span,
    When,
    is_month_end,
    month_end,
    months_on,
    weeks_on,
)

YEAR_DAYS = range(357, 379)
UNEVEN_DAYS = 24
"""Quarters of 12 and 16 weeks end this far from an even division of the year."""
_NAMES = {part: name for name, part in PARTS_OF_A_YEAR.items()}
_YEARS = range(1900, 2200)


@dataclass(frozen=True)
class FiscalYear:
    """A year that filings have reported on."""

    label: int
    start: date
    end: date
    """An estimate in a year that no annual report has closed."""
    is_closed: bool
    quarter_ends: tuple[date | None, ...] = ()
    """The day before the year, then the end of each quarter that is known."""

    def between(self, after: int, through: int) -> Span | None:
        """From the end of one quarter through a later one: (0, 3) is the nine months."""
        before, end = self.quarter_ends[after], self.quarter_ends[through]
        return Span(before + DAY, end) if before and end else None

    @property
    def is_stub(self) -> bool:
        return self.is_closed and Span(self.start, self.end).days not in YEAR_DAYS

    @cached_property
    def whole(self) -> Period | None:
        name = "T" if self.is_stub else "FY"
        return Period(self.label, name, self.start, self.end) if self.is_closed else None

    def quarters(self) -> tuple[tuple[int, Period], ...]:
        """Those whose dates are known, each with its number."""
        return self._quarters

    @cached_property
    def _quarters(self) -> tuple[tuple[int, Period], ...]:
        return tuple(
            (number, Period(self.label, f"Q{number}", before + DAY, end))
            for number, (before, end) in enumerate(pairwise(self.quarter_ends), 1)
            if before and end
        )


class FiscalCalendar:
    """Made by `ending`, or by the functions of `learning` and `releases`.

    One that knows no year labels nothing and resolves nothing.
    """

    def __init__(self, years: Sequence[FiscalYear] = ()) -> None:
        self.years = tuple(years)
        """Oldest first."""
        self._closes = {
            4 * year.label + number - 1: day
            for year in years
            for number, day in enumerate(year.quarter_ends)
            if day
        }
        self._in_order = sorted(self._closes, key=self._closes.__getitem__)
        days = {day for year in years for day in year.quarter_ends if day}
        days |= {day for y in years if y.is_closed for day in (y.start - DAY, y.end)}
        self._nearest_close = {
            day + slip * DAY: day
            for slip in sorted(range(-SLIP_DAYS, SLIP_DAYS + 1), key=abs, reverse=True)
            for day in days
        }
        self._labelled: dict[Span, Period] = {}

    @classmethod
    def ending(cls, end: date, fiscal_year: int, quarter: int = 4) -> "FiscalCalendar":
        """From one close, such as a filing's cover gives."""
        closes = tuple(end if number == quarter else None for number in range(5))
        start, year_end = months_on(end, -3 * quarter) + DAY, months_on(end, 12 - 3 * quarter)
        return cls([FiscalYear(fiscal_year, start, year_end, quarter == 4, closes)])

    def with_close(self, end: date) -> "FiscalCalendar":
        """Knowing also a quarter's end that no report has given yet, as a release does."""
        quarter = self.quarter_closed_on(end, UNEVEN_DAYS)
        if quarter is None or quarter in self._closes:
            return self
        label, number = quarter // 4, quarter % 4 + 1
        before = self._close(4 * label - 1)
        years = {year.label: year for year in self.years}
        begun = FiscalYear(label, before + DAY, self._close(4 * label + 3), is_closed=False)
        year = years.get(label, begun)
        if year.is_stub or len(years) < len(self.years):
            return self
        closes = list(year.quarter_ends or (self._closes.get(4 * label - 1), *[None] * 4))
        closes[number] = end
        year = replace(year, quarter_ends=tuple(closes))
        years[label] = replace(year, end=end, is_closed=True) if number == 4 else year
        return FiscalCalendar([years[label] for label in sorted(years)])

    @property
    def latest(self) -> Period | None:
        """The last quarter that is known to have closed."""
        return self._period(max(self._closes), 1) if self._closes else None

    def period(self, fiscal_year: int, fiscal_period: str = "FY") -> Period | None:
        """One of `PARTS_OF_A_YEAR`, in any year, past or to come."""
        last, length = PARTS_OF_A_YEAR[fiscal_period]
        return self._period(4 * fiscal_year + last - 1, length)

    def last_ended(self, day: date) -> Period | None:
        """The last quarter that had ended by this day."""
        holding = self.quarter_holding(day + DAY)
        return None if holding is None else self._period(holding - 1, 1)

    def quarter_holding(self, day: date) -> int | None:
        near = self._near(day)
        return None if near is None else near + (day > self._close(near))

    def quarter_closed_on(self, day: date, leeway: int) -> int | None:
        """`leeway` is in days, and is for a close that is only estimated."""
        near = self._near(day)
        if near is None:
            return None
        off_by = abs((day - self._close(near)).days)
        return near if off_by <= (SLIP_DAYS if near in self._closes else leeway) else None

    def place(self, span: Span) -> Span | None:
        """The span in the calendar's own dates; None unless it runs between two known closes."""
        end = self._nearest_close.get(span.end)
        if span.start is None:
            # A balance on the next day is an opening balance, after some change in accounting.
            return span if end == span.end else None
        before = self._nearest_close.get(span.start - DAY)
        return Span(before + DAY, end) if before and end and before < end else None

    def label(self, span: Span) -> Period:
        """Any dates as a period. Those a few days from known closes are moved onto them."""
        if span not in self._labelled:
            self._labelled[span] = self._label(span)
        return self._labelled[span]

    def shift(self, period: Period, quarters: int) -> Period | None:
        """The like period so many quarters later: -4 for a year earlier."""
        last = self.quarter_closed_on(
            period.end, UNEVEN_DAYS if period.fiscal_period else SLIP_DAYS
        )
        if last is None or period.months % 3 or period.fiscal_period == "T":
            return None
        return self._period(last + quarters, period.months // 3)

    def resolve(
        self, when: When, latest: Period | None = None, *, ahead: bool = False
    ) -> Period | None:
        """The period that the words mean, to one who has seen the results of `latest`.

        With no year said, it is the last such period that ends by then or, `ahead`, as in
        guidance, the first that ends later. A date with no length said is an instant. None when
        the words do not settle it, as "the same period" does not.
        """
        latest = latest or self.latest
        now = self.quarter_holding(latest.end - SLIP_DAYS * DAY) if latest else None
        if latest is None or now is None:
            return Period.unlabelled(when.span) if when.span else None
        if when.month:
            return self._dated(when, latest.end, ahead)
        if ahead and when.quarters_back == -4 and now % 4 == 3:
            return None  # Between two years, "next year" is said of either.
        if when.is_calendar and when.year:
            last_month = 3 * when.quarter if when.quarter else when.months or 12
            start = month_end(when.year, last_month - (when.months or 12)) + DAY
            return self.label(Span(start, month_end(when.year, last_month)))
        if when.is_running:
            last = _last_quarter(when, when.quarter or now % 4 + 1, now, ahead=False)
            return self._period(last, 4 if when.months == 12 else last % 4 + 1)
        length = (when.months or 0) // 3
        if quarter := when.quarter or (length if length > 1 else None):
            return self._period(_last_quarter(when, quarter, now, ahead), length)
        if length:
            return None if when.year else self._period(_near_quarter(when, now, ahead), 1)
        if when.year or when.is_last or when.quarters_back in (0, -4):
            return self._period(_last_quarter(replace(when, months=12), 4, now, ahead), 4)
        return self.shift(latest, -when.quarters_back) if when.quarters_back else None

    def compared_with(self, period: Period, base: When) -> Period | None:
        """What "from a year ago", "on last quarter" or "against 2023" means beside `period`."""
        if base.year and base == When(base.year) and period.fiscal_year:
            return self.shift(period, 4 * (base.year - period.fiscal_year))
        if base.year or base.month or base.quarter:
            before = self.last_ended(period.end - UNEVEN_DAYS * DAY)
            months = base.months or period.months or None
            said = replace(base, quarters_back=None, is_last=None, months=months)
            found = self.resolve(said, before)
            return found.closing if found and period.is_instant else found
        return self.shift(period, -(base.quarters_back or 4))

    def _label(self, span: Span) -> Period:
        span = self.place(span) or span
        for year in self.years:
            if year.is_stub and year.whole and span == year.whole.span:
                return year.whole
        holding = self.quarter_holding(span.end)
        if holding is None:
            return Period.unlabelled(span)
        leeway = UNEVEN_DAYS if span.start and not is_month_end(span.end) else SLIP_DAYS + 1
        last = self.quarter_closed_on(span.end, leeway)
        before = self.quarter_closed_on(span.start - DAY, leeway) if span.start else last
        if last is None or before is None or (span.start and before == last):
            return Period(holding // 4, "", *span)
        return Period(last // 4, _name(last, last - before), *span)

    def _dated(self, when: When, now: date, ahead: bool) -> Period | None:
        assert when.month
        years = [now.year + step * (1 if ahead else -1) for step in range(-1, 3)]
        for year in [when.year] if when.year else years:
            dated = replace(when, year=year, day=when.day or month_end(year, when.month).day)
            span = dated.span
            if span is None or (not when.year and (span.end > now + SLIP_DAYS * DAY) != ahead):
                continue
            if not when.day and not when.months:
                return self.label(Span(span.end.replace(day=1), span.end))
            last = (
                self.quarter_closed_on(span.end, SLIP_DAYS + 1)
                if when.day
                else self._near(span.end)
            )
            whole = self._period(last, when.months // 3) if last and when.months else None
            # The calendar knows of a 53rd week, which "the year ended" does not mention.
            return whole if whole and not (when.day and whole.is_estimated) else self.label(span)
        return None

    def _period(self, last: int, length: int) -> Period | None:
        """So many quarters that end with `last`, or with no length, the instant at its end."""
        if not self._closes or last // 4 not in _YEARS:
            return None
        start = self._close(last - length) + DAY if length else None
        is_known = last in self._closes and last - length in self._closes
        return Period(last // 4, _name(last, length), start, self._close(last), not is_known)

    def _close(self, quarter: int) -> date:
        if quarter in self._closes:
            return self._closes[quarter]
        nearest = min(self._closes, key=lambda known: abs(known - quarter))
        around = [known for known in range(nearest - 3, nearest + 4) if known in self._closes]
        # The same quarter of another year keeps the pattern of uneven quarters.
        model = next((known for known in around if (known - quarter) % 4 == 0), nearest)
        if all(is_month_end(self._closes[known]) for known in around):
            return months_on(self._closes[model], 3 * (quarter - model))
        if model < nearest < quarter and nearest - 4 in self._closes:
            # A 53rd week since then has moved every later close.
            latest_year = self._closes[nearest] - self._closes[nearest - 4]
            return weeks_on(self._closes[model] + latest_year, 3 * (quarter - model - 4))
        return weeks_on(self._closes[model], 3 * (quarter - model))

    def _near(self, day: date) -> int | None:
        """The quarter whose close is nearest to the day."""
        if not self._closes or day.year not in _YEARS:
            return None
        at = bisect(self._in_order, day, key=self._closes.__getitem__)
        either_side = self._in_order[max(at - 1, 0) : at + 1]
        known = min(either_side, key=lambda quarter: abs(self._closes[quarter] - day))
        return known + round((day - self._closes[known]).days / QUARTER_DAYS)


def ending_year(end: date) -> int:
    """A year of 52 or 53 weeks that ends on January 2 is the year before's."""
    return (end - 10 * DAY).year


def _name(last: int, length: int) -> str:
    return _NAMES.get((last % 4 + 1, length or 1), "LTM" if length == 4 else "")


def _last_quarter(when: When, quarter: int, now: int, ahead: bool) -> int:
    """Of a period that ends with this quarter of some year."""
    if when.year:
        return 4 * when.year + quarter - 1
    ended = now - (now - quarter + 1) % 4
    if when.quarters_back is None or (when.is_last and when.months == 12):
        return ended + 4 * (ahead and not when.is_last)
    # Once a year's results are out, "this year" in guidance is the one that has begun.
    this_year = (now + ahead) // 4
    return 4 * this_year + quarter - 1 - when.quarters_back


def _near_quarter(when: When, now: int, ahead: bool) -> int:
    """For "the quarter", "last quarter" and "next quarter"."""
    if when.is_last:
        return now
    return now + ahead if when.quarters_back is None else now - when.quarters_back
