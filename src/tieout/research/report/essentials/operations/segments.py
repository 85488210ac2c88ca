"""Tables of the latest period's revenue and profit by segment, product and region."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from tieout.core import metrics
from tieout.core.amounts.formatting import in_cell
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, ScopeKind
from tieout.core.periods.models import Period
from tieout.financials.display import Scale
from tieout.financials.figures.parts import is_leftover
from tieout.financials.series.models import SegmentTable
from tieout.financials.series.partition import partition
from tieout.research.facts.models import SheetFact, added, ratio
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import TiedFigure, capitalised, named, without_notes
from tieout.research.report.financial_table import cell_of
from tieout.research.report.models import FinancialTable, Part, ReportCell

_HEADINGS = {
    ScopeKind.SEGMENT: "By segment",
    ScopeKind.PRODUCT: "By product or market",
    ScopeKind.GEOGRAPHY: "By geography",
}
_NOUNS = {ScopeKind.SEGMENT: "segment", ScopeKind.PRODUCT: "product", ScopeKind.GEOGRAPHY: "region"}
_MOST_PARTS, _MOST_WITHIN = 10, 10
_NEARLY_ALL, _ROUNDING = Decimal("0.95"), Decimal("0.005")
_MOST_COVER = Decimal("1.1")
_LEAST_COVER = {ScopeKind.PRODUCT: Decimal("0.9")}
"""Products that come to less are those of some segments only, and would be read as the whole's."""
_PROFITS = ("operating_income", "net_income", "pretax_income")
_TWO_AXES = {ScopeKind.SEGMENT, ScopeKind.GEOGRAPHY}
_NO_PART = re.compile(r"(?i)^(?:inter\S+ )?(?:reconcil|eliminat)")
_NO_BUSINESS = re.compile(r"(?i)corporate|unallocated|not shown")
_OF_NO_PART = re.compile(r"(?i)corporate|unallocated|eliminat|reconcil|inter-?segment")
_OF_THE_MEASURE = re.compile(
    r"(?i)^(?:total |net )?(?:sales|revenues?)(?! of)\W+(?:in the )?(?=\w)"
)
_BY_PLACE = "Regions are as the company assigns its sales, which may not be where they are used."

_BEFORE_SHARED = "Each part's profit is by the company's own measure, before unallocated costs."

_ByName = dict[str, SheetFact]
_Cells = tuple[ReportCell | None, ...]
_Line = tuple[str, SheetFact | None, SheetFact | None]
"""A label, with its revenue and its profit."""


@dataclass(frozen=True)
class _Split:
    """One way of dividing the company."""

    revenue: _ByName
    profit: _ByName
    within: Mapping[str, str]
    """For a part of a part, the name of that."""

    @property
    def outer(self) -> list[str]:
        """The parts that can be added together, the largest first."""
        sizes = {name: abs(f.amount.value) for name, f in (self.revenue or self.profit).items()}
        names = sorted(sizes, key=lambda name: -sizes[name])
        names += (name for name in self.profit if name not in sizes)
        return [name for name in names if name not in self.within]

    @property
    def sales(self) -> list[Decimal]:
        return [self.revenue[name].amount.value for name in self.outer if name in self.revenue]


def tables(
    reader: FactReader, periods: Sequence[Period], rows: FilingRows | None = None
) -> Iterator[Part]:
    """Each for the first of these periods that has it, unless it is another one over again."""
    shown: list[list[Decimal]] = []
    for axis, heading in _HEADINGS.items():
        splits = ((_split(reader, axis, period), period) for period in periods)
        split, period = next(((s, p) for s, p in splits if s), (None, None))
        if split and period and split.sales not in shown:
            shown.append(split.sales)
            yield Part((), f"{heading}, {named(period)}", table=_table(split, reader, rows))
        elif axis is ScopeKind.SEGMENT:
            yield from _by_segment_and_region(reader, periods)


