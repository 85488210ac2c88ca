"""Learns a company's fiscal calendar from the periods that its filings' facts are for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from tieout.core.periods.fiscal import (
    UNEVEN_DAYS,
    YEAR_DAYS,
    FiscalCalendar,
    FiscalYear,
    ending_year,
)
from tieout.core.periods.models import DAY, QUARTER_DAYS, SLIP_DAYS, Span

_QUARTER_LENGTHS = range(77, 123)
_LONGEST_INTERIM_DAYS = 300
_LABEL_VOTERS = 12
_LOOSE_CLOSE_DAYS = 10


@dataclass(frozen=True, eq=False)
class ReportedSpans:
    """What one annual or interim report tells of the calendar."""

    sizes: Mapping[Span, int]
    """How many facts it has for each span. Instants are left out."""
    is_annual: bool
    fiscal_year: int | None = None
    """The year that it gives itself."""
    is_transition: bool = False


def learn_calendar(reports: Sequence[ReportedSpans]) -> FiscalCalendar:
    """From one report or many, oldest first."""
    own = {report: spans for report in reports if (spans := _main_spans(report))}
    years = _abutting(_years(own))
    weights: Counter[Span] = Counter()
    for report in reports:
        weights.update(report.sizes)
    votes = _label_votes(own, years)
    return FiscalCalendar(
        [
            replace(year, label=_label(year, votes), quarter_ends=_quarter_ends(year, weights))
            for year in years
        ]
    )


def _main_spans(report: ReportedSpans) -> list[Span]:
    """The columns of its statements, rather than periods that a note mentions. Latest first."""
    sizes = report.sizes
    fullest = max(sizes.values(), default=0)
    main = [span for span, size in sizes.items() if size * 3 >= fullest and span.days < 380]
    return sorted(main, key=lambda span: (span.end, sizes[span], span.days), reverse=True)


def _years(own: dict[ReportedSpans, list[Span]]) -> list[FiscalYear]:
    """Where they overlap, a 10-K's own year beats a comparative, which beats a 10-Q's year."""
    reported, stubs, compared = [], [], []
    starts: set[date] = set()
    for report, spans in reversed(own.items()):
        if report.is_transition and not report.is_annual:
            stubs.append(max((s for s in spans if s.end == spans[0].end), key=lambda s: s.days))
            continue
        if not report.is_annual:
            starts.update(_year_starts(spans))
            continue
        full = [span for span in spans if span.days in YEAR_DAYS]
        short = [span for span in spans if span.end == spans[0].end and span not in full]
        if spans[0] in short or (short and report.is_transition):
            stubs.append(short[0])
        else:
            reported.append(spans[0])
        compared += full
    stubs += _between_years(own, reported + compared)
    begun = [Span(start, start + 364 * DAY) for start in sorted(starts)]
    taken: dict[Span, FiscalYear] = {}
    for is_closed, spans in ((True, reported + stubs + compared), (False, begun)):
        for span in spans:
            if span.start and not any(_overlap(span, other) for other in taken):
                taken[span] = FiscalYear(0, span.start, span.end, is_closed)
    return sorted(taken.values(), key=lambda year: year.start)


def _between_years(own: dict[ReportedSpans, list[Span]], years: list[Span]) -> list[Span]:
    """Short periods that an annual report sets between the end of one year and the next's start."""
    ends, starts = {year.end + DAY for year in years}, {year.start for year in years}
    return [
        span
        for report, spans in own.items()
        for span in spans
        if report.is_annual and span.days < YEAR_DAYS.start
        if span.start in ends and span.end + DAY in starts
    ]


def _year_starts(spans: list[Span]) -> list[date]:
    """Of a 10-Q's year and the one before. Some 10-Qs also give the last twelve months."""
    interim = [(s.start, s.end) for s in spans if s.start and s.days <= _LONGEST_INTERIM_DAYS]
    this_year = [start for start, end in interim if end == spans[0].end]
    last_year = [start for start, end in interim if (spans[0].end - end).days in YEAR_DAYS]
    if this_year and last_year:
        # After a merger, the successor's span starts in mid-year and the predecessor's opens it.
        this_year += [start for start, _ in interim if (start - min(last_year)).days in YEAR_DAYS]
    return [min(starts) for starts in (this_year, last_year) if starts]


def _overlap(a: Span, b: Span) -> bool:
    shared = min(a.end, b.end) - max(a.start or a.end, b.start or b.end)
    return shared.days > SLIP_DAYS


def _abutting(years: list[FiscalYear]) -> list[FiscalYear]:
    """Start each year on the day after the last one's end, where a filer was a little off."""
    return years[:1] + [
        replace(year, start=last.end + DAY)
        if last.is_closed and abs((year.start - last.end).days) <= SLIP_DAYS
        else year
        for last, year in pairwise(years)
    ]


def _quarter_ends(year: FiscalYear, weights: Counter[Span]) -> tuple[date | None, ...]:
    if year.is_stub:
        return ()
    votes: dict[int, Counter[date]] = {number: Counter() for number in (1, 2, 3)}
    for span, weight in weights.items():
        if span.start is None or not year.start < span.end <= year.end:
            continue
        is_to_date = abs((span.start - year.start).days) <= SLIP_DAYS
        if is_to_date or span.days in _QUARTER_LENGTHS:
            # End dates are tagged with more care than start dates.
            for day, trust in ((span.end, 10), (span.start - DAY, 1)):
                elapsed = (day - year.start).days + 1
                number = round(elapsed / QUARTER_DAYS)
                off_by = abs(elapsed - number * QUARTER_DAYS)
                # Only whole weeks make quarters uneven. Some tag the last close as a year's start.
                leeway = UNEVEN_DAYS if elapsed % 7 <= 1 else _LOOSE_CLOSE_DAYS
                if number in votes and off_by <= leeway:
                    votes[number][day] += weight * trust
    ends = [max(days, key=days.__getitem__, default=None) for days in votes.values()]
    return (year.start - DAY, *ends, year.end if year.is_closed else None)


@dataclass(frozen=True)
class _Vote:
    year_end: date
    offset: int
    """The filing's own fiscal year, less the calendar year in which that year ends."""
    weight: int


def _label_votes(own: dict[ReportedSpans, list[Span]], years: list[FiscalYear]) -> list[_Vote]:
    votes = []
    for report, spans in own.items():
        year = next((y for y in reversed(years) if y.start < spans[0].end <= y.end), None)
        if year and report.fiscal_year:
            offset = report.fiscal_year - ending_year(year.end)
            if abs(offset) <= 1:
                votes.append(_Vote(year.end, offset, 4 if report.is_annual else 1))
    return votes


def _label(year: FiscalYear, votes: list[_Vote]) -> int:
    """Filers mistag their year, so the latest filings with this year end vote on the naming."""
    alike = [v for v in votes if abs(((v.year_end - year.end).days + 20) % 365.25 - 20) <= 20]
    tally: Counter[int] = Counter()
    for vote in reversed(alike[-_LABEL_VOTERS:]):
        tally[vote.offset] += vote.weight
    return ending_year(year.end) + max(tally, key=tally.__getitem__, default=0)
