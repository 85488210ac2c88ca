"""Guidance as a sheet, with a row for each time that a target was stated."""

from collections.abc import Iterator

from tieout.core.amounts.models import Amount
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceHistory
from tieout.render.sheets.cells import BOLD, usual_format
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow

_HEADS = (
    "Measure", "Period", "Date", "Action", "Low", "High", "Status", "Actual", "Landed", "By",
    "Currency", "Filing", "As stated",
)  # fmt: skip


def guidance_sheet(guidance: Guidance) -> Sheet:
    rows: list[SheetRow] = [[SheetCell(head, BOLD) for head in _HEADS]]
    for history in guidance.histories:
        rows += _rows(history)
    return Sheet("Guidance", rows)


def _rows(history: GuidanceHistory) -> Iterator[SheetRow]:
    guided = history.guided
    standing = "current" if history.current else "final" if history.last.bounds else "withdrawn"
    for step in history.steps:
        outcome = None if step.is_superseded else history.outcome
        yield [
            guided.title,
            guided.period.label,
            step.day,
            str(step.action),
            _cell(step.bounds.low if step.bounds else None),
            _cell(step.bounds.high if step.bounds else None),
            "superseded" if step.is_superseded else standing,
            _cell(outcome.actual.amount if outcome else None),
            str(outcome.landing) if outcome else None,
            _cell(outcome.by if outcome else None),
            guided.figure.amount.currency,
            step.source.accession,
            step.text,
        ]


def _cell(amount: Amount | None) -> SheetCell | None:
    if amount is None:
        return None
    shown_as = "0.0#%" if amount.is_rate else usual_format(amount.unit) or "#,##0"
    return SheetCell(amount.value, CellStyle(shown_as))
