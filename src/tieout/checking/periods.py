"""Where a period falls in a company's fiscal calendar."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from tieout.core.forms import form_spec
from tieout.parsing.models import Cover

_QUARTER_DAYS = 365.25 / 4
# Quarters of 12 and 16 weeks end up to a month from an even division of the year.
_NEAR_QUARTER_END = 24


@dataclass(frozen=True, slots=True)
class When:
    """A period as far as the words say it."""

    year: int | None = None
    quarter: int | None = None
    months: int | None = None
    month: int | None = None
    day: int | None = None
    quarters_back: int | None = None
    """4 for "a year earlier", 1 for "sequentially"."""
    is_running: bool | None = None
    """For "year to date" and "trailing twelve months", which end with the latest quarter."""


@dataclass(frozen=True, slots=True)
class Period:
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

    def is_same(self, other: "Period") -> bool:
        lengths = {self.months, other.months} - {None}
        same_end = (self.last_quarter, self.is_event) == (other.last_quarter, other.is_event)
        return same_end and len(lengths) <= 1

    def contains(self, other: "Period") -> bool:
        months_after = 3 * (self.last_quarter - other.last_quarter)
        return 0 <= months_after <= (self.months or 3) - (other.months or 3)


@dataclass(frozen=True, slots=True)
class Calendar:
    """A company's fiscal quarters, counted from the end of one filing's period."""

    end: date
    now: int
    is_interim: bool = False

    @classmethod
    def of(cls, cover: Cover) -> "Calendar":
        end = cover.period_end or cover.filed or cover.signed or date.max
        year = cover.fiscal_year or (end - timedelta(days=10)).year
        is_interim = not form_spec(cover.form).is_annual
        quarter = {"Q1": 0, "Q2": 1, "Q3": 2}.get(cover.fiscal_period or "", 3)
        if is_interim and cover.fiscal_period is None:
            quarter = ((end - timedelta(days=10)).month - 1) // 3
        return cls(end, 4 * year + quarter, is_interim)

    @property
    def current(self) -> Period:
        return Period(self.now, None if self.is_interim else 12)

    def spanning(self, start: date | None, end: date) -> Period:
        quarters = (end - self.end).days / _QUARTER_DAYS
        months = 3 * round((end - start).days / _QUARTER_DAYS) if start else None
        if abs(quarters - round(quarters)) * _QUARTER_DAYS > _NEAR_QUARTER_END or months == 0:
            return Period(self.now - int(-quarters // 1), is_event=True)
        return Period(self.now + round(quarters), months)

    def resolve(self, when: When, latest: int | None = None) -> Period:
        """With no year said, the last such period that ends by the quarter `latest`."""
        latest = self.now if latest is None else latest
        if when.month:
            return self._dated(when, latest)
        if when.is_running:
            place = when.quarter - 1 if when.quarter else latest % 4
            last = 4 * when.year + place if when.year else latest - (latest - place) % 4
            months = 12 if when.months == 12 else 3 * (place + 1)
            return Period(last - (when.quarters_back or 0), months)
        quarter = when.quarter or {6: 2, 9: 3, 12: 4}.get(when.months or 0)
        if when.year and not quarter and not when.months:
            return Period(4 * when.year + 3, 12)
        if when.year:
            return Period(4 * when.year + (quarter - 1 if quarter else self.now % 4), when.months)
        last = latest - (latest - quarter + 1) % 4 if quarter else latest
        return Period(last - (when.quarters_back or 0), when.months or self.current.months)

    def earlier(self, period: Period, base: When | None) -> list[Period]:
        """What a figure for `period` is compared with, the likeliest first."""
        last = period.last_quarter
        if base is None:
            year_end = [Period(last - last % 4 - 1)] if period.months is None else []
            return [*year_end, replace(period, last_quarter=last - 4)]
        if base.year and base == When(base.year):
            same_part = replace(period, last_quarter=4 * base.year + last % 4)
            return [same_part, *([Period(4 * base.year + 3)] if period.months is None else [])]
        if base.year or base.month or base.quarter:
            found = self.resolve(replace(base, quarters_back=None), last - 1)
            return [replace(found, months=base.months or period.months)]
        return [replace(period, last_quarter=last - (base.quarters_back or 4))]

    def _dated(self, when: When, latest: int) -> Period:
        def in_year(year: int) -> Period:
            day = date(year, when.month or 1, 1) + timedelta(days=(when.day or 22) - 1)
            period = self.spanning(None, min(day, date.max))
            return period if period.is_event else replace(period, months=when.months)

        if when.year:
            return in_year(when.year)
        newest = min(self.end.year, date.max.year - 1)
        periods = [in_year(newest - back) for back in range(3)]
        return next((period for period in periods if period.last_quarter <= latest), periods[0])
