"""The report's table of financials. Code fills every cell, whoever wrote the prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import capitalised
from tieout.research.report.essentials.cash import balances
from tieout.research.report.models import FinancialTable, ReportCell

_METRICS = (
    "revenue",
    "revenue_growth",
    "gross_margin",
    "operating_income",
    "operating_margin",
    "continuing_income",
    "net_income",
    "eps_diluted",
    "operating_cash_flow",
    "capex",
    "free_cash_flow",
    "buybacks",
    "dividends",
    "cash",
    "short_term_investments",
    "long_term_investments",
    "total_assets",
    "total_debt",
    "short_term_debt",
    "long_term_debt",
    "equity",
)
_QUARTERLY = ("revenue", "revenue_growth", "gross_margin", "operating_margin", "eps_diluted")
_YEARS, _QUARTERS, _FEWEST_QUARTERS = 5, 5, 3


def financial_table(
    reader: FactReader, read_until: date | None, rows: FilingRows | None = None
) -> FinancialTable | None:
    """The latest years, and any quarter since. `read_until` ends the prose's latest period."""
    periods = _columns(reader.statements, read_until or date.max)
    is_mixed = any(cash_flow.has_discontinued(reader, period) for period in periods)
    left_out = set(_misleading(reader, periods, is_mixed=is_mixed))
    metrics = [key for key in _METRICS if key not in left_out]
    debt = _total_debt(reader, periods, rows) if "total_debt" in left_out else []
    return _table(reader, periods, metrics, debt, is_mixed=is_mixed) or _as_printed(reader)


def _total_debt(
    reader: FactReader, periods: Sequence[Period], rows: FilingRows | None
) -> list[SheetFact | None]:
    """As the prose has it, from the balance sheet's lines, where the tags give only a part."""
    if reader.latest is None or cash_flow.is_of_lending(reader, reader.latest):
        return []
    owed = (balances.position(reader, period, rows).debt for period in periods)
    return [fact if fact and fact.measure == "total debt" else None for fact in owed]


def _columns(statements: Statements, until: date) -> list[Period]:
    years, quarters = (
        [period for period in each if period.end <= until]
        for each in (statements.years, statements.quarters)
    )
    if any(statements.get("revenue", period) for period in (*years, *quarters)):
        years = [year for year in years if statements.get("revenue", year)]
    since = [quarter for quarter in quarters[-1:] if not years or quarter.end > years[-1].end]
    # With no run of years to set it against, a quarter has the same one a year earlier.
    before = filter(None, map(statements.year_before, since)) if len(years) < 2 else ()
    return [*years[-_YEARS:], *before, *since]


def _misleading(reader: FactReader, periods: Sequence[Period], *, is_mixed: bool) -> Iterator[str]:
    """The rows that would be misread, or that another row has."""
    get, latest = reader.statements.get, reader.latest
    # Free cash flow would set all operations' cash against continuing operations' spending.
    if is_mixed or (latest and cash_flow.is_of_lending(reader, latest)):
        yield "free_cash_flow"
    bought = latest and reader.to_date("buybacks", latest)
    if bought and cash_flow.is_withholding(bought):
        yield "buybacks"
    held = filter(None, (get("long_term_investments", period) for period in periods))
    if not any("Marketable" in value.source.concept for value in held):
        yield "long_term_investments"
    if not any(_has_sold_a_business(reader, period) for period in periods):
        yield "continuing_income"
    if all(get("total_debt", period) for period in periods[-2:] if get("long_term_debt", period)):
        yield from ("short_term_debt", "long_term_debt")
    else:
        yield "total_debt"


def _has_sold_a_business(reader: FactReader, period: Period) -> bool:
    """Noncontrolling interests also part the two, but only by making net income the smaller."""
    kept, net = (reader.statements.get(key, period) for key in ("continuing_income", "net_income"))
    return bool(kept and net and net.amount - kept.amount > abs(net.amount) / 10)


