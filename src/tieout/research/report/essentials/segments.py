"""Tables of the latest period's segments, products and regions, and of the company's own KPIs."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from tieout.core import metrics
from tieout.core.amounts.formatting import in_cell
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, ScopeKind
from tieout.core.periods.models import Period
from tieout.financials.display import Scale
from tieout.financials.figures.highlights import is_operating_measure
from tieout.financials.series.models import SegmentTable
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import capitalised, named
from tieout.research.report.financial_table import cell_of
from tieout.research.report.models import FinancialTable, Part, ReportCell

_MOST_TABLES, _MOST_PARTS, _MOST_KPIS = 2, 8, 6
_MOST_RATE = 5
"""Over 500%, it is a count that was misread."""
_NEARLY_ALL = Decimal("0.95")
_LEAST_COVER = {ScopeKind.PRODUCT: Decimal("0.9")}
"""Products that come to less are those of some segments only, and would be read as the whole's."""
_PROFITS = ("operating_income", "net_income", "pretax_income")
_TWO_AXES = {ScopeKind.SEGMENT, ScopeKind.GEOGRAPHY}

_NO_MEASURE = re.compile(
    r"(?i)^\W*\d|^total$|unrealized|impaired|assum|expected|allowance|(?:trend|discount) rate"
)


_NO_PART = re.compile(r"(?i)^(?:inter\S+ )?(?:reconcil|eliminat)")
_BY_PLACE = "Sales may be counted where they are shipped or billed, and not where they are used."

_Row = tuple[str, tuple[ReportCell | None, ...]]


def tables(reader: FactReader, periods: Sequence[Period]) -> Iterator[Part]:
    """Each for the first of these periods that has it."""
    by_axis = (
        _of_axis(reader, axis, periods) for axis in dict.fromkeys(t.by for t in reader.segments)
    )
    found = [part for part in by_axis if part]
    if not any(part.heading.startswith(f"By {ScopeKind.SEGMENT}") for part in found):
        found[:0] = filter(None, [_by_segment_and_region(reader, periods)])
    yield from found[:_MOST_TABLES]


def own_measures(reader: FactReader, period: Period) -> list[Part]:
    """A part's is left out if the whole company has it."""
    facts = [fact for fact in reader.kpis(period) if _is_its_own(fact)]
    of_all = {_head(fact) for fact in facts if not fact.part}
    facts = [fact for fact in facts if not (fact.part and _head(fact) in of_all)]
    # Rows of one name were told apart by columns that their names do not give.
    names = Counter(fact.name for fact in facts)
    facts = [fact for fact in facts if names[fact.name] == 1]
    if not (kpis := facts[:_MOST_KPIS]):
        return []
    columns = (period.label, "Year ago")[: 1 + any(fact.year_ago for fact in kpis)]
    table = FinancialTable("", columns, tuple(_kpi(fact, len(columns)) for fact in kpis), "")
    return [Part((), f"The company's own measures, {named(period)}", table=table)]


def _head(fact: SheetFact) -> tuple[str, ...]:
    return tuple(fact.measure.lower().split()[-2:])


def _is_its_own(fact: SheetFact) -> bool:
    """A cut of a statement's line, or an actuary's assumption, is no KPI."""
    named_in_it = (mention.metric for mention in metrics.mentions(fact.measure))
    is_standard = not all(map(is_operating_measure, named_in_it))
    is_plausible = fact.amount.value > 0 and not (
        fact.amount.is_rate and fact.amount.value > _MOST_RATE
    )
    return is_plausible and not is_standard and not _NO_MEASURE.search(fact.measure)


def _of_axis(reader: FactReader, axis: ScopeKind, periods: Sequence[Period]) -> Part | None:
    splits = [table for table in reader.segments if table.by is axis]
    for period in periods:
        revenue = reader.standard("revenue", period)
        given = (_facts(reader, table, period) for table in splits)
        columns = [f for f in given if len(f) > 1 and _covers(f.values(), revenue, axis)]
        within = {p.part.name for t in splits for p in t.parts if p.part and p.id in t.overlapping}
        apart = [f for facts in columns[:1] for name, f in facts.items() if name not in within]
        if columns and (axis is ScopeKind.SEGMENT or not _is_lopsided(apart)):
            return Part((), f"By {axis}, {named(period)}", table=_table(columns, within))
    return None


