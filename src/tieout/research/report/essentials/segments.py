"""Tables of the latest period's segments, products and regions, and of the company's own KPIs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tieout.core import metrics
from tieout.core.amounts.formatting import in_cell
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import ScopeKind
from tieout.core.periods.models import Period
from tieout.financials.display import Scale
from tieout.financials.figures.highlights import is_operating_measure
from tieout.financials.series.models import SegmentTable
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import capitalised, named
from tieout.research.report.models import FinancialTable, Part, ReportCell

_MOST_TABLES, _MOST_PARTS, _MOST_KPIS = 2, 8, 6

_NO_MEASURE = re.compile(r"^\W*\d|assum|expected|allowance")

_Row = tuple[str, tuple[ReportCell | None, ...]]


def tables(reader: FactReader, periods: Sequence[Period]) -> Iterator[Part]:
    """Each for the first of these periods that has it."""
    by_axis = (
        _of_axis(reader, axis, periods) for axis in dict.fromkeys(t.by for t in reader.segments)
    )
    yield from [part for part in by_axis if part][:_MOST_TABLES]
    for period in periods[:1]:
        if kpis := [fact for fact in reader.kpis(period) if _is_its_own(fact)][:_MOST_KPIS]:
            columns = (period.label, "Year ago")[: 1 + any(fact.year_ago for fact in kpis)]
            rows = tuple(_kpi(fact, len(columns)) for fact in kpis)
            table = FinancialTable("", columns, rows, "")
            yield Part((), f"The company's own measures, {named(period)}", table=table)


def _is_its_own(fact: SheetFact) -> bool:
    """A table's title that stands in for a row's name, or an actuary's assumption, is no KPI."""
    named_in_it = (mention.metric for mention in metrics.mentions(fact.measure))
    is_standard = not all(map(is_operating_measure, named_in_it))
    return fact.amount.value > 0 and not is_standard and not _NO_MEASURE.search(fact.measure)


def _of_axis(reader: FactReader, axis: ScopeKind, periods: Sequence[Period]) -> Part | None:
    splits = [table for table in reader.segments if table.by is axis]
    for period in periods:
        columns = [facts for table in splits if len(facts := _facts(reader, table, period)) > 1]
        revenue = reader.standard("revenue", period)
        if columns and (axis is ScopeKind.SEGMENT or _covers(columns[0].values(), revenue)):
            within = {
                p.part.name for t in splits for p in t.parts if p.part and p.id in t.overlapping
            }
            return Part((), f"By {axis}, {named(period)}", table=_table(columns, within))
    return None


def _covers(parts: Iterable[SheetFact], revenue: SheetFact | None) -> bool:
    return revenue is None or 2 * sum(f.amount.value for f in parts) >= revenue.amount.value


def _facts(reader: FactReader, table: SegmentTable, period: Period) -> dict[str, SheetFact]:
    found = (reader.of_series(part, period) for part in table.parts)
    return {fact.part.name: fact for fact in found if fact and fact.part and fact.amount.value}


def _table(measures: Sequence[dict[str, SheetFact]], within: set[str]) -> FinancialTable:
    facts = [fact for measure in measures for fact in measure.values()]
    scale = Scale.for_largest(max(abs(fact.amount.value) for fact in facts))
    names = list(dict.fromkeys(name for measure in measures for name in measure))
    # When there are too many, those go first that other rows include and that have no profit.
    spare = within.difference(*measures[1:]) if len(names) > _MOST_PARTS else set()
    shown = [name for name in names if name not in spare][:_MOST_PARTS] or names[:_MOST_PARTS]
    columns: list[str] = []
    for first in (next(iter(measure.values())) for measure in measures):
        columns += [
            capitalised(first.measure),
            "Growth" if first.metric == "revenue" else "Year ago",
        ]
    rows = tuple(
        (name, tuple(cell for measure in measures for cell in _cells(measure.get(name), scale)))
        for name in shown
    )
    notes = ["Some rows include others."] * bool(within.intersection(shown))
    notes += ["Only the largest are shown."] * (len(names) - len(spare) > _MOST_PARTS)
    caption = scale.caption(facts[0].amount.currency or "").partition(",")[0]
    return FinancialTable(caption, tuple(columns), rows, " ".join(notes))


def _cells(fact: SheetFact | None, scale: Scale) -> tuple[ReportCell | None, ReportCell | None]:
    if fact is None:
        return None, None
    now = _cell(fact, scale.format(fact.amount.value))
    if fact.metric != "revenue":
        before = fact.year_ago
        return now, _cell(before, scale.format(before.amount.value)) if before else None
    if fact.growth is None:
        return now, None
    rate, text = fact.rate(fact.growth), in_cell(Amount(fact.growth, Unit.PERCENT))
    return now, ReportCell(text, "", rate.working, rate.citations[0])


def _kpi(fact: SheetFact, columns: int) -> _Row:
    both = (fact, fact.year_ago)[:columns]
    return capitalised(fact.name), tuple(_cell(f, f.figure.text) if f else None for f in both)


def _cell(fact: SheetFact, text: str) -> ReportCell:
    return ReportCell(text, "", fact.figure.working, fact.figure.citations[0])
