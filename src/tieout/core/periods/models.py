"""A period as dates give it, as a fiscal calendar labels it, and as far as words say it."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple

DAY = timedelta(days=1)
QUARTER_DAYS = 365.25 / 4
SLIP_DAYS = 6
"""Filers give the same period with dates that are a few days apart."""

PARTS_OF_A_YEAR = {
    "Q1": (1, 1), "Q2": (2, 1), "Q3": (3, 1), "Q4": (4, 1),
    "H1": (2, 2), "H2": (4, 2), "9M": (3, 3), "FY": (4, 4),
}  # fmt: skip
"""The quarter that each ends with, and how many quarters it has."""


class Span(NamedTuple):
    """Bare dates, as a tag or a column's head gives them."""

    start: date | None
    """None for an instant, such as the day of a balance."""
    end: date

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1 if self.start else 0


@dataclass(frozen=True, slots=True)
class Period:
    """An instant or a span, under the company's own label."""

    fiscal_year: int | None
    """The year that it ends in. None when the company's calendar is not known."""
    fiscal_period: str
    """One of `PARTS_OF_A_YEAR`; `LTM` for four other quarters; `T` for a stub, the short period of
    a change of year; or empty for any other dates. An instant has the quarter that it closes."""
    start: date | None
    """None for an instant."""
    end: date
    is_estimated: bool = field(default=False, compare=False)
    """Its dates were worked out from other periods', as they are for guidance."""

    @classmethod
    def unlabelled(cls, span: Span) -> "Period":
        return cls(None, "", span.start, span.end)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_instant(self) -> bool:
        return self.start is None

    @property
    def is_quarter(self) -> bool:
        return self.fiscal_period.startswith("Q") and not self.is_instant

    @property
    def months(self) -> int:
        """To the nearest month, and 3 for a quarter of 12 to 17 weeks. 0 for an instant."""
        if self.start and self.fiscal_period in PARTS_OF_A_YEAR:
            return 3 * PARTS_OF_A_YEAR[self.fiscal_period][1]
        return round(3 * self.span.days / QUARTER_DAYS)

    @property
    def closing(self) -> "Period":
        """The instant at its end, which is the period of its balance sheet."""
        part = PARTS_OF_A_YEAR.get(self.fiscal_period)
        return replace(self, fiscal_period=f"Q{part[0]}" if part else "", start=None)

    @property
    def label(self) -> str:
        """`FY2025`, `Q2 FY2026`, `H1 FY2026`, `LTM to 2025-07-27`, or an instant's date."""
        if self.start is None:
            return str(self.end)
        if self.fiscal_period in ("", "LTM"):
            return f"{self.fiscal_period or self.start} to {self.end}"
        prefix = {"FY": "", "T": "Stub "}.get(self.fiscal_period, f"{self.fiscal_period} ")
        return f"{prefix}FY{self.fiscal_year}"

    def is_same(self, other: "Period") -> bool:
        """Unlike `==`, it holds between a guided quarter and the quarter as it turned out."""
        if self.is_instant != other.is_instant:
            return False
        if self.fiscal_period in PARTS_OF_A_YEAR and other.fiscal_period in PARTS_OF_A_YEAR:
            return (self.fiscal_year, self.fiscal_period) == (
                other.fiscal_year,
                other.fiscal_period,
            )
        if self.is_instant:
            return self.end == other.end
        return abs((self.end - other.end).days) <= SLIP_DAYS and self.months == other.months


@dataclass(frozen=True, slots=True)
class When:
    """A period as far as the words say it. `FiscalCalendar.resolve` supplies the rest."""

    year: int | None = None
    """Of the date, when there is a month; otherwise the fiscal year, unless `is_calendar`."""
    quarter: int | None = None
    """The quarter that it ends with."""
    months: int | None = None
    """Its length."""
    month: int | None = None
    day: int | None = None
    quarters_back: int | None = None
    """4 for "a year earlier", 1 for "sequentially", 0 for "this year", -1 for "next quarter"."""
    is_running: bool | None = None
    """For "year to date" and "trailing twelve months", which end with the latest quarter."""
    is_last: bool | None = None
    """For "last quarter": the latest that is reported or, in a comparison, the one before."""
    is_calendar: bool | None = None
    weeks: int | None = None
    fiscal_year: int | None = None
    """Said beside a date: "the second quarter of fiscal 2026, ended July 27, 2025"."""

    @property
    def date(self) -> date | None:
        """When the year, month and day are all said, and there is such a day."""
        if not (self.year and self.month and self.day):
            return None
        try:
            return date(self.year, self.month, self.day)
        except ValueError:
            return None

    @property
    def span(self) -> Span | None:
        """Its dates, when the words alone give them. With no length said, it is an instant."""
        end = self.date
        if end is None or not (self.weeks or self.months):
            return Span(None, end) if end else None
        before = end - 7 * DAY * self.weeks if self.weeks else months_on(end, -(self.months or 0))
        return Span(before + DAY, end)


def is_month_end(day: date) -> bool:
    return (day + DAY).day == 1


def month_end(year: int, month: int) -> date:
    """`month` may run past 12, or below 1, into other years."""
    years, following = divmod(month, 12)
    return date(year + years, following + 1, 1) - DAY


def months_on(close: date, months: int) -> date:
    """Books close at the end of a month, or else on one day of the week."""
    if is_month_end(close):
        return month_end(close.year, close.month + months)
    return weeks_on(close, months)


def weeks_on(close: date, months: int) -> date:
    return close + 7 * DAY * round(months * QUARTER_DAYS / 21)
