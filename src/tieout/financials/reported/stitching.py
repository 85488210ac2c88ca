"""A company's statements across its filings.

A column is taken whole from the newest filing that prints its period, so that an amount which was
moved from one line to another is never counted in both.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from tieout.collector import collector_paused
from tieout.core.expressions import Evaluator
from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period
from tieout.financials.calendars import calendar_of
from tieout.financials.models import Split
from tieout.financials.reported import deriving, footing
from tieout.financials.reported.alignment import FollowedLine, words
from tieout.financials.reported.evidence import reports_of
from tieout.financials.reported.models import (
    FilingStatements,
    Frequency,
    ReportedLine,
    ReportedStatement,
    ReportedStatements,
    ReportedValue,
    StatementColumn,
    StatementKind,
)
from tieout.financials.reported.printings import Printings
from tieout.financials.standard import splits
from tieout.financials.standard.reports import PeriodicReport

_YEARS_REPEATED = 2
_A_YEAR = timedelta(days=365)
_LONGEST_OVERLAP = 2.5 * _A_YEAR
"""An annual report repeats two earlier years, and it is by those that a split is seen."""


@collector_paused()
def stitched(
    filings: Iterable[FilingStatements],
    frequency: Frequency | None = None,
    years: int | None = None,
    known_splits: Sequence[Split] | None = None,
) -> ReportedStatements:
    """With `years`, only the latest whole years and the quarters since.

    With no `frequency`, by year or, if no filing closes one, by year to date.

    `known_splits` are those that the company's facts show, which cover the filings not given.
    """
    given = sorted(filings, key=lambda filing: (filing.filed, filing.accession))
    # As with the standard lines, a release has no say beside the periodic reports.
    in_order = [filing for filing in given if form_spec(filing.form).is_periodic] or given
    reports = reports_of(in_order)
    calendar, found_splits = calendar_of(reports), _splits(reports, known_splits or ())
    has_years = any(year.whole for year in calendar.years)
    frequency = frequency or (Frequency.YEAR if has_years else Frequency.YEAR_TO_DATE)
    periods = _periods_of(calendar, frequency, years)
    statements: list[ReportedStatement] = []
    for kind in StatementKind:
        printed = [(f, s) for f in in_order for s in f.statements if s.kind is kind]
        if kind is StatementKind.EQUITY:
            statements += _latest_equity(printed, frequency)
        elif printed:
            statements.append(_over(Printings(printed, calendar, found_splits), periods))
    doubts = () if known_splits is not None else tuple(_breaks(in_order, periods))
    if frequency is not Frequency.YEAR:
        doubts += tuple(_without_quarters(calendar, years))
    return ReportedStatements(
        replace(s, gaps=s.gaps + doubts) if s.kind is StatementKind.INCOME else s
        for s in statements
        if s.columns
    )


def _splits(reports: Sequence[PeriodicReport], known: Sequence[Split]) -> list[Split]:
    """Filings at hand see a known split late, or two as one, so they add only the others."""
    found = list(known)
    for split in splits.find(reports):
        before = max(report.filed for report in reports if report.filed < split.first_filed)
        if not any(before - _A_YEAR < each.first_filed <= split.first_filed for each in known):
            found.append(split)
    return found


def _without_quarters(calendar: FiscalCalendar, years: int | None) -> Iterator[str]:
    """The oldest years are left out: an annual report repeats two that came before its own."""
    closed = [year for year in calendar.years if year.is_closed and not year.is_stub]
    asked = closed[_YEARS_REPEATED:][-years if years else 0 :]
    if lacking := [f"FY{year.label}" for year in asked if len(list(year.quarters())) < 4]:
        yield (
            f"Quarterly reports are missing for {', '.join(lacking)}. "
            "`tieout ingest --quarters` fetches them."
        )


def _breaks(filings: Sequence[FilingStatements], periods: Sequence[Period]) -> Iterator[str]:
    for earlier, later in pairwise(filings):
        if (
            later.filed - earlier.filed > _LONGEST_OVERLAP
            and periods
            and periods[0].end < earlier.filed
        ):
            yield (
                f"No filing between {earlier.filed} and {later.filed} was read, so figures per "
                "share are not adjusted for any stock split in that time."
            )


def _periods_of(calendar: FiscalCalendar, frequency: Frequency, years: int | None) -> list[Period]:
    wholes = [year.whole for year in calendar.years if year.whole]
    quarters = [quarter for year in calendar.years for _, quarter in year.quarters()]
    closes = [
        (year, number) for year in calendar.years for number in range(1, len(year.quarter_ends))
    ]
    match frequency:
        case Frequency.YEAR:
            periods = wholes
        case Frequency.QUARTER:
            periods = quarters
        case Frequency.YEAR_TO_DATE:
            spans = (year.between(0, number) for year, number in closes)
            periods = [calendar.label(span) for span in spans if span]
        case Frequency.LAST_TWELVE_MONTHS:
            to = Evaluator[None](lambda *_: None, calendar).twelve_months_to
            periods = [period for period in map(to, wholes + quarters) if period]
    since = wholes[-years].start if years and len(wholes) > years else None
    return sorted({p for p in periods if not since or p.end > since}, key=lambda period: period.end)


def _latest_equity(
    printed: Sequence[tuple[FilingStatements, ReportedStatement]], frequency: Frequency
) -> list[ReportedStatement]:
    """Its periods run down the page, so it has no columns to stitch."""
    annual = [(f, s) for f, s in printed if form_spec(f.form).is_annual]
    chosen = annual if frequency is Frequency.YEAR else printed
    return [statement for filing, statement in chosen if filing is chosen[-1][0]]


def _over(printings: Printings, periods: Sequence[Period]) -> ReportedStatement:
    lines = [_line(line, _row(printings, line, periods)) for line in printings.lines]
    whole = ReportedStatement(
        kind=printings.kind,
        title=printings.title,
        columns=tuple(StatementColumn(period) for period in periods),
        lines=tuple(lines),
        gaps=tuple(printings.gaps(periods)),
    )
    whole = footing.rechecked(whole, [printings.layouts(line) for line in printings.lines])
    columns = [at for at in range(len(periods)) if _has_its_own_figures(whole, at)]
    sources = printings.sources([periods[at] for at in columns])
    kept = [
        index
        for index, (line, followed) in enumerate(zip(lines, printings.lines, strict=True))
        if any(line.values[at] for at in columns)
        or (followed.newest.is_heading and not sources.isdisjoint(followed.printed))
    ]
    return whole.narrowed(kept, columns)


def _row(
    printings: Printings, line: FollowedLine, periods: Sequence[Period]
) -> list[ReportedValue | None]:
    if line.newest.is_heading:
        return [None] * len(periods)
    spans = {period: printings.span_of(period) for period in periods}
    missing = [period for period, span in spans.items() if span not in printings.filings_by_span]
    derived = deriving.derived(printings, line, missing) if missing else {}
    return [derived.get(period) or printings.latest(line, spans[period]) for period in periods]


def _line(followed: FollowedLine, values: list[ReportedValue | None]) -> ReportedLine:
    newest = followed.newest
    labels = {words(line.label): line.label for line in reversed(followed.printed.values())}
    return replace(
        newest,
        values=tuple(values),
        former_labels=tuple(label for key, label in labels.items() if key != words(newest.label)),
    )


def _has_its_own_figures(statement: ReportedStatement, column: int) -> bool:
    """A cash balance alone does not make a column of cash flows."""
    period = statement.columns[column].period
    if statement.kind is StatementKind.BALANCE:
        return any(line.values[column] for line in statement.lines)
    totals = [line for line in statement.lines if line.is_total] or statement.lines
    values = [value for line in totals if (value := line.values[column])]
    return any(value.period and period and value.period.is_same(period) for value in values)
