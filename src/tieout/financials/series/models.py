"""A line of figures through time, and tables of such lines."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, Figure, LineItem, Scope, ScopeKind, ScopePart
from tieout.core.fingerprint import fingerprint
from tieout.core.periods.models import Period, Span
from tieout.financials.frames import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True)
class SeriesValue:
    period: Period
    amount: Amount
    """As last reported. Shares and per-share figures are adjusted for later splits."""
    figures: tuple[Figure, ...]
    """The figure that reports it or, when it is derived, each figure in the working."""
    working: str = ""
    """How it was derived or adjusted, worded for the reader."""
    earlier: tuple[Figure, ...] = ()
    """The other values that earlier filings gave, oldest first."""

    @property
    def value(self) -> Decimal:
        return self.amount.value

    @property
    def figure(self) -> Figure:
        return self.figures[0]

    @property
    def accession(self) -> str | None:
        return self.figure.source.accession

    @property
    def is_derived(self) -> bool:
        return len(self.figures) > 1


@dataclass(frozen=True)
class Series:
    """The figures that share a measure, a scope and a basis, named as the newest filing does."""

    measure: LineItem
    scope: Scope
    basis: str
    values: tuple[SeriesValue, ...]
    """Oldest first."""
    figures: tuple[Figure, ...] = ()
    """Each place where it is printed, oldest first."""
    part: ScopePart | None = None
    """The one part of the company that it is about, if there is one."""

    @property
    def label(self) -> str:
        metric = metrics.find(self.measure.metric or "")
        is_standard = metric and metric.recipes and not self.is_mistagged
        return metric.label if metric and is_standard else self.measure.label

    @property
    def is_mistagged(self) -> bool:
        """A segment's own measure of profit may be tagged as gross profit, for want of a tag."""
        said = self.measure.label.lower()
        is_gross = "gross" in said or "segment" not in said
        return self.measure.metric == "gross_profit" and not is_gross

    @property
    def title(self) -> str:
        """Its label, with whatever of its scope and basis the label does not say."""
        said = self.label.casefold()
        notes = [part.name for part in self.scope] + [self.basis] * (self.basis != GAAP)
        notes = [note for note in notes if note.casefold() not in said]
        return f"{self.label} ({', '.join(notes)})" if notes else self.label

    @property
    def unit(self) -> Unit | None:
        return next((v.amount.unit for v in reversed(self.values) if v.amount.unit), None)

    @property
    def currency(self) -> str | None:
        return next((v.amount.currency for v in reversed(self.values) if v.amount.currency), None)

    @cached_property
    def id(self) -> str:
        """It lasts until a filing renames the series."""
        names = [(part.name, part.member) for part in self.scope]
        return fingerprint(self.measure.identity, names, self.basis, self.unit, length=12)

    @cached_property
    def filings(self) -> frozenset[str | None]:
        """The accessions of those that print it."""
        return frozenset(figure.source.accession for figure in self.figures)

    def at(self, period: Period) -> SeriesValue | None:
        """The value for a quarter or a year or, for a balance or a month's count, at its end."""
        return self._by_span.get(period.span) or self._by_span.get(Span(None, period.end))

    @cached_property
    def _by_span(self) -> dict[Span, SeriesValue]:
        months = {Span(None, v.period.end): v for v in self.values if v.period.months == 1}
        return months | {value.period.span: value for value in self.values}

    def to_pandas(self) -> "DataFrame":
        return _frame([self])


class SeriesList(list[Series]):
    def to_pandas(self) -> "DataFrame":
        """One row for each value of each series."""
        return _frame(self)


@dataclass(frozen=True)
class SegmentTable:
    """One measure, such as revenue or operating income, split along one axis."""

    by: ScopeKind
    parts: tuple[Series, ...]
    """Those still reported come first, largest first."""
    overlapping: frozenset[str] = frozenset()
    """The ids of the parts that are not added, since others hold the same amounts."""
    remainder: Series | None = None
    """Eliminations and other: what the parts leave of the total."""
    total: Series | None = None
    apart: Mapping[Span, frozenset[str]] = field(default_factory=dict, compare=False)
    """For each period, the ids of parts that can be added together."""

    @property
    def is_revenue(self) -> bool:
        return self.parts[0].measure.metric == "revenue"

    @property
    def title(self) -> str:
        return f"{self.parts[0].label} by {self.by}"

    @property
    def rows(self) -> list[tuple[str, Series]]:
        named = [(series.part.name, series) for series in self.parts if series.part]
        last = (("Eliminations and other", self.remainder), ("Total", self.total))
        return named + [(name, series) for name, series in last if series]

    def parts_in(self, period: Period) -> list[tuple[str, SeriesValue]]:
        """By name, largest first. None overlaps another."""
        ids = self.apart.get(period.span, ())
        found = ((name, series.at(period)) for name, series in self.rows if series.id in ids)
        return sorted(((n, v) for n, v in found if v), key=lambda part: part[1].value, reverse=True)

    def to_pandas(self) -> "DataFrame":
        return _frame(series for _, series in self.rows)


def columns_of(series: Iterable[Series], *, quarterly: bool) -> list[Period]:
    """The quarters or the years in which any has a value, oldest first."""
    periods = {value.period for each in series for value in each.values}
    spans = {p.end: p for p in periods if (p.is_quarter if quarterly else p.months == 12)}
    spans = {end: p for end, p in spans.items() if p.fiscal_period != "LTM"}
    closes = {p.end: p for p in periods if p.months < 2 and (quarterly or p.fiscal_period == "Q4")}
    return sorted((closes | spans).values(), key=lambda period: period.end)


def _frame(series: Iterable[Series]) -> "DataFrame":
    return data_frame(_records(series))


def _records(series: Iterable[Series]) -> Iterator[dict[str, object]]:
    for each in series:
        for value in each.values:
            yield {
                "label": each.label,
                "scope": ", ".join(part.name for part in each.scope),
                "basis": each.basis,
                "unit": each.unit and each.unit.value,
                "currency": value.amount.currency,
                "fiscal_year": value.period.fiscal_year,
                "fiscal_period": value.period.fiscal_period,
                "start": value.period.start,
                "end": value.period.end,
                "value": float(value.value),
                "derived": value.is_derived,
                "accession": value.accession,
            }
