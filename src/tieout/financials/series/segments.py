"""Revenue and profit for each segment, product and region."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, LineItem, Origin, ScopeKind, ScopePart
from tieout.core.periods.models import Period, Span
from tieout.financials.figures.parts import is_leftover
from tieout.financials.series.building import filed
from tieout.financials.series.models import SegmentTable, Series, SeriesValue
from tieout.financials.series.partition import partition, without_subtotals

_AXES = (ScopeKind.SEGMENT, ScopeKind.PRODUCT, ScopeKind.GEOGRAPHY)
_PROFITS = ("operating_income", "pretax_income", "gross_profit", "net_income")
_OWN_PROFIT = re.compile(
    r"\b(?:profit|contribution|ebit(?:da)?|(?:segment|operating) (?:income|earnings))", re.I
)
_ROUNDING = 1000
"""Parts that miss the total by less than one in this many were only rounded."""

_Member = tuple[Series, SeriesValue]


def segments_of(series: Sequence[Series]) -> list[SegmentTable]:
    """For each axis, a table of revenue and, where the company gives it, one of profit."""
    money = [each for each in series if each.unit is Unit.MONEY]
    totals = {each.measure.metric: each for each in money if not each.scope and each.basis == GAAP}
    tables = []
    for axis in _AXES:
        measures: defaultdict[tuple[str, ...], list[Series]] = defaultdict(list)
        for each in _borne_out([each for each in money if _is_part(each, axis)]):
            measures[each.measure.identity].append(each)
        for parts in (_as_tagged(measures[("revenue",)]), _profits(measures, axis)):
            if len(parts) > 1:
                metric = parts[0].measure.metric
                tables.append(_table(axis, parts, totals.get(metric) if metric else None))
    return [table for table in tables if not _is_a_jumble(table)]


def _is_a_jumble(table: SegmentTable) -> bool:
    """Products that exceed the total, with no set that adds up to it, are several cuts mixed."""
    newest = table.parts[0].values[-1].period
    whole = table.total and table.total.at(newest)
    if table.by is not ScopeKind.PRODUCT or not whole or table.apart.get(newest.span):
        return False
    return sum(value.value for part in table.parts if (value := part.at(newest))) > whole.value


def _is_part(series: Series, axis: ScopeKind) -> bool:
    """Eliminations are left to the remainder, which has them in every period."""
    part = series.part
    if part is None or part.kind is not axis or "eliminat" in part.name.lower():
        return False
    return any(value.value and not value.period.is_instant for value in series.values)


def _borne_out(parts: list[Series]) -> list[Series]:
    """A filing that tags its parts tags them all. Its other rows only happen to add up."""
    tagged = [series for series in parts if series.part and series.part.member]
    tagging = {
        figure.source.accession
        for series in tagged
        for figure in series.figures
        if figure.source.origin is Origin.TAG
    }
    return [s for s in parts if (s.part and s.part.member) or tagging.isdisjoint(s.filings)]


def _as_tagged(parts: list[Series]) -> list[Series]:
    """A row that only repeats last year's figures does not carry on a part that has been recast."""
    tags = {s.id: [f for f in s.figures if f.source.origin is Origin.TAG] for s in parts}
    tagging = {figure.source.accession for own in tags.values() for figure in own}

    def ended(series: Series) -> Series:
        own = tags[series.id]
        untagged = (series.filings & tagging) - {figure.source.accession for figure in own}
        if not (own and series.figures[-1].source.accession in untagged):
            return series
        values = tuple(value for value in series.values if value.accession not in untagged)
        named = (
            part for part in own[-1].scope or () if series.part and part.kind is series.part.kind
        )
        return replace(series, values=values, part=next(named, series.part))

    return [series for series in map(ended, parts) if series.values]


def _within(series: Series, others: Iterable[Series]) -> Series | None:
    """The part that it is named after, as "Cloud Storage" is after "Cloud"."""
    name = series.part.name if series.part else ""
    named = (other for other in others if other.part and name.startswith(f"{other.part.name} "))
    return next((other for other in named if _holds(other, series)), None)


def _holds(outer: Series, inner: Series) -> bool:
    """ "Asia and Pacific" is named after "Asia" too, but is the larger."""
    pairs = [(v.value, whole.value) for v in inner.values if (whole := outer.at(v.period))]
    is_larger = inner.measure.metric == "revenue" and any(part > whole for part, whole in pairs)
    return bool(outer.filings & inner.filings) and not is_larger


