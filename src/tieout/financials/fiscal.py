"""A company's fiscal calendar, learnt from the periods that its filings report on.

Nothing is assumed about month ends, so years of 52 or 53 weeks and quarters of 12 to 17 weeks
need no rules of their own.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from tieout.core.forms import is_transition
from tieout.financials.models import Period
from tieout.financials.standard.reports import Report, Span

_DAY = timedelta(days=1)
_YEAR_DAYS = range(357, 379)
_QUARTER_DAYS = range(77, 123)
_LONGEST_INTERIM_DAYS = 300
_SLIP_DAYS = 6
"""Filers tag the same period with dates that are a few days apart."""
_LABEL_VOTERS = 12


@dataclass(frozen=True)
class FiscalYear:
    label: int
    start: date
    end: date
    """An estimate in a year that no 10-K has closed."""
    is_closed: bool
    quarter_ends: tuple[date | None, ...] = ()
    """The day before the year, then the end of each quarter that is known."""

    def between(self, after: int, through: int) -> Span | None:
        """From the end of one quarter through a later one: (0, 3) is the nine months."""
        before, end = self.quarter_ends[after], self.quarter_ends[through]
        return Span(before + _DAY, end) if before and end else None

    @property
    def whole(self) -> Period | None:
        name = "FY" if Span(self.start, self.end).days in _YEAR_DAYS else "T"
        return Period(self.label, name, self.start, self.end) if self.is_closed else None

    def quarters(self) -> Iterator[tuple[int, Period]]:
        for number, (before, end) in enumerate(pairwise(self.quarter_ends), 1):
            if before and end:
                yield number, Period(self.label, f"Q{number}", before + _DAY, end)


class Calendar:
    def __init__(self, reports: Sequence[Report]) -> None:
        own = {report: spans for report in reports if (spans := _main_spans(report))}
        years = _abutting(_years(own))
        weights: Counter[Span] = Counter()
        for report in reports:
            weights.update({span: len(column) for span, column in report.flows})
        votes = _label_votes(own, years)
        self.years = [
            replace(year, label=_label(year, votes), quarter_ends=_quarter_ends(year, weights))
            for year in years
        ]
        closes = {day for year in self.years for day in year.quarter_ends if day}
        closes |= {day for y in years if y.is_closed for day in (y.start - _DAY, y.end)}
        self._nearest_close = {
            close + slip * _DAY: close
            for slip in sorted(range(-_SLIP_DAYS, _SLIP_DAYS + 1), key=abs, reverse=True)
            for close in closes
        }

    def place(self, span: Span) -> Span | None:
        """The span in the calendar's own dates; None when it does not run between two closes."""
        end = self._nearest_close.get(span.end)
        if span.start is None:
            # A balance on the next day is an opening balance, after some change in accounting.
            return span if end == span.end else None
        before = self._nearest_close.get(span.start - _DAY)
        return Span(before + _DAY, end) if before and end and before < end else None


def _main_spans(report: Report) -> list[Span]:
    """The columns of its statements, rather than periods that a note mentions. Latest first."""
    sizes = {span: len(column) for span, column in report.flows}
    fullest = max(sizes.values(), default=0)
    main = [span for span, size in sizes.items() if size * 3 >= fullest and span.days < 380]
    return sorted(main, key=lambda span: (span.end, sizes[span], span.days), reverse=True)


def _years(own: dict[Report, list[Span]]) -> list[FiscalYear]:
    """Where they overlap, a 10-K's own year beats a comparative, which beats a 10-Q's year."""
    reported, stubs, compared = [], [], []
    starts: set[date] = set()
    for report, spans in reversed(own.items()):
        if not report.is_annual:
            starts.update(_year_starts(spans))
            continue
        full = [span for span in spans if span.days in _YEAR_DAYS]
        short = [span for span in spans if span.end == spans[0].end and span not in full]
        if spans[0] in short or (short and is_transition(report.form)):
            stubs.append(short[0])
        else:
            reported.append(spans[0])
        compared += full
    begun = [Span(start, start + 364 * _DAY) for start in sorted(starts)]
    taken: dict[Span, FiscalYear] = {}
    for is_closed, spans in ((True, reported + stubs + compared), (False, begun)):
        for span in spans:
            if span.start and not any(_overlap(span, other) for other in taken):
                taken[span] = FiscalYear(0, span.start, span.end, is_closed)
    return sorted(taken.values(), key=lambda year: year.start)


