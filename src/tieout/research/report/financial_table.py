"""The report's table of financials. Code fills every cell, whoever wrote the prose."""

from datetime import date

from tieout.db import Connection
from tieout.filings import parses
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.research.models import Citation
from tieout.research.report.models import Figure, FinancialTable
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
_YEARS = 5


def financial_table(
    conn: Connection, statements: Statements, read_until: date | None
) -> FinancialTable | None:
    """The latest years, and any quarter since. `read_until` ends the prose's latest period."""
    periods = statements.years[-_YEARS:]
    periods += [q for q in statements.quarters[-1:] if not periods or q.end > periods[-1].end]
    lines = [line for line in statements.lines(periods) if line[0].key in _METRICS]
    if not lines:
        return None
    lines.sort(key=lambda line: _METRICS.index(line[0].key))
    values = [value for _, cells in lines for value in cells if value]
    scale = display.Scale.fitting(values)
    rows = parses.blocks(conn, {place for value in values if (place := _place(value))})

    def figure(value: Value) -> Figure:
        place = _place(value)
        return Figure(
            scale.format(value.amount, value.metric.measure),
            display.marks(value),
            display.provenance(value, statements.currency),
            Citation(value.accession, *place, rows[place].text) if place else None,
        )

    used = {mark for value in values for mark in display.marks(value)}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    if later := [period.label for period in periods if read_until and period.end > read_until]:
        legend.append(f"The rest of this report does not cover {listed(later)}.")
    source = "XBRL and earnings release" if any(v.is_from_release for v in values) else "XBRL"
    return FinancialTable(
        scale.caption(statements.currency),
        tuple(period.label for period in periods),
        tuple((m.label, tuple(figure(v) if v else None for v in cells)) for m, cells in lines),
        " ".join([f"From the company's {source}, as last reported.", *legend]),
    )


def _place(value: Value) -> tuple[int, int] | None:
    row = value.row
    if row is None or row.parse_id is None or row.block_id is None:
        return None
    return row.parse_id, row.block_id
