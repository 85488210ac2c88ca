"""What a company prints in its tables: its segments, its key indicators and other rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from tieout.answers.figures.names import NameKey, key_of
from tieout.answers.figures.terms import Term, TermSource, measure_of, only, spots_of
from tieout.core import metrics
from tieout.core.expressions import TermValue
from tieout.core.figures import GAAP, ScopeKind
from tieout.core.periods.models import Period
from tieout.financials.figures.names import folded
from tieout.financials.series.kpis import kpis_of
from tieout.financials.series.models import Series, SeriesValue
from tieout.financials.series.segments import segments_of


class PrintedLines:
    def __init__(self, series: Sequence[Series]) -> None:
        self.series = sorted(series, key=lambda each: -len(each.values))

    def part_named(self, words: str) -> str | None:
        found = self._by_part.get(folded(words))
        return found[0].part.name if found and found[0].part else None

    def parts(self, axis: ScopeKind, period: Period) -> list[str]:
        """Those that add up to the period's revenue."""
        table = next((table for table in segments_of(self.series) if table.by is axis), None)
        added = [s for s in table.parts if s.id not in table.overlapping] if table else []
        return [series.part.name for series in added if series.part and series.at(period)]

    def of_part(self, part: str, name: str) -> list[Series]:
        """`name` is a metric's key or a row's label. A part within another part comes second."""
        named = [series for series in self._by_part.get(folded(part), ()) if _is(series, name)]
        return [series for series in named if len(series.scope) == 1] or named

    def of_company(self, name: str) -> list[Series]:
        if metrics.find(name):
            return [series for series in self.series if not series.scope and _is(series, name)]
        return self._by_label.get(key_of(name), [])

    def concept_of_row(self, label: str, besides: str) -> str | None:
        """That of the company's row with just this label, unless such a row is the metric."""
        rows = [s for s in self.series if not s.scope and folded(s.measure.label) == folded(label)]
        if any(series.measure.metric == besides for series in rows):
            return None
        return next(filter(None, (series.measure.concept for series in rows)), None)

    def parts_in(self, text: str) -> set[str]:
        names = {series[0].part.name for series in self._by_part.values() if series[0].part}
        return {name for name in names if name.casefold() in text.casefold()}

    @cached_property
    def _by_part(self) -> dict[str, list[Series]]:
        found = defaultdict(list)
        for series in self.series:
            if series.part and series.part.kind is not ScopeKind.OTHER:
                found[folded(series.part.name)].append(series)
        return found

    @cached_property
    def _by_label(self) -> dict[NameKey, list[Series]]:
        """A label of one word, such as "Marketing", means little away from its table."""
        kpis = {series.id for series in kpis_of(self.series)}
        found = defaultdict(list)
        for series in self.series:
            key = key_of(series.title)
            if not series.scope and (len(key) > 1 or series.id in kpis):
                found[key].append(series)
        return found


def value_in(series: Iterable[Series], period: Period, name: str) -> Term | None:
    values = ((each, each.at(period)) for each in series)
    return only([_term(each, value) for each, value in values if value], name)


def _is(series: Series, name: str) -> bool:
    if metric := metrics.find(name):
        return series.measure.metric == name and (series.basis == GAAP) != bool(metric.adjusts)
    return series.basis == GAAP and key_of(series.label) == key_of(name)


def _term(series: Series, value: SeriesValue) -> Term:
    sources = [figure.source for figure in value.figures]
    places = spots_of(sources)
    row = (value.figure.measure or series.measure).label
    printed = f"“{row}” in the {sources[0].form} filed {sources[0].filed}."
    return TermValue(
        label=series.title,
        amount=value.amount,
        measure=measure_of(value.amount, is_instant=value.period.is_instant),
        source=TermSource(
            provenance=f"{value.working.rstrip('.')}. {printed}" if value.working else printed,
            accession=value.accession or "",
            places=places if len(places) == len(sources) else (),
        ),
    )
