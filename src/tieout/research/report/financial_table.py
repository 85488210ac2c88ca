"""The report's table of financials. Code fills every cell, whoever wrote the prose."""

from collections.abc import Sequence
from datetime import date

from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import Value
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import capitalised
from tieout.research.report.models import FinancialTable, ReportCell
from tieout.text.lists import listed

_METRICS = (
    "revenue",
    "revenue_growth",
    "gross_margin",
    "operating_income",
    "operating_margin",
    "net_income",
    "eps_diluted",
    "operating_cash_flow",
    "capex",
    "free_cash_flow",
    "buybacks",
    "dividends",
    "cash",
    "total_assets",
    "long_term_debt",
    "equity",
)
_QUARTERLY = ("revenue", "revenue_growth", "gross_margin", "operating_margin", "eps_diluted")
_YEARS, _QUARTERS, _FEWEST_QUARTERS = 5, 5, 3


def financial_table(reader: FactReader, read_until: date | None) -> FinancialTable | None:
    """The latest years, and any quarter since. `read_until` ends the prose's latest period."""
    statements = reader.statements
    periods = statements.years[-_YEARS:]
    since = [q for q in statements.quarters[-1:] if not periods or q.end > periods[-1].end]
    # With no year to set it against, a quarter has the same one a year earlier.
    periods = periods or list(filter(None, map(statements.year_before, since)))
    periods += since
    is_mixed = any(cash_flow.has_discontinued(reader, period) for period in periods)
    # Free cash flow would set all operations' cash against continuing operations' spending.
    metrics = [key for key in _METRICS if not (is_mixed and key == "free_cash_flow")]
    return _table(reader, periods, metrics, read_until, is_mixed=is_mixed) or _as_printed(reader)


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
    read_until: date | None = None,
    *,
    is_mixed: bool = False,
) -> FinancialTable | None:
    statements = reader.statements
    lines = [line for line in statements.lines(periods) if line[0].key in metrics]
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

    rows: list[tuple[str, tuple[ReportCell | None, ...]]] = []
    for metric, cells in lines:
        shown = tuple(figure(value) if value else None for value in cells)
        if is_mixed and metric.key == "operating_cash_flow":
            kept = (cash_flow.continuing(reader, period) for period in periods)
            scaled = (
                cell_of(fact, scale.format(fact.amount.value, metric.measure)) if fact else None
                for fact in kept
            )
            rows.append((f"{metric.label}, continuing operations", tuple(scaled)))
            rows.append((f"{metric.label}, with discontinued", shown))
        else:
            rows.append((metric.label, shown))

    used = {mark for value in values for mark in display.marks(value)}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    is_free_shown = any(metric.key == "free_cash_flow" for metric, _ in lines)
    if is_free_shown and any(cash_flow.is_defined_otherwise(reader, p) for p in periods):
        legend.append("The company defines its own free cash flow differently.")
    if later := [period.label for period in periods if read_until and period.end > read_until]:
        legend.append(f"The rest of this report does not cover {listed(later)}.")
    source = "XBRL and earnings release" if any(v.is_from_release for v in values) else "XBRL"
    return FinancialTable(
        scale.caption(statements.currency),
        tuple(period.label for period in periods),
        tuple(rows),
        " ".join([f"From the company's {source}, as last reported.", *legend]),
    )
