"""The measures that an earnings release states in words, and often in no table."""

from collections.abc import Iterable

from tieout.core import metrics
from tieout.core.figures import Figure, FigureSource, FigureStatus, ScopeKind
from tieout.core.metrics import Metric, industries
from tieout.financials.prose.results import results_said
from tieout.parsing.models import ParsedFiling


def highlights_of(filing: ParsedFiling, source: FigureSource) -> list[Figure]:
    return highlights_among(results_said(filing, source))


def highlights_among(said: Iterable[Figure]) -> list[Figure]:
    """Sentences round the lines of the statements, so those are left to the tables."""
    actual = (figure for figure in said if figure.status is FigureStatus.ACTUAL)
    return [figure for figure in actual if not figure.high and _is_a_highlight(figure)]


def is_operating_measure(metric: Metric) -> bool:
    """A rate that is an industry's own, such as a combined ratio, and no line of the statements."""
    return metric in industries.RATIOS or (metric.measure.is_pure and not metric.formula)


def _is_a_highlight(figure: Figure) -> bool:
    assert figure.measure
    metric = metrics.find(figure.measure.metric or "")
    if metric is None:
        return metrics.of_label(figure.measure.label) is None
    is_of_a_segment = [part.kind for part in figure.scope or ()] == [ScopeKind.SEGMENT]
    is_its_result = is_of_a_segment and metric.key in ("revenue", "operating_income")
    return is_its_result or is_operating_measure(metric)
