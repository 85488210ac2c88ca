"""One company's versions as fixed-width records, filed under their metric and fiscal year."""

import struct
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, partial

import numpy as np

from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period
from tieout.financials.models import Split, Value
from tieout.financials.standard.build import LINES
from tieout.financials.standard.derived import recast_on
from tieout.financials.standard.versions import StandardValues, in_shares
from tieout.market import periods

RECORD = np.dtype(
    [
        ("cik", "<u4"),
        ("slot", "u1"),  # a quarter, 0 to 3, or the whole year
        ("since", "<u2"),  # it holds from this day, until a later record of the same slot does
        ("filed", "<u2"),
        ("recast_on", "<u2"),
        ("value", "<f8"),
    ]
)
_as_bytes = struct.Struct("<IBHHHd").pack
"""One `RECORD`."""
WHOLE_YEAR = 4
CLOSES = "(closes)"
"""In place of a metric: the day on which each quarter ended."""
REPORTS = "(reports)"
"""In place of a metric, by the year of filing: in slot 0 the latest quarter that was reported, and
in the whole year's slot the last quarter of the latest year."""
RELEASES = "(releases)"
"""The same of earnings releases, whose reports have not come."""

LAST_DAY = 2**16 - 1
_DAY_ZERO = date(1950, 1, 1).toordinal()

Records = dict[tuple[str, int], bytes]


@cache
def day_number(day: date | None) -> int:
    return min(max(day.toordinal() - _DAY_ZERO, 0), LAST_DAY) if day else 0


def day_of(number: int) -> date:
    return date.fromordinal(number + _DAY_ZERO)


def records_of(
    cik: int, values: StandardValues, reports: Sequence[periods.PeriodReported]
) -> Records:
    calendar = values.latest.calendar
    found = _versions(cik, values)
    years = [year.label for year in calendar.years] or [0]
    for quarter in range(4 * min(years) - 1, 4 * max(years) + 4):
        if period := periods.quarter_period(quarter, calendar):
            close = _as_bytes(cik, quarter % 4, 0, 0, 0, day_number(period.end))
            found[CLOSES, quarter // 4].append(close)
    for report in reports:
        day, kind = day_number(report.filed), RELEASES if report.is_release else REPORTS
        for slot in (0, WHOLE_YEAR) if report.is_year else (0,):
            found[kind, report.filed.year].append(_as_bytes(cik, slot, day, day, 0, report.quarter))
    return {key: b"".join(each) for key, each in found.items()}


def merged(held: bytes, ciks: Sequence[int], added: Sequence[bytes]) -> bytes:
    """With these companies' records replaced. In order of CIK, so that the same stay the same."""
    if not held and len(added) == 1:
        return added[0]
    old, new = np.frombuffer(held, RECORD), np.frombuffer(b"".join(added), RECORD)
    each = np.concatenate([old[~np.isin(old["cik"], ciks)], new]) if held else new
    return each[np.argsort(each["cik"], kind="stable")].tobytes()


def _versions(cik: int, values: StandardValues) -> defaultdict[tuple[str, int], list[bytes]]:
    """Without those that only repeat the one before. The day of filing matters only in whether it
    is before or after some recast."""
    every, splits = (*values.earlier, *values.latest.values), values.latest.splits
    restated = (value for value in every if value.original)
    # In other shares, rounding may tip a slight change over.
    may_be_recast = (v for v in restated if v.metric.measure.counts_shares or recast_on(v))
    recasts = sorted({day_number(value.restated_on) for value in may_be_recast})
    slot_of = cache(partial(_slot_of, calendar=values.latest.calendar))
    split_lines = {line.key for line in LINES if splits and line.measure.counts_shares}
    found: defaultdict[tuple[str, int], list[bytes]] = defaultdict(list)
    last: dict[tuple[str, int, int], tuple[int, tuple[Decimal, int, int]]] = {}
    for value in every:
        if (place := slot_of(value.period)) is None:
            continue
        key, (year, slot), filed = value.metric.key, place, day_number(value.filed)
        for since, then in _after_each(splits, value) if key in split_lines else [(filed, value)]:
            recast = day_number(recast_on(then)) if then.original else 0
            says = then.amount, recast, bisect_right(recasts, filed)
            before = last.get((key, year, slot))
            if before is None or before[1] != says or before[0] > since:
                last[key, year, slot] = since, says
                found[key, year].append(_as_bytes(cik, slot, since, filed, recast, then.amount))
    return found


def _slot_of(period: Period, calendar: FiscalCalendar) -> tuple[int, int] | None:
    """With its year."""
    if (quarter := periods.quarter_of(period, calendar)) is None:
        return None
    return quarter // 4, WHOLE_YEAR if period.fiscal_period == "FY" else quarter % 4


def _after_each(splits: tuple[Split, ...], value: Value) -> Iterator[tuple[int, Value]]:
    """As it was filed, and then in the shares of each later split, the last being today's."""
    since = value.filed
    for known, split in enumerate(splits):
        if split.first_filed > since:
            yield day_number(since), in_shares(value, splits[:known])
            since = split.first_filed
    yield day_number(since), value