def quarterly_table(reader: FactReader) -> FinancialTable | None:
    """The latest quarter, back to the same one a year earlier."""
    until = reader.latest.end if reader.latest else date.min
    statements = reader.statements
    reported = (q for q in statements.quarters if q.end <= until and statements.get("revenue", q))
    quarters = list(reported)[-_QUARTERS:]
    recent = [q for q in quarters if (quarters[-1].end - q.end).days < _QUARTERS * 90]
    return _table(reader, recent, _QUARTERLY) if len(recent) >= _FEWEST_QUARTERS else None


def _as_printed(reader: FactReader) -> FinancialTable | None:
    """For a company that tags nothing: the latest period and the one before, from its own rows."""
    period = reader.latest
    facts = [fact for key in _METRICS if period and (fact := reader.standard(key, period))]
    facts = [fact for fact in facts if fact.amount.value]
    if not (period and facts):
        return None
    rows = tuple((capitalised(f.measure), (cell_of(f.year_ago), cell_of(f))) for f in facts)
    return FinancialTable("", ("Year ago", period.label), rows, "From the company's own tables.")


def cell_of(fact: SheetFact | None, text: str = "") -> ReportCell | None:
    if fact is None:
        return None
    return ReportCell(text or fact.figure.text, "", fact.figure.working, fact.figure.citations[0])


def _table(
    reader: FactReader,
    periods: Sequence[Period],
    metrics: Sequence[str],
    total_debt: Sequence[SheetFact | None] = (),
    *,
    is_mixed: bool = False,
) -> FinancialTable | None:
    statements = reader.statements
    lines = [line for line in statements.lines(periods) if line[0].key in metrics]
    lines = [line for line in lines if any(value and value.amount for value in line[1])]
    if not lines:
        return None
    lines.sort(key=lambda line: metrics.index(line[0].key))
    values = [value for _, cells in lines for value in cells if value]
    scale = display.Scale.fitting(values)

    def figure(value: Value) -> ReportCell:
        return ReportCell(
            scale.format(value.amount, value.metric.measure),
            display.marks(value),
            display.provenance(value, statements.currency),
            next(iter(reader.cited([value.row] if value.row else [])), None),
        )

    def scaled(fact: SheetFact | None) -> ReportCell | None:
        cell = cell_of(fact, scale.format(fact.amount.value)) if fact else None
        is_derived = fact and fact.figure.is_derived
        return replace(cell, marks="d", citation=None) if cell and is_derived else cell

    rows: list[tuple[str, tuple[ReportCell | None, ...]]] = []
    software = [cash_flow.software(reader, period) for period in periods]
    for metric, cells in lines:
        shown = tuple(figure(value) if value else None for value in cells)
        if is_mixed and metric.key == "operating_cash_flow":
            kept = (cash_flow.continuing(reader, period) for period in periods)
            rows.append((f"{metric.label}, continuing operations", tuple(map(scaled, kept))))
            rows.append((f"{metric.label}, with discontinued", shown))
        elif any(software) and metric.key == "free_cash_flow":
            rows.append((f"{metric.label} before software", shown))
        else:
            rows.append((metric.label, shown))
        if metric.key == "capex" and any(software):
            rows.append(("Capitalized software", tuple(map(scaled, software))))
        if metric.key == "long_term_debt" and any(total_debt):
            rows.append(("Total debt", tuple(map(scaled, total_debt))))

    used = {mark for _, cells in rows for cell in cells if cell for mark in cell.marks}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    is_free_shown = any(metric.key == "free_cash_flow" for metric, _ in lines)
    if is_free_shown and any(cash_flow.is_defined_otherwise(reader, p) for p in periods):
        legend.append("The company defines its own free cash flow differently.")
    if reader.latest and "equity" in metrics and reader.with_minorities(reader.latest):
        legend.append("Net income and equity leave out large noncontrolling interests.")
    origins = {"earnings release" if value.is_from_release else "XBRL" for value in values}
    source = " and ".join(sorted(origins))
    return FinancialTable(
        scale.caption(statements.currency),
        tuple(period.label for period in periods),
        tuple(rows),
        " ".join([f"From the company's {source}, as last reported.", *legend]),
    )
