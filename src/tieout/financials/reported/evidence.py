"""Printed lines as the facts that the calendar and stock splits are learnt from."""

from collections.abc import Iterable

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.metrics import Measure
from tieout.core.periods.models import Span
from tieout.financials.models import FiledFact
from tieout.financials.reported.models import (
    FilingStatements,
    ReportedLine,
    ReportedValue,
    StatementKind,
)
from tieout.financials.standard.reports import PeriodicReport

MEASURES = {Unit.PER_SHARE: Measure.PER_SHARE, Unit.SHARES: Measure.SHARES}


def reports_of(filings: Iterable[FilingStatements]) -> list[PeriodicReport]:
    reports = []
    for filing in filings:
        report = PeriodicReport(filing.form, filing.filed, filing.fiscal_year)
        for statement in filing.statements:
            if statement.kind not in (StatementKind.INCOME, StatementKind.CASH_FLOW):
                continue
            for line in statement.lines:
                concept = _concept(line)
                for value in line.values:
                    if value and value.period:
                        column = report.columns.setdefault(value.period.span, {})
                        if concept not in column:
                            column[concept] = fact_of(value, value.period.span, concept, filing)
        if report.columns:
            reports.append(report)
    return reports


def fact_of(value: ReportedValue, span: Span, concept: str, filing: FilingStatements) -> FiledFact:
    unit = value.amount.currency or ""
    if value.amount.unit is Unit.PER_SHARE:
        unit += "/shares"
    return FiledFact(concept, unit, *span, value.value, filing.accession, filing.form, filing.filed)


def _concept(line: ReportedLine) -> str:
    """Its tag or, untagged, that which its words stand for."""
    if line.concept:
        return line.concept + "".join(line.members)
    measure = MEASURES.get(line.unit or Unit.MONEY, Measure.FLOW)
    metric = metrics.of_label(line.label, line.path[-1] if line.path else "", [measure])
    return metric.recipes[0].added[0] if metric and metric.recipes else line.label
