"""One company's figures as they were known on a day, with the working of any expression."""

from collections.abc import Mapping, Sequence
from datetime import date

from tieout.core.amounts.models import Amount
from tieout.core.expressions import (
    DefinedTerm,
    Evaluator,
    Missing,
    TermRef,
    TermValue,
    working,
)
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period
from tieout.db import Connection
from tieout.financials.models import Statements, Value
from tieout.financials.standard import derived
from tieout.market import periods, store, terms
from tieout.market.models import MarketCompany, WorkedValue
from tieout.market.signs.scores import SCORES
from tieout.market.supplied import SUPPLIED, SuppliedValue
from tieout.market.terms import AskedExpression

_NOT_FOR_FINANCIALS = {
    key: Missing(f"{score.label} does not apply to a bank or an insurer.")
    for key, score in SCORES.items()
}


class CompanyFigures:
    def __init__(
        self,
        company: MarketCompany,
        statements: Statements,
        reports: Sequence[periods.PeriodReported],
        supplied: Mapping[str, SuppliedValue],
    ) -> None:
        self.company, self.reports = company, reports
        self._statements, self._supplied = statements, supplied
        scores: Mapping[str, DefinedTerm | Missing] = (
            _NOT_FOR_FINANCIALS if company.is_financial else SCORES
        )
        self._evaluator = Evaluator(self._lookup, statements.calendar, scores)

    def twelve_months(self, needed: Sequence[AskedExpression], *, annual: bool) -> list[Period]:
        """Each that it had reported to the end of, oldest first. With `annual`, its years."""
        return list(filter(None, map(self._twelve_months, self._counted(needed, annual))))

    def latest(self, needed: Sequence[AskedExpression], *, annual: bool) -> Period | None:
        counted = self._counted(needed, annual)
        return self._twelve_months(counted[-1]) if counted else None

    def is_from_release(self, period: Period | None) -> bool:
        released = (self._twelve_months(report) for report in self.reports if report.is_release)
        return period is not None and period in released

    def value(self, asked: AskedExpression, period: Period | None) -> WorkedValue:
        if period is None:
            return WorkedValue(asked.text, None, missing="It had not reported twelve months.")
        result = self._evaluator.evaluate(asked.tree, period)
        if isinstance(result, Missing):
            return WorkedValue(asked.text, None, period, missing=result.reason)
        supplied = [each for each in result.sources if isinstance(each, SuppliedValue)]
        is_only_supplied = isinstance(asked.tree, TermRef) and asked.tree.name in SUPPLIED
        return WorkedValue(
            expression=asked.text,
            amount=terms.amount_of(result.value, result.amount.unit, self.company.currency),
            period=period,
            working=() if is_only_supplied else tuple(working(result)),
            sources=tuple(each for each in result.sources if isinstance(each, Value)),
            remarks=tuple(remark for each in supplied for remark in each.remarks),
        )

    def _counted(
        self, needed: Sequence[AskedExpression], annual: bool
    ) -> list[periods.PeriodReported]:
        """A release has fewer lines than a report. It counts unless it loses what is `needed`."""
        every = [report for report in self.reports if report.is_year or not annual]
        reports = [report for report in every if not report.is_release]
        if not reports or reports == every:
            return every
        before, after = self._twelve_months(reports[-1]), self._twelve_months(every[-1])
        lacking = (asked for asked in needed if not self.value(asked, after).amount)
        return reports if any(self.value(asked, before).amount for asked in lacking) else every

    def _twelve_months(self, report: periods.PeriodReported) -> Period | None:
        quarter = periods.quarter_period(report.quarter, self._statements.calendar)
        return quarter and self._evaluator.twelve_months_to(quarter)

    def _lookup(self, term: TermRef, period: Period) -> TermValue[object] | None:
        if supplied := self._supplied.get(term.name):
            known = SUPPLIED[term.name]
            amount = Amount(
                supplied.value, known.unit, "USD" if known.unit in terms.MONEY else None
            )
            return TermValue(
                label=known.label, amount=amount, measure=Measure.BALANCE, source=supplied
            )
        return derived.term_value(self._statements, term, period)


def figures_of(
    conn: Connection,
    companies: Sequence[MarketCompany],
    wanted: Sequence[AskedExpression],
    day: date,
) -> list[CompanyFigures]:
    """With just the lines that these expressions use."""
    names, ciks = terms.names_behind(wanted), [company.cik for company in companies]
    supplies = {name: SUPPLIED[name].read(conn, ciks, day) for name in names & SUPPLIED.keys()}
    found = []
    for company in companies:
        values, reports = store.values(conn, company.cik, names)
        supplied = {
            name: each[company.cik] for name, each in supplies.items() if company.cik in each
        }
        reports = [report for report in reports if report.filed <= day]
        found.append(CompanyFigures(company, values.known_on(day), reports, supplied))
    return found
