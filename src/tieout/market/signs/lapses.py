"""Late reports and restated profits, as a company's own figures show them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.financials.display import in_words
from tieout.financials.standard.versions import StandardValues
from tieout.market.models import Lapse, LapseKind
from tieout.market.periods import PeriodReported, quarter_period

# What the smallest filer is allowed, with its extension and a long weekend after each.
_DAYS_FOR_A_YEAR, _DAYS_FOR_A_QUARTER = 90 + 15 + 6, 45 + 5 + 6
_SLIGHT = Decimal("0.02")


def late_reports(reports: Sequence[PeriodReported], calendar: FiscalCalendar) -> Iterator[Lapse]:
    # The first report after a listing has a later deadline.
    for report in reports[1:]:
        period = quarter_period(report.quarter, calendar)
        spec = form_spec(report.form)
        if period is None or spec.name != report.form or not spec.is_periodic:
            continue
        days = (report.filed - period.end).days
        if days > (_DAYS_FOR_A_YEAR if spec.is_annual else _DAYS_FOR_A_QUARTER):
            text = f"The report for the period ended {period.end} came {days} days after it."
            yield Lapse(LapseKind.LATE_REPORT, report.filed, report.accession, report.form, text)


def restatements(values: StandardValues) -> Iterator[Lapse]:
    """One for each filing that changed net income, which no mere reclassification does."""
    currency, first_of = values.latest.currency, dict[str, Lapse]()
    changed = [
        (value, value.original)
        for value in (*values.earlier, *values.latest.values)
        if value.metric.key == "net_income" and value.original and not value.is_derived
        if value.restated_on == value.filed
        if _differ_in_size(value.amount, value.original.amount)
    ]
    for value, original in sorted(changed, key=lambda pair: pair[0].period.is_quarter):
        was, now = (in_words(each.amount, currency=currency) for each in (original, value))
        text = f"Net income for {value.period.label}, first reported as {was}, became {now}."
        lapse = Lapse(LapseKind.RESTATED, value.filed, value.accession, value.source.form, text)
        first_of.setdefault(value.accession, lapse)
    return iter(first_of.values())


def _differ_in_size(now: Decimal, first: Decimal) -> bool:
    """Much the same amount with the other sign is a slip in tagging."""
    return abs(abs(now) - abs(first)) > _SLIGHT * abs(first)
