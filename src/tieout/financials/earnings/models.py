"""What an earnings release reports, and a company's releases together."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from tieout.core.figures import Figure, FigureSource, FigureStatus
from tieout.core.periods.models import Period
from tieout.financials.guidance.company import Guidance
from tieout.financials.models import Value


@dataclass(frozen=True, kw_only=True)
class Bridge:
    """The way from a GAAP figure to the company's own measure. It always adds up."""

    name: str
    """The company's name for the measure."""
    start: Figure
    adjustments: tuple[Figure, ...]
    """Each with the sign by which it is added to `start`."""
    end: Figure


@dataclass(frozen=True, kw_only=True)
class Release:
    """Its figures are all of the periods just reported, and none is there twice."""

    source: FigureSource
    issued: date | None
    quarter: Period | None
    """None if the release does not say which it reports."""
    results: tuple[Figure, ...] = ()
    """Metrics of the catalogue, for the whole company."""
    segments: tuple[Figure, ...] = ()
    kpis: tuple[Figure, ...] = ()
    """The company's own measures, outside its statements and bridges."""
    bridges: tuple[Bridge, ...] = ()
    year_ago: tuple[Figure, ...] = ()
    """What it prints for the same periods a year earlier, of its results, segments and KPIs."""

    @property
    def is_preliminary(self) -> bool:
        return bool(self.results) and all(
            figure.status is FigureStatus.PRELIMINARY for figure in self.results
        )

    @property
    def period(self) -> Period | None:
        """The shortest that it has results for: the quarter, unless it gives only the year."""
        spans = (each.period for each in self.results if each.period and each.period.start)
        return min(spans, key=lambda span: span.months, default=self.quarter)

    def result(self, metric: str, period: Period | None = None) -> Figure | None:
        """For the quarter, unless another period is given."""
        period = period or self.quarter
        if period is None:
            return None
        named = (each for each in self.results if each.measure and each.measure.metric == metric)
        for figure in named:
            if figure.period and any(map(figure.period.is_same, (period, period.closing))):
                return figure
        return None

    def year_before(self, figure: Figure) -> Figure | None:
        months = figure.period.months if figure.period else None
        alike = (each for each in self.year_ago if each.series == figure.series)
        return next((each for each in alike if each.period and each.period.months == months), None)

    def growth(self, figure: Figure) -> Decimal | None:
        """On a year earlier, as a fraction. None for a rate, or where either is a loss."""
        before = self.year_before(figure)
        if before is None or figure.amount.is_rate or figure.high:
            return None
        now, then = figure.amount.value, before.amount.value
        return now / then - 1 if now > 0 and then > 0 else None


@dataclass(frozen=True)
class Earnings:
    releases: tuple[Release, ...]
    """Oldest first."""
    revised: tuple[Value, ...] = ()
    """The values of later reports that are not those released. Each has its `released`."""
    guidance: Guidance = field(default_factory=Guidance)

    @property
    def latest(self) -> Release | None:
        """The newest with results, since some only change the outlook."""
        with_results = [release for release in self.releases if release.results]
        return next(reversed(with_results or self.releases), None)