def _split(reader: FactReader, axis: ScopeKind, period: Period) -> _Split | None:
    revenue: _ByName = {}
    profit: _ByName = {}
    within: dict[str, str] = {}
    for table in (each for each in reader.segments if each.by is axis):
        facts = _facts(reader, table, period)
        if table.is_revenue:
            apart = {name for name, _ in table.parts_in(period)} or set(facts)
            revenue, within = _one_cut(facts, apart)
        elif len(facts) > 1:
            profit = facts
    split = _Split(revenue, profit, within)
    whole, sales = reader.standard("revenue", period), split.sales
    # Parts of revenue that come to little of it are a sample, or were misread.
    cover = sum(sales) / whole.amount.value if whole and whole.amount.value else 1
    is_a_jumble = cover > _MOST_COVER and axis is not ScopeKind.SEGMENT
    if len(sales) < 2 or is_a_jumble or cover < _LEAST_COVER.get(axis, Decimal("0.5")):
        return _Split({}, profit, {}) if profit and axis is ScopeKind.SEGMENT else None
    is_lopsided = max(sales) >= _NEARLY_ALL * sum(sales) and not within
    return None if is_lopsided and axis is not ScopeKind.SEGMENT else split


def _one_cut(facts: _ByName, apart: set[str]) -> tuple[_ByName, dict[str, str]]:
    """The parts that are `apart`, with their subtotals and their own parts, and what holds each."""
    within = {n: outer for n, outer in _nesting(facts).items() if not outer.startswith("Total")}
    kept = apart | {outer for name, outer in within.items() if name in apart}
    kept |= {name for name, outer in within.items() if outer in kept}
    return (
        {name: fact for name, fact in facts.items() if name in kept},
        {name: outer for name, outer in within.items() if name in kept},
    )


def _nesting(facts: _ByName) -> dict[str, str]:
    """Parts lie within one that they are named after, or that they add up to."""
    within: dict[str, str] = {}
    for outer, whole in sorted(facts.items(), key=lambda part: part[1].amount.value):
        smaller = [
            (name, fact.amount)
            for name, fact in facts.items()
            if name not in within and 0 < fact.amount.value < whole.amount.value
        ]
        # Each way of dividing the company has an "Other" of its own.
        namesakes = [n for n, _ in smaller if n.startswith(f"{outer} ") and not is_leftover(outer)]
        terms = [name for name, _ in partition(smaller, whole.amount.value)]
        if not _added_up_before([facts[name] for name in terms], whole):
            terms = []
        within |= dict.fromkeys(terms or namesakes, outer)
    return within


def _added_up_before(terms: Collection[SheetFact], whole: SheetFact) -> bool:
    """Some parts add up to another by chance, but not in two years running."""
    if whole.year_ago is None:
        return True
    earlier = sum(fact.year_ago.amount.value for fact in terms if fact.year_ago)
    return abs(earlier - whole.year_ago.amount.value) <= _ROUNDING * whole.year_ago.amount.value


def _by_segment_and_region(reader: FactReader, periods: Sequence[Period]) -> Iterator[Part]:
    """Profit, where a company tags each segment only by region. Revenue has sales among them."""
    for period, metric in product(periods, _PROFITS):
        facts = {
            f"{names[ScopeKind.SEGMENT]}, {names[ScopeKind.GEOGRAPHY]}": fact
            for series in reader.series
            if series.measure.metric == metric and series.basis == GAAP and len(series.scope) == 2
            if (names := {part.kind: part.name for part in series.scope}).keys() == _TWO_AXES
            if (fact := reader.of_series(series, period))
        }
        if len(facts) > 1:
            table = _table(_Split({}, facts, {}), reader, None)
            yield Part((), f"By segment and region, {named(period)}", table=table)
            return


def _facts(reader: FactReader, table: SegmentTable, period: Period) -> _ByName:
    found = (reader.of_series(part, period) for part in table.parts)
    by_name = {fact.part.name: fact for fact in found if fact and fact.part and fact.amount.value}
    return {name: fact for name, fact in by_name.items() if not _NO_PART.search(name)}


