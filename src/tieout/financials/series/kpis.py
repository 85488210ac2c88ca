"""A company's own key measures: those outside the statements that it leads with and repeats."""

import re
from collections.abc import Container, Sequence
from datetime import timedelta

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, LineItem, Origin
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
_THINGS = re.compile(r"(?i)[a-z]{2}[^s\W]s\b|number of|count\b")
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
    labels = {each.measure.label.casefold() for each in current}
    # Counts in a table of money are misread as money here and as per cent there.
    in_money, in_per_cent = (_rows_in(unit, current) for unit in (Unit.MONEY, Unit.PERCENT))
    misread = in_money & in_per_cent
    sure = (s for s in current if s.unit in (Unit.NUMBER, None) or s.measure.label not in misread)
    whole = (each for each in sure if not _is_a_breakdown(each.measure, labels))
    ranked = sorted(((_prominence(each), each) for each in whole), key=lambda pair: -pair[0])
    return SeriesList([each for prominence, each in ranked if prominence][:most])


def _rows_in(unit: Unit, series: Sequence[Series]) -> set[str]:
    return {s.measure.label for s in series if s.unit is unit and s.measure.metric is None}


def _is_a_breakdown(measure: LineItem, labels: Container[str]) -> bool:
    """As "Europe" is, under "Production (barrels daily)": the row above it names the measure."""
    above = measure.parents[-1] if measure.parents else ""
    if measure.label.lower().startswith("total") or _SHOWCASE.search(above):
        return False
    name, bracket, _ = above.casefold().partition(" (")
    is_a_bare_word = " " not in measure.label and measure.label.casefold() in name.split()
    return is_a_bare_word or (
        (bool(bracket) or name in labels) and not _A_RATE.search(measure.label)
    )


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
    # A table whose rows are segments lends them its title, which names a line of the statements.
    if series.scope and not above and metrics.mentions(measure.label) and not metric:
        return 0
    is_bare = series.unit in (Unit.NUMBER, None) and not series.currency
    is_count = is_bare and all(value.value >= 0 for value in series.values)
    is_rate = series.unit is Unit.PERCENT and bool(_A_RATE.search(measure.label))
    # Among financial figures, a row that names a metric is some cut of a statement's line.
    is_operating = bool(_OPERATING_MEASURES.search(above)) and "financial" not in above.lower()
    is_shown = is_operating or bool(_SHOWCASE.search(above) and not metrics.mentions(measure.label))
    is_total = measure.label.lower().startswith("total")
    named = f"{above} {measure.label}" if is_total else measure.label
    # Elsewhere, "Ceded" or "Utility" is a cut of something that the row does not name.
    is_count = is_count and (is_shown or bool(_THINGS.search(named)))
    weight = is_count + is_rate + 1.5 * is_shown + 0.5 * (is_total and (is_count or is_shown))
    return weight * len(series.filings)
