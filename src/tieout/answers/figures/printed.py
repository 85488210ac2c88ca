"""What a company prints in its tables: its segments, its key indicators and other rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from operator import attrgetter

from tieout.answers.figures.names import NameKey, key_of
from tieout.answers.figures.terms import LineKind, Term, TermSource, measure_of, only, spots_of
from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions import TermValue
from tieout.core.figures import GAAP, ScopeKind
from tieout.core.periods.models import Period
from tieout.financials.figures.names import folded
from tieout.financials.series.kpis import kpis_of
from tieout.financials.series.models import Series, SeriesValue
from tieout.financials.series.segments import segments_of

# What may be left off a part's name. "Software" is not short for "Software support".
_TAIL = re.compile(r"(?:,| and | & | \().*| (?:U\.?S\.?|segment|group|business)$", re.I)
_WITH_INITIALS = re.compile(r"(.+) \(([A-Z]{3,5})s?\)")
_OUTLAY = re.compile(
    r"(?:(?:re)?(?:purchases?|payments?)|cash paid)\b(?!.*\b(?:net|proceeds)\b)", re.I
)
_UNITED_STATES = ("unitedstate", "us", "usa")
_SAID_OF_ANOTHER = re.compile(
    r":(?:IncreaseDecrease|DeferredTax|IncomeTaxReconciliation|EffectiveIncomeTax|BusinessCombin)"
)
"""Rows so tagged bear a line's name, and are its change, its tax or an acquired company's."""
WITHIN = " / "
"""Joins a part to one that it is within."""
_MOST_INDICATORS = 30
_AND = re.compile(r",| and | & |\(")
_PLACES = re.compile(r"americas?|europe|emea|asia|china|japan|pacific", re.I)
_NO_NAME = ("other", "allother", "corporate")


class PrintedLines:
    def __init__(self, series: Sequence[Series]) -> None:
        self.series = sorted(series, key=lambda each: -len(each.values))

    def part_named(self, words: str) -> str | None:
        names = _UNITED_STATES if folded(words) in _UNITED_STATES else [folded(words)]
        found = next(filter(None, map(self._by_part.get, names)), None)
        return found[0].part.name if found and found[0].part else None

    def part_shortened_to(self, words: str, company: str) -> str | None:
        """By its initials or the most telling of its words, if they could be no other part's."""
        names, said = self._part_names, folded(words)
        fitting = [name for name in names if said in folded(name)]
        if said not in _NO_NAME and [folded(_TAIL.sub("", name)) for name in fitting] == [said]:
            return fitting[0]
        implied = key_of(f"{company} sales revenue")
        found = [
            name
            for name in names
            if (len(words) > 1 and "".join(word[0] for word in name.split()) == words)
            or (key_of(words) and key_of(name) - implied == key_of(words) and said not in _NO_NAME)
        ]
        return found[0] if len(found) == 1 else None

    def parts(self, axis: ScopeKind, period: Period | None) -> list[str]:
        """Those that add up to the period's revenue, or else to the latest."""
        tables = {table.by: table for table in reversed(segments_of(self.series))}
        table, segments = tables.get(axis), tables.get(ScopeKind.SEGMENT)
        is_by_region = segments and all(_PLACES.search(each.title) for each in segments.parts)
        table = segments if axis is ScopeKind.GEOGRAPHY and is_by_region else table
        added = [s for s in table.parts if s.id not in table.overlapping] if table else []
        period = period or max(
            (s.values[-1].period for s in added), key=attrgetter("end"), default=None
        )
        return [s.part.name for s in added if s.part and period and s.at(period)]

    def of_part(self, part: str, name: str) -> list[Series]:
        """`name` is a metric's key or a row's label. A part within another part comes second."""
        said = frozenset(map(folded, part.split(WITHIN)))
        wanted = [series for series in self.series if series.scope and _is(series, name)]
        scopes = ({folded(each.name) for each in series.scope} for series in wanted)
        within = [
            (s, scope - said) for s, scope in zip(wanted, scopes, strict=True) if said <= scope
        ]
        direct = [series for series, others in within if not others]
        # A product that two segments sell has no figure of its own in either's row.
        is_in_one = len({frozenset(others) for _, others in within}) == 1
        nested = [s for s, _ in within if is_in_one and s.part and folded(s.part.name) in said]
        return (
            [*direct, *self._under_its_later_name(part, name)] or nested or self._titled(part, name)
        )

    def _under_its_later_name(self, part: str, name: str) -> list[Series]:
        """ "Acme Clubs" may become "Acme Clubs U.S.". The old name then stops."""
        last = _last_day(self._by_part.get(folded(part), ()))
        for other in self._part_names - {part}:
            if folded(_TAIL.sub("", other)) == folded(part) and not _AND.search(other):
                later = [each for each in self._by_part[folded(other)] if len(each.scope) == 1]
                if last < _last_day(later):
                    return [series for series in later if _is(series, name)]
        return []

    def _titled(self, part: str, name: str) -> list[Series]:
        """A key indicator whose label has the part's name: "Acme Cloud contract backlog"."""
        metric = metrics.find(name)
        labels = [*metrics.phrases(metric), *metrics.phrases(metric, True)] if metric else [name]
        keys = [key_of(f"{part} {label}") for label in labels]
        exact = next(filter(None, map(self._by_label.get, keys)), [])
        near = (s for key in keys for s in self._indicators if _is_most_of(key, s))
        return exact or ([] if metric and (metric.recipes or metric.formula) else list(near))

    def has_only_revenue(self, part: str) -> bool:
        return all(each.measure.metric == "revenue" for each in self._by_part[folded(part)])

    def keeps_giving(self, part: str, name: str) -> bool:
        """Whether it is printed for as late a period as the part's revenue is."""
        own, revenue = (
            [series.values[-1].period.end for series in self.of_part(part, each)]
            for each in (name, "revenue")
        )
        return bool(own) and max(own) >= max(revenue or own)

    def of_company(self, name: str) -> list[Series]:
        if metrics.find(name):
            return [series for series in self.series if not series.scope and _is(series, name)]
        if rows := self._by_label.get(key_of(name)):
            return rows
        # A key indicator by most of its name, unless that leaves out whose it is.
        near = [series for series in self._indicators if _is_most_of(key_of(name), series)]
        own = [series for series in near if not series.scope and not self.parts_in(series.title)]
        proper = [series for series in near if name.istitle() and _is(series, name)]
        return next((each for each in (own, proper) if len(each) == 1), [])

    def kind_of(self, name: str) -> LineKind | None:
        """Of the company's rows with this name or, failing those, of any part's."""
        of_parts = (series for each in self._by_part.values() for series in each)
        rows = self.of_company(name) or [s for s in of_parts if key_of(name) and _is(s, name)]
        if not rows:
            return None
        return LineKind(
            unit=rows[0].unit,
            is_balance=rows[0].values[-1].period.is_instant,
            is_negative=any(_amount(row, value).value < 0 for row in rows for value in row.values),
        )

    def concept_of_row(self, label: str, besides: str) -> str | None:
        """That of the company's row with just this label, unless such a row is the metric."""
        rows = [s for s in self.series if not s.scope and folded(s.measure.label) == folded(label)]
        if any(series.measure.metric == besides for series in rows):
            return None
        return next(filter(None, (series.measure.concept for series in rows)), None)

    def parts_in(self, text: str) -> set[str]:
        return {name for name in self._part_names if name.casefold() in text.casefold()}

    @cached_property
    def _part_names(self) -> set[str]:
        return {series[0].part.name for series in self._by_part.values() if series[0].part}

    @cached_property
    def _indicators(self) -> list[Series]:
        return kpis_of(self.series, _MOST_INDICATORS)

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
        kpis = {series.id for series in self._indicators}
        found = defaultdict(list)
        for series in self.series:
            key = key_of(series.title)
            if _SAID_OF_ANOTHER.search(series.measure.concept or ""):
                continue
            if not series.scope and (len(key) > 1 or series.id in kpis):
                found[key].append(series)
            if not series.scope and (both := _WITH_INITIALS.fullmatch(series.title)):
                for name in both.groups():
                    found[key_of(name)].append(series)
        return found