def _table(split: _Split, reader: FactReader, rows: FilingRows | None) -> FinancialTable:
    facts = [*split.revenue.values(), *split.profit.values()]
    scale = Scale.of(fact.amount.value for fact in facts)
    if all(fact.amount.value % 10**scale.power == 0 for fact in facts):
        scale = replace(scale, places=0)
    columns: tuple[str, ...] = ("Revenue", "Growth") if split.revenue else ()
    if split.profit:
        measure = next(iter(split.profit.values())).measure
        columns += (capitalised(measure), f"{capitalised(measure)} a year ago")
        columns += ("Margin", "Margin a year ago") if split.revenue else ()

    def cells(label: str, sales: SheetFact | None, profit: SheetFact | None) -> _Cells:
        found: _Cells = (_sum(sales, scale), _growth(sales)) if split.revenue else ()
        if split.profit:
            found += (_sum(profit, scale), _sum(profit and profit.year_ago, scale))
        if split.profit and split.revenue:
            sales = None if _NO_BUSINESS.match(label) else sales
            before = (fact and fact.year_ago for fact in (profit, sales))
            found += (_margin(profit, sales), _margin(*before))
        return found

    lines = list(_lines(split, reader, rows))
    lines += _reconciling(split, reader)
    by_place = any(fact.part and fact.part.kind is ScopeKind.GEOGRAPHY for fact in facts)
    return FinancialTable(
        scale.caption(facts[0].amount.currency or "").partition(",")[0],
        columns,
        tuple((line[0], cells(*line)) for line in lines),
        _BY_PLACE if by_place else _BEFORE_SHARED * _leaves_costs_out(split, reader),
    )


def _leaves_costs_out(split: _Split, reader: FactReader) -> bool:
    """Whether the parts' profits, other than gross, come to far more than the company's."""
    profits = [split.profit[name] for name in split.outer if name in split.profit]
    if not profits or profits[0].measure == "gross profit":
        return False
    whole = reader.standard("operating_income", profits[0].period)
    parts = sum((fact.amount.value for fact in profits), Decimal(0))
    return whole is not None and parts - whole.amount.value > abs(parts) / 5


def _cuts(sales: SheetFact | None, reader: FactReader) -> list[_Line]:
    """The products that a segment's revenue is tagged as being made of."""
    if not (sales and sales.part and sales.part.kind is ScopeKind.SEGMENT):
        return []
    products = [
        (other.name, fact)
        for series in reader.series
        if series.measure.metric == "revenue" and series.basis == GAAP and len(series.scope) == 2
        for own, other in (series.scope, series.scope[::-1])
        if own == sales.part and other.kind in (ScopeKind.PRODUCT, ScopeKind.SEGMENT)
        if (fact := reader.of_series(series, sales.period)) and fact.amount.value > 0
    ]
    by_name = dict(products)
    adding_up = partition([(name, f.amount) for name, f in by_name.items()], sales.amount.value)
    largest_first = sorted(adding_up, key=lambda part: -part[1].value)
    return [(f"of which {name}", by_name[name], None) for name, _ in largest_first]


def _lines(split: _Split, reader: FactReader, rows: FilingRows | None) -> Iterator[_Line]:
    def line(name: str, lead: str = "") -> _Line:
        label = capitalised(_OF_THE_MEASURE.sub("", rows.as_a_name(name) if rows else name))
        return lead + label, split.revenue.get(name), split.profit.get(name)

    shown = split.outer[:_MOST_PARTS]
    by_size = sorted(split.within, key=lambda name: -split.revenue[name].amount.value)
    nested = {o: [line(n, "of which ") for n in by_size if split.within[n] == o] for o in shown}
    tagged = {outer: nested[outer] or _cuts(split.revenue.get(outer), reader) for outer in shown}
    # The parts of all are shown, or of none.
    fitting = (each for each in (tagged, nested) if sum(map(len, each.values())) <= _MOST_WITHIN)
    inner = next(fitting, {})
    for outer in shown:
        yield line(outer)
        yield from inner.get(outer, ())


