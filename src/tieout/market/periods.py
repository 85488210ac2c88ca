"""Which twelve months a company had last reported on a day, and whether it was still filing.

A quarter is an integer, as in `FiscalCalendar`: four times its fiscal year, plus 0 to 3.
"""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from tieout.core.metrics import Measure
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period
from tieout.financials.models import Value

SILENT_DAYS = 450
"""With no new period reported for longer than this, a company has stopped filing."""


class PeriodReported(NamedTuple):
    filed: date
    quarter: int
    is_year: bool
    accession: str
    form: str
    is_release: bool = False


def quarter_of(period: Period, calendar: FiscalCalendar) -> int | None:
    """The quarter that it ends with. None for a stub, which no other period is like."""
    year, part = period.fiscal_year, period.fiscal_period
    if year is None or part not in PARTS_OF_A_YEAR or calendar.period(year, part) != period:
        return None
    return 4 * year + PARTS_OF_A_YEAR[part][0] - 1


def quarter_period(quarter: int, calendar: FiscalCalendar) -> Period | None:
    return calendar.period(quarter // 4, f"Q{quarter % 4 + 1}")


def reported(values: Iterable[Value], calendar: FiscalCalendar) -> list[PeriodReported]:
    """Each filing that was the first to report a later period, oldest first."""
    flows = [value for value in values if value.metric.measure is Measure.FLOW]
    first: dict[Period, Value] = {}
    for value in sorted(flows, key=lambda value: value.filed):
        first.setdefault(value.period, value)
    by_day: dict[date, PeriodReported] = {}
    for period, value in first.items():
        if (quarter := quarter_of(period, calendar)) is not None:
            fact = max(value.sources, key=lambda fact: fact.filed)
            is_year = not period.is_quarter
            new = PeriodReported(
                fact.filed, quarter, is_year, fact.accession, fact.form, fact.is_from_release
            )
            by_day[fact.filed] = max(new, by_day.get(fact.filed, new))
    found: list[PeriodReported] = []
    for each in by_day.values():
        if not found or (each.quarter, each.is_year) > (found[-1].quarter, found[-1].is_year):
            found.append(each)
    return found
