"""Which of a company's filings a report covers."""

from collections.abc import Iterable
from datetime import date, timedelta

from tieout.core.forms import Lookback, is_read
from tieout.filings.models import Filing, FilingState

DEFAULT_YEARS = 5
_LONGEST_YEAR = timedelta(weeks=53)


def covered(filings: Iterable[Filing], years: int) -> list[Filing]:
    """The last annual reports, and what each other form's `Lookback` adds; oldest first.

    A company with no annual report yet has all of its filings covered.
    """
    readable = [f for f in filings if is_read(f.form) and f.state is not FilingState.DUPLICATE]
    readable.sort(key=lambda filing: (filing.filed, filing.accession))
    annual = _annual(readable)[-years:]
    if not annual:
        return readable

    first, latest = _period(annual[0]), _period(annual[-1])

    def is_covered(filing: Filing) -> bool:
        match filing.spec.lookback:
            case Lookback.EACH_YEAR:
                return _period(filing) >= first if filing.is_amendment else filing in annual
            case Lookback.PERIODS_SINCE_ANNUAL:
                return _period(filing) > latest
            case Lookback.FILED_SINCE_YEAR_END:
                return filing.filed >= latest
            case Lookback.FILED_IN_YEARS:
                return filing.filed >= first
            case Lookback.FILED_SINCE_YEARS_BEGAN:
                return filing.filed >= first - _LONGEST_YEAR

    return [filing for filing in readable if is_covered(filing)]


def wanted(filings: Iterable[Filing], years: int, *, with_quarters: bool = False) -> list[Filing]:
    """What to fetch: the covered filings, and the 10-Q that the first of them is compared with.

    `with_quarters` adds every 10-Q of those years, which statements by quarter need.
    """
    listed = sorted(filings, key=lambda filing: (filing.filed, filing.accession))
    chosen = covered(listed, years)
    years_ended = [_period(f) for f in chosen if f.spec.is_annual]
    if with_quarters and years_ended:
        since = min(years_ended) - _LONGEST_YEAR
        interim = [f for f in listed if f.spec.is_interim and _period(f) > since]
        return [filing for filing in listed if filing in chosen or filing in interim]
    quarters = [f for f in listed if f.spec.is_interim and not f.is_amendment]
    first = next((position for position, f in enumerate(quarters) if f in chosen), 0)
    if first and (quarters[first].filed - quarters[first - 1].filed).days < 366:
        return [quarters[first - 1], *chosen]
    return chosen


def first_day(chosen: Iterable[Filing]) -> date:
    """When the years began that these filings cover."""
    ends = [_period(filing) for filing in _annual(chosen)]
    return min(ends) - _LONGEST_YEAR if ends else date.min


def _annual(filings: Iterable[Filing]) -> list[Filing]:
    return [filing for filing in filings if filing.spec.is_annual and not filing.is_amendment]


def _period(filing: Filing) -> date:
    return filing.period_end or filing.filed