def _year_starts(spans: list[Span]) -> list[date]:
    """Of a 10-Q's year and the one before. Some 10-Qs also give the last twelve months."""
    interim = [(s.start, s.end) for s in spans if s.start and s.days <= _LONGEST_INTERIM_DAYS]
    this_year = [start for start, end in interim if end == spans[0].end]
    last_year = [start for start, end in interim if (spans[0].end - end).days in _YEAR_DAYS]
    return [min(starts) for starts in (this_year, last_year) if starts]


def _overlap(a: Span, b: Span) -> bool:
    shared = min(a.end, b.end) - max(a.start or a.end, b.start or b.end)
    return shared.days > _SLIP_DAYS


def _abutting(years: list[FiscalYear]) -> list[FiscalYear]:
    """Start each year on the day after the last one's end, where a filer was a little off."""
    return years[:1] + [
        replace(year, start=last.end + _DAY)
        if last.is_closed and abs((year.start - last.end).days) <= _SLIP_DAYS
        else year
        for last, year in pairwise(years)
    ]


def _quarter_ends(year: FiscalYear, weights: Counter[Span]) -> tuple[date | None, ...]:
    if year.whole and year.whole.fiscal_period == "T":
        return ()
    votes: dict[int, Counter[date]] = {number: Counter() for number in (1, 2, 3)}
    for span, weight in weights.items():
        if span.start is None or not year.start < span.end <= year.end:
            continue
        is_to_date = abs((span.start - year.start).days) <= _SLIP_DAYS
        if is_to_date or span.days in _QUARTER_DAYS:
            # End dates are tagged with more care than start dates.
            for day, trust in ((span.end, 10), (span.start - _DAY, 1)):
                elapsed = (day - year.start).days + 1
                number = round(elapsed / 91.3)
                if number in votes and abs(elapsed - number * 91.3) <= 24:
                    votes[number][day] += weight * trust
    ends = [max(days, key=days.__getitem__, default=None) for days in votes.values()]
    return (year.start - _DAY, *ends, year.end if year.is_closed else None)


@dataclass(frozen=True)
class _Vote:
    year_end: date
    offset: int
    """The filing's own fiscal year, less the calendar year in which that year ends."""
    weight: int


def _label_votes(own: dict[Report, list[Span]], years: list[FiscalYear]) -> list[_Vote]:
    votes = []
    for report, spans in own.items():
        year = next((y for y in reversed(years) if y.start < spans[0].end <= y.end), None)
        if year and report.fiscal_year:
            offset = report.fiscal_year - _calendar_year(year.end)
            if abs(offset) <= 1:
                votes.append(_Vote(year.end, offset, 4 if report.is_annual else 1))
    return votes


def _label(year: FiscalYear, votes: list[_Vote]) -> int:
    """Filers mistag their year, so the latest filings with this year end vote on the naming."""
    alike = [v for v in votes if abs(((v.year_end - year.end).days + 20) % 365.25 - 20) <= 20]
    tally: Counter[int] = Counter()
    for vote in reversed(alike[-_LABEL_VOTERS:]):
        tally[vote.offset] += vote.weight
    return _calendar_year(year.end) + max(tally, key=tally.__getitem__, default=0)


def _calendar_year(end: date) -> int:
    """A year of 52 or 53 weeks that ends on January 2 is the year before's."""
    return (end - 10 * _DAY).year