def _profits(measures: dict[tuple[str, ...], list[Series]], axis: ScopeKind) -> list[Series]:
    """By the standard measure that was given last, or else by the company's own for segments."""
    given = [parts for key in _PROFITS if len(parts := measures.get((key,), [])) > 1]
    if axis is ScopeKind.GEOGRAPHY:
        # Pretax income by country is a tax disclosure, and not a region's result.
        given = [parts for parts in given if parts[0].measure.metric != "pretax_income"]
    if axis is ScopeKind.SEGMENT:
        own = [p for p in measures.values() if len(p) > 1 and _OWN_PROFIT.search(p[0].label)]
        given += sorted(own, key=len, reverse=True)
    return max(
        given, key=lambda parts: max(p.values[-1].period.end.year for p in parts), default=[]
    )


def _table(axis: ScopeKind, parts: list[Series], total: Series | None) -> SegmentTable:
    by_period: defaultdict[Period, list[_Member]] = defaultdict(list)
    outer = [part for part in parts if not _within(part, parts)]
    for part in outer:
        for value in part.values:
            if value.value:
                by_period[value.period].append((part, value))
    is_added = {part.id: False for part in parts if _within(part, parts)}
    remainders: list[SeriesValue] = []
    apart: dict[Span, frozenset[str]] = {}
    left_out: set[tuple[str, Period]] = set()
    for period in sorted(by_period, key=lambda period: (period.end, period.months)):
        whole = total and total.at(period)
        if not whole:
            continue
        added = _added(by_period[period], whole, axis)
        apart[period.span] = frozenset(p.id for p, _ in added or _some_of(by_period[period], whole))
        if added:
            ids = {part.id for part, _ in added}
            _, newest = max(filed(value.figure) for _, value in added)
            # A part from before a reorganisation is not a subtotal of today's.
            beside = (part for part, _ in by_period[period] if newest in part.filings)
            is_added |= {part.id: False for part in beside} | dict.fromkeys(ids, True)
            left_out |= {(part.id, period) for part, _ in by_period[period] if part.id not in ids}
            remainders += _remainder(added, whole)
    overlapping = frozenset(part for part, added in is_added.items() if not added)
    shown = [part if part.id in overlapping else _less(part, left_out) for part in parts]
    parts = [part for part in shown if part.values]
    left = ScopePart(f"Eliminations and other, by {axis}", ScopeKind.OTHER)
    measure = LineItem(parts[0].measure.metric, parts[0].label)
    return SegmentTable(
        by=axis,
        parts=tuple(sorted(parts, key=lambda part: _place(part, parts), reverse=True)),
        overlapping=overlapping,
        remainder=Series(measure, (left,), GAAP, tuple(remainders)) if remainders else None,
        total=total,
        apart=apart,
    )


def _less(part: Series, left_out: set[tuple[str, Period]]) -> Series:
    """Without the periods that a later filing cut another way, where it would count twice."""
    kept = (value for value in part.values if (part.id, value.period) not in left_out)
    return replace(part, values=tuple(kept))


def _added(members: list[_Member], whole: SeriesValue, axis: ScopeKind) -> list[_Member]:
    """The parts that account for the total, from the newest filing where that has them all."""
    members = sorted(members, key=lambda member: member[1].figure.source.block_id or 0)
    newest = max(filed(value.figure) for _, value in members)
    latest = [member for member in members if filed(member[1].figure) == newest]
    if exact := partition(latest, whole.value) or partition(members, whole.value):
        return exact
    # Only segments are reconciled. Products that fall short of revenue are just some of them.
    if axis is not ScopeKind.SEGMENT:
        return []
    together = [member for member in members if latest[0][1].accession in member[0].filings]
    return without_subtotals(together) if len(together) > 1 else []


def _some_of(members: list[_Member], whole: SeriesValue) -> list[_Member]:
    """Parts that come to most of the total, as the products of the main segment do."""
    leaves = without_subtotals(members)
    return leaves if whole.value / 2 < sum(v.value for _, v in leaves) <= whole.value else []


def _remainder(added: list[_Member], whole: SeriesValue) -> Iterator[SeriesValue]:
    left = whole.value - sum(value.value for _, value in added)
    if abs(left) * _ROUNDING > abs(whole.value):
        terms = (f"{part.part.name} ({in_full(v.amount)})" for part, v in added if part.part)
        yield SeriesValue(
            period=whole.period,
            amount=replace(whole.amount, value=left),
            figures=(whole.figure, *(value.figure for _, value in added)),
            working=f"The total ({in_full(whole.amount)}) less {', '.join(terms)}",
        )


def _place(series: Series, parts: list[Series]) -> tuple[object, ...]:
    """Straight under the part that it is within."""
    outer = _within(series, sorted(parts, key=_standing, reverse=True))
    return _standing(outer or series), outer is None, _standing(series)


def _standing(series: Series) -> tuple[object, ...]:
    last = series.values[-1]
    is_named = series.part is not None and not is_leftover(series.part.name)
    return last.period.end, is_named, last.value / (last.period.months or 1)
