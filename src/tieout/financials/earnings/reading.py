"""From a parsed filing to the release in it. Nothing here needs a database."""

from collections.abc import Iterable
from datetime import date

from tieout.core.figures import FigureSource, Nature, Origin
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.earnings.models import Release
from tieout.financials.figures.reading import figures_of
from tieout.parsing.models import ParsedFiling

VERSION = 1
"""Raise it when the same parse would give another release; stored ones are then read again."""


def read_release(filing: ParsedFiling, source: FigureSource | None = None) -> Release:
    """`source` says which stored filing it is. Without it, the cover does."""
    cover = filing.cover
    source = source or FigureSource(
        origin=Origin.TABLE, accession=cover.accession, form=cover.form, filed=cover.filed
    )
    quarter = calendar_of_filing(filing).latest
    results = {
        (figure.measure.metric, figure.period): figure
        for figure in figures_of(filing, source)
        if figure.measure and figure.measure.metric and figure.scope == ()
        if figure.nature is Nature.LEVEL and quarter and figure.period
        if figure.period.end == quarter.end
    }
    return Release(
        source=source,
        issued=source.filed or cover.signed or cover.period_end,
        quarter=quarter,
        results=tuple(results.values()),
    )


def in_order(releases: Iterable[Release]) -> tuple[Release, ...]:
    """Oldest first."""

    def day(release: Release) -> date:
        return release.issued or (release.quarter.end if release.quarter else date.min)

    return tuple(sorted(releases, key=day))
