"""An answer's run of periods, as charts."""

from collections import defaultdict

from tieout.answers.models import AnswerRow, AnswerTable
from tieout.core.amounts.models import Unit
from tieout.render.charts import Chart, chart

_FEWEST_PERIODS = 3
_MOST_ROWS = 4


def charts_of(table: AnswerTable) -> list[Chart]:
    """One for each unit and currency, since an axis has only one."""
    if len(table.columns) < _FEWEST_PERIODS:
        return []
    columns = zip(*(row.cells for row in table.rows), strict=True)
    periods = [next(cell.period for cell in column if cell) for column in columns]
    alike = defaultdict[tuple[Unit | None, str | None], list[AnswerRow]](list)
    for row in table.rows:
        amount = next(cell.amount for cell in row.cells if cell)
        alike[amount.unit, amount.currency].append(row)
    return [
        chart(
            rows[0].label if len(rows) == 1 else "By period",
            {row.label: [cell.amount if cell else None for cell in row.cells] for row in rows},
            periods,
        )
        for rows in alike.values()
        if len(rows) <= _MOST_ROWS
    ]