def value_in(series: Iterable[Series], period: Period, name: str) -> Term | None:
    values = ((each, each.at(period)) for each in series)
    return only([_term(each, value) for each, value in values if value], name)


def _is_most_of(asked: NameKey, series: Series) -> bool:
    return len(asked) > 1 and asked <= (key := key_of(series.title)) and len(key - asked) <= 2


def _last_day(rows: Iterable[Series]) -> date:
    return max((series.values[-1].period.end for series in rows), default=date.max)


def _is(series: Series, name: str) -> bool:
    if metric := metrics.find(name):
        return series.measure.metric == name and (series.basis == GAAP) != bool(metric.adjusts)
    is_named = name == series.measure.concept or key_of(series.label) == key_of(name)
    return series.basis == GAAP and is_named


def _amount(series: Series, value: SeriesValue) -> Amount:
    """A cash flow statement shows an outlay as negative, where the question means its size."""
    amount = value.amount
    is_outlay = amount.unit is Unit.MONEY and _OUTLAY.match(series.label)
    is_shown_so = is_outlay and all(each.amount.value <= 0 for each in series.values)
    return replace(amount, value=abs(amount.value)) if is_shown_so else amount


def _term(series: Series, value: SeriesValue) -> Term:
    sources = [figure.source for figure in value.figures]
    places = spots_of(sources)
    row = (value.figure.measure or series.measure).label
    printed = f"“{row}” in the {sources[0].form} filed {sources[0].filed}."
    is_a_months_count = value.period.months == 1 and value.amount.unit is not Unit.MONEY
    is_current = (series.measure.concept or "").endswith("Current")
    return TermValue(
        label=series.title + " (current)" * (is_current and "current" not in series.title.lower()),
        amount=_amount(series, value),
        measure=measure_of(value.amount, is_instant=value.period.is_instant or is_a_months_count),
        source=TermSource(
            provenance=f"{value.working.rstrip('.')}. {printed}" if value.working else printed,
            accession=value.accession or "",
            places=places if len(places) == len(sources) else (),
        ),
    )
