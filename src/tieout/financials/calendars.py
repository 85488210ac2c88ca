"""The fiscal calendar of a company, from all its reports, or of one filing by itself."""

from collections import Counter
from collections.abc import Iterable

from tieout.core.forms import form_spec, is_transition
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.learning import ReportedSpans, learn_calendar
from tieout.core.periods.models import SLIP_DAYS, Span
from tieout.financials.standard.reports import PeriodicReport
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.periods import calendar as tables
from tieout.parsing.tables.structure.frames import frames_of


def calendar_of(reports: Iterable[PeriodicReport]) -> FiscalCalendar:
    """`reports` are oldest first."""
    return learn_calendar(
        [
            ReportedSpans(
                sizes={span: len(column) for span, column in report.flows},
                is_annual=report.is_annual,
                fiscal_year=report.fiscal_year,
                is_transition=is_transition(report.form),
            )
            for report in reports
        ]
    )


def calendar_of_filing(filing: ParsedFiling) -> FiscalCalendar:
    """From its tags, its cover or its words. Its `latest` is the quarter that the filing reports.

    It is empty for a filing that reports on no period, such as most 8-Ks.
    """
    tagged = _from_tags(filing) if form_spec(filing.cover.form).is_periodic else None
    return tagged or tables.calendar_of(filing, frames_of(filing.blocks))


def _from_tags(filing: ParsedFiling) -> FiscalCalendar | None:
    """None unless the facts close a quarter on the day that the cover gives."""
    cover = filing.cover
    end = cover.period_end
    if end is None:
        return None
    spans = (Span(fact.start, fact.end) for fact in filing.facts if fact.start)
    reported = ReportedSpans(
        sizes=Counter(span for span in spans if (span.end - end).days <= SLIP_DAYS),
        is_annual=form_spec(cover.form).is_annual,
        fiscal_year=cover.fiscal_year,
        is_transition=is_transition(cover.form),
    )
    calendar = learn_calendar([reported])
    latest = calendar.latest
    return calendar if latest and abs((latest.end - end).days) <= SLIP_DAYS else None
