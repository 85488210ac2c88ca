"""A company's own key measures: those outside the statements that it leads with and repeats."""

import re
from collections.abc import Sequence
from datetime import timedelta

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, Origin
from tieout.financials.figures.cells import STATEMENT_TITLE
from tieout.financials.figures.highlights import is_operating_measure
from tieout.financials.figures.parts import is_leftover
from tieout.financials.series.models import Series, SeriesList

_STILL_REPORTED = timedelta(days=400)
_SHOWCASE = re.compile(
    r"\b(?:metrics?|highlights|statistics|indicators|key|operating data)\b", re.I
)
_OPERATING_MEASURES = re.compile(
    r"\b(?:key|operating|operational|business|performance)"
    r" (?:metrics?|indicators|statistics|measures)\b|\boperating data\b|\bkpis?\b",
    re.I,
)
_A_RATE = re.compile(r"\b(?:ratio|rate|margin|yield|return|factor|retention|occupancy)\b", re.I)
_ACCOUNTING = re.compile(
    r"\b(?:tax|reconcil|gaap|shares?\b|stock|interest rate|discount|valuation|assumption"
    r"|amortiz|intangible|useful li)",
    re.I,
)


def kpis_of(series: Sequence[Series], most: int = 12) -> SeriesList:
    """The most prominent first."""
    newest = max((each.values[-1].period.end for each in series), default=None)
    ends = sorted(s.values[-1].period.end for s in series if s.measure.metric == "revenue")
    newest = ends[-1] if ends else newest
    current = [s for s in series if newest and newest - s.values[-1].period.end < _STILL_REPORTED]
    ranked = sorted(((_prominence(each), each) for each in current), key=lambda pair: -pair[0])
    return SeriesList([each for prominence, each in ranked if prominence][:most])


def _prominence(series: Series) -> float:
    """The filings that give it, weighted up where it is said in words or counts things."""
    measure = series.measure
    metric = metrics.find(measure.metric or "")
    is_standard = metric is not None and not is_operating_measure(metric)
    if is_standard or series.basis != GAAP or len(series.values) < 2 or is_leftover(measure.label):
        return 0
    stated = {f.source.accession for f in series.figures if f.source.origin is Origin.SENTENCE}
    if len(stated) > 1:
        return 4 * len(series.filings)
    above = " ".join(measure.parents)
    # Ages and page numbers are repeated too, but never beside the year before's.
    is_compared = len({(f.source.accession, f.period) for f in series.figures}) > len(
        series.filings
    )
    if measure.concept or STATEMENT_TITLE.search(above) or not is_compared:
        return 0
    if _ACCOUNTING.search(f"{above} {measure.label}"):
        return 0
    is_bare = series.unit in (Unit.NUMBER, None) and not series.currency
    is_count = is_bare and all(value.value >= 0 for value in series.values)
    is_rate = series.unit is Unit.PERCENT and bool(_A_RATE.search(measure.label))
    # Among financial figures, a row that names a metric is some cut of a statement's line.
    is_operating = bool(_OPERATING_MEASURES.search(above)) and "financial" not in above.lower()
    is_shown = is_operating or bool(_SHOWCASE.search(above) and not metrics.mentions(measure.label))
    is_total = measure.label.lower().startswith("total")
    weight = is_count + is_rate + 1.5 * is_shown + 0.5 * (is_total and (is_count or is_shown))
    return weight * len(series.filings)