def _reconciling(split: _Split, reader: FactReader) -> Iterator[_Line]:
    """What the parts leave of the company's totals, and then those."""
    rest: list[SheetFact | None] = []
    totals: list[SheetFact | None] = []
    for measure in (split.revenue, split.profit):
        shown = [measure[name] for name in split.outer[:_MOST_PARTS] if name in measure]
        metric = shown[0].metric if shown else None
        is_standard = metric and shown[0].measure == metrics.in_a_sentence(metrics.get(metric))
        total = reader.standard(metric, shown[0].period) if metric and is_standard else None
        totals.append(total)
        rest.append(total and _left(total, shown))
    if any(rest):
        label, sales, profit = _remainder(split, reader, *rest)
        yield label, sales, profit
        # Under a profit that is withheld, the total would have the reader subtract for it.
        yield "Company", totals[0], None if rest[1] and not profit else totals[1]


def _remainder(
    split: _Split, reader: FactReader, sales: SheetFact | None, profit: SheetFact | None
) -> _Line:
    """Revenue left over may be a whole business, whose profit is mixed with shared costs."""
    if len(split.outer) > _MOST_PARTS:
        return "Not shown above", sales, profit
    first = next(iter((split.revenue or split.profit).values()))
    kind = first.part and first.part.kind
    unsplit = f"not split by {_NOUNS.get(kind or ScopeKind.SEGMENT, 'segment')}"
    if sales and sales.amount.value > 0:
        return _business_of(sales, reader, unsplit), sales, None
    left = sales or profit
    assert left
    reported = (each for each in reader.series if each.part and each.at(left.period))
    is_said = any(each.part and _OF_NO_PART.search(each.part.name) for each in reported)
    return "Unallocated and eliminations" if is_said else capitalised(unsplit), sales, profit


def _business_of(sales: SheetFact, reader: FactReader, unsplit: str) -> str:
    """By name, where the company reports a part with just that revenue."""
    names = (
        without_notes(fact.part.name)
        for series in reader.series
        if series.measure.metric == "revenue" and len(series.scope) == 1
        if (fact := reader.of_series(series, sales.period)) and fact.part
        if fact.amount.value == sales.amount.value and not _OF_NO_PART.search(fact.part.name)
    )
    name = min(names, key=len, default=None)
    return f"{name} ({unsplit})" if name else capitalised(unsplit)


def _left(total: SheetFact, parts: Sequence[SheetFact]) -> SheetFact | None:
    left = added("", [total], less=parts)
    if left is None or abs(left.amount.value) <= _ROUNDING * abs(total.amount.value):
        return None
    earlier = [part.year_ago for part in parts if part.year_ago]
    is_compared = total.metric != "revenue" and len(earlier) == len(parts)
    before = added("", [total.year_ago], less=earlier) if total.year_ago and is_compared else None
    return replace(left, year_ago=before)


def _sum(fact: SheetFact | None, scale: Scale) -> ReportCell | None:
    return cell_of(fact, scale.format(fact.amount.value)) if fact else None


def _growth(fact: SheetFact | None) -> ReportCell | None:
    if fact is None or fact.growth is None:
        return None
    return _in_per_cent(fact.growth, fact.rate(fact.growth))


def _margin(profit: SheetFact | None, sales: SheetFact | None) -> ReportCell | None:
    if not (profit and sales) or abs(profit.amount.value) > sales.amount.value:
        return None
    return _in_per_cent(profit.amount.value / sales.amount.value, ratio(profit, sales))


def _in_per_cent(rate: Decimal, figure: TiedFigure) -> ReportCell:
    return ReportCell(in_cell(Amount(rate, Unit.PERCENT)), "", figure.working, figure.citations[0])
