"""Reads from the store all that the essentials are written from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials import store as financials
from tieout.financials.earnings import store as earnings
from tieout.financials.earnings.models import Bridge, Release
from tieout.financials.earnings.reading import bridges_of
from tieout.financials.figures import store as figures
from tieout.financials.guidance import store as guidance
from tieout.financials.guidance.company import Guidance
from tieout.financials.series.building import series_of
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.sheets import sheet_of
from tieout.research.models import Stage
from tieout.research.plan.pieces import is_periodic_report, recency
from tieout.research.plan.progress import LONGEST_CURRENT, Progress
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.writers.quoting.context import FilingContext


@dataclass(frozen=True)
class CompanyRecord:
    reader: FactReader
    current: CurrentFilings
    guidance: Guidance
    releases: tuple[Release, ...]
    """Those with results, oldest first."""
    rows: tuple[FilingRows, ...]
    """Of the filings that give the latest period's results, a report ahead of a release."""
    bridges: tuple[Bridge, ...]
    """From reported to adjusted figures in those filings."""
    year_before: tuple[FilingContext, ...] = ()
    """The annual report before the latest, if they are consecutive, without its figures."""

    @property
    def latest_rows(self) -> FilingRows | None:
        return next(iter(self.rows), None)

    @property
    def periods(self) -> list[Period]:
        """Those of the current filings' results, the newest first, back to a year before it."""
        found = (self.reader.latest, *(each.facts.period for each in self.current.contexts))
        periods = list(dict.fromkeys(filter(None, found)))
        return [period for period in periods if (periods[0].end - period.end).days < 380]


def company_record(conn: Connection, progress: Progress) -> CompanyRecord:
    cik = progress.company.cik
    filings = _current(progress)
    parsed = {f.parse_id: parses.load(conn, f.parse_id) for f in filings if f.parse_id}
    stored = figures.figures(conn, cik)
    by_filing: dict[str | None, list[Figure]] = {}
    for figure in stored:
        by_filing.setdefault(figure.source.accession, []).append(figure)

    @cache
    def block_text(parse_id: int, block_id: int) -> str:
        if parse_id in parsed:
            return parsed[parse_id].blocks[block_id].text
        return parses.blocks(conn, [(parse_id, block_id)])[parse_id, block_id].text

    statements = financials.statements(conn, cik)
    series = series_of(stored, statements.calendar, statements.splits)
    contexts = [
        FilingContext(filing, sheet_of(filing, parse, by_filing.get(filing.accession, ())), parse)
        for filing in filings
        if filing.parse_id and (parse := parsed[filing.parse_id])
    ]
    reader = FactReader(statements, series, block_text)
    rows = [
        FilingRows(each.filing, each.parsed)
        for each in sorted(contexts, key=lambda each: not each.filing.spec.is_periodic)
        if each.parsed and each.facts.period and reader.latest
        if each.facts.period.closing.is_same(reader.latest.closing)
    ]
    bridges = (
        bridges_of(each.parsed, by_filing.get(each.filing.accession, ()), reader.latest)
        for each in rows
    )
    return CompanyRecord(
        reader=reader,
        rows=tuple(rows),
        bridges=tuple(chain.from_iterable(bridges)),
        current=CurrentFilings([_with_figures(each, contexts) for each in contexts]),
        guidance=guidance.guidance(conn, cik),
        releases=tuple(each for each in earnings.releases(conn, cik) if each.results),
        year_before=tuple(
            FilingContext(filing, parsed=parses.load(conn, filing.parse_id))
            for filing in _annual(progress)[1:2]
            if filing.parse_id and (_annual(progress)[0].filed - filing.filed) <= LONGEST_CURRENT
        ),
    )


def _with_figures(context: FilingContext, among: Sequence[FilingContext]) -> FilingContext:
    """An amendment without statements is sized by its original's, or its sums would be lost."""
    filing = context.filing
    if context.facts.facts or not (filing.is_amendment and filing.spec.is_periodic):
        return context
    same = (c for c in among if c.facts.facts and c.filing.period_end == filing.period_end)
    return replace(context, facts=next(same, context).facts)


def _annual(progress: Progress) -> list[Filing]:
    reports = (e.original for e in progress.editions if is_periodic_report(e))
    return sorted((f for f in reports if f.spec.is_annual), key=recency, reverse=True)


def _current(progress: Progress) -> list[Filing]:
    """The newest first, and a report ahead of the release of the same day."""
    since = next(map(recency, _annual(progress)), None)
    read = {s.filing for s in progress.steps.values() if s.stage is Stage.SECTION and s.filing}
    current = (f for f in read if since is None or f.spec.is_current or recency(f) >= since)
    current = (filing for filing in current if progress.is_recent(filing))
    return sorted(current, key=lambda f: (f.filed, f.spec.is_periodic, f.accession), reverse=True)