def _by_segment_and_region(reader: FactReader, periods: Sequence[Period]) -> Part | None:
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
            largest_first = dict(sorted(facts.items(), key=lambda row: -abs(row[1].amount.value)))
            table = _table([largest_first], set())
            return Part((), f"By segment and region, {named(period)}", table=table)
    return None


def _covers(parts: Collection[SheetFact], revenue: SheetFact | None, axis: ScopeKind) -> bool:
    """Parts of revenue that come to little of it are a sample, or were misread."""
    if revenue is None or any(fact.metric != "revenue" for fact in parts):
        return True
    least = _LEAST_COVER.get(axis, Decimal("0.5"))
    return sum(fact.amount.value for fact in parts) >= least * revenue.amount.value


def _is_lopsided(parts: Collection[SheetFact]) -> bool:
    """A split of revenue says nothing when one part is nearly the whole."""
    sizes = [fact.amount.value for fact in parts if fact.metric == "revenue"]
    return len(sizes) > 1 and max(sizes) >= _NEARLY_ALL * sum(sizes)


def _facts(reader: FactReader, table: SegmentTable, period: Period) -> dict[str, SheetFact]:
    found = (reader.of_series(part, period) for part in table.parts)
    by_name = {fact.part.name: fact for fact in found if fact and fact.part and fact.amount.value}
    return {name: fact for name, fact in by_name.items() if not _NO_PART.search(name)}


def _table(measures: Sequence[dict[str, SheetFact]], within: set[str]) -> FinancialTable:
    facts = [fact for measure in measures for fact in measure.values()]
    scale = Scale.of(fact.amount.value for fact in facts)
    if all(fact.amount.value % 10**scale.power == 0 for fact in facts):
        scale = replace(scale, places=0)
    first = sorted(measures[0], key=lambda name: -abs(measures[0][name].amount.value))
    names = list(dict.fromkeys([*first, *(name for measure in measures for name in measure)]))
    # When there are too many, those go first that other rows include and that have no profit.
    spare = within.difference(*measures[1:]) if len(names) > _MOST_PARTS else set()
    shown = [name for name in names if name not in spare][:_MOST_PARTS] or names[:_MOST_PARTS]
    columns: list[str] = []
    for fact in (next(iter(measure.values())) for measure in measures):
        columns += [capitalised(fact.measure), "Growth" if fact.metric == "revenue" else "Year ago"]
    rows = tuple(
        (name, tuple(cell for measure in measures for cell in _cells(measure.get(name), scale)))
        for name in shown
    )
    notes = ["Some rows include others."] * bool(within.intersection(shown))
    notes += ["Only the largest are shown."] * (len(names) - len(spare) > _MOST_PARTS)
    notes += [_BY_PLACE] * any(f.part and f.part.kind is ScopeKind.GEOGRAPHY for f in facts)
    caption = scale.caption(facts[0].amount.currency or "").partition(",")[0]
    return FinancialTable(caption, tuple(columns), rows, " ".join(notes))


def _cells(fact: SheetFact | None, scale: Scale) -> tuple[ReportCell | None, ReportCell | None]:
    if fact is None:
        return None, None
    now = cell_of(fact, scale.format(fact.amount.value))
    if fact.metric != "revenue":
        before = fact.year_ago
        return now, cell_of(before, scale.format(before.amount.value)) if before else None
    if fact.growth is None:
        return now, None
    rate, text = fact.rate(fact.growth), in_cell(Amount(fact.growth, Unit.PERCENT))
    return now, ReportCell(text, "", rate.working, rate.citations[0])


def _kpi(fact: SheetFact, columns: int) -> _Row:
    return capitalised(fact.name), (cell_of(fact), cell_of(fact.year_ago))[:columns]
