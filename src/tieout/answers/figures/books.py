"""Every figure that is stored about one company, as the terms of an expression."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from tieout.answers.figures import outlook
from tieout.answers.figures.printed import PrintedLines, value_in
from tieout.answers.figures.tagged import TaggedConcepts
from tieout.answers.figures.terms import (
    GUIDANCE_TERMS,
    INSIDER_TERMS,
    LineKind,
    Term,
    TermError,
    TermSource,
    spots_of,
)
from tieout.core import metrics
from tieout.core.expressions import Evaluator, TermRef, TermValue, formula_of, terms_in
from tieout.core.metrics import Measure, Metric, industries
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period
from tieout.db import Database
from tieout.filings import parses
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials import store as financials
from tieout.financials.figures.store import figures
from tieout.financials.guidance import store as guidance
from tieout.financials.guidance.company import Guidance
from tieout.financials.series.building import series_of
from tieout.financials.standard.derived import term_value
from tieout.ownership import store as ownership
from tieout.ownership import totals
from tieout.ownership.figures import figure_in
from tieout.ownership.models import InsiderActivity
from tieout.ownership.wording import InsiderSentence
from tieout.research.models import Citation, Claim
from tieout.research.report.insiders import citations_of, claim_of

MOST_INSIDER_MONTHS = 12
_DAYS_TO_A_QUARTERS_REPORT, _DAYS_TO_A_YEARS_REPORT = 95, 105
_FORMS = """Write segment("Cloud", revenue), line("Advertising expense"), guidance(revenue) \
or insider_selling("3 months")."""


class Books:
    """Each kind of figure is read from the store when it is first needed."""

    def __init__(self, db: Database, company: Company, as_of: date | None = None) -> None:
        self._db, self.company = db, company
        self.statements = db.run(financials.statements, company.cik, as_of)
        self.calendar = self.statements.calendar
        self.tagged = TaggedConcepts(db, company.cik, self.statements)
        self.evaluator = Evaluator(self._lookup, self.calendar)

    @cached_property
    def printed(self) -> PrintedLines:
        stored = self._db.run(figures, self.company.cik)
        return PrintedLines(series_of(stored, self.calendar, self.statements.splits))

    @cached_property
    def guidance(self) -> Guidance:
        return self._db.run(guidance.guidance, self.company.cik)

    @cached_property
    def insiders(self) -> InsiderActivity:
        return self._db.run(ownership.activity, self.company.cik)

    def claim_of(self, sentence: InsiderSentence) -> Claim:
        return self._db.run(claim_of, sentence)

    def as_first_reported(self, period: Period) -> "Books":
        """As they stood once the period's own report was due."""
        days = _DAYS_TO_A_QUARTERS_REPORT if period.is_quarter else _DAYS_TO_A_YEARS_REPORT
        return Books(self._db, self.company, period.end + timedelta(days))

    def line(self, name: str) -> LineKind | None:
        """None unless a tagged concept or a row has this name."""
        return self.tagged.kind_of(name) or self.printed.kind_of(name)

    def citations(self, source: TermSource) -> tuple[Citation, ...]:
        blocks = self._db.run(parses.blocks, {(at.parse_id, at.block_id) for at in source.places})
        rows = (
            Citation(
                at.accession,
                at.parse_id,
                at.block_id,
                blocks[at.parse_id, at.block_id].text,
                at.cell,
            )
            for at in source.places
        )
        return tuple(dict.fromkeys([*source.citations, *rows]))

    def _lookup(self, term: TermRef, period: Period) -> Term | None:
        if term.name in INSIDER_TERMS:
            return self._insiders(term)
        if term.name in GUIDANCE_TERMS and len(term.arguments) == 1:
            return outlook.term(self.guidance, term, period)
        return self._reported(term, period) or self._from_quarters(term, period)

    def _reported(self, term: TermRef, period: Period) -> Term | None:
        match term.name, term.arguments:
            case "segment", (part, name):
                return value_in(self.printed.of_part(part, name), period, part)
            case "line", (name,):
                return self._line(name, period)
            case key, () if metric := metrics.find(key):
                is_standard = (metric.recipes or metric.formula) and not metric.adjusts
                if not is_standard or self._is_only_stated(metric, period):
                    stated = value_in(self.printed.of_company(key), period, metric.label)
                    return stated or self._by_its_name(metric, period)
                return self._standard(term, period) or self._by_its_name(metric, period)
        raise TermError(f"{term.name} is not written rightly. {_FORMS}")

    def _line(self, name: str, period: Period) -> Term | None:
        tagged = self.tagged.value(name, period)
        return tagged or value_in(self.printed.of_company(name), period, name)

    def _by_its_name(self, metric: Metric, period: Period) -> Term | None:
        """A concept or row so called, where no standard line can be: a shop's interest income."""
        is_of_another_kind = metric in industries.INCOME and metric not in self.statements.metrics
        if metric.adjusts or metric.formula or (metric.recipes and not is_of_another_kind):
            return None
        names = (name for name in metrics.phrases(metric) if "net " not in name)
        return next(filter(None, (self._line(name, period) for name in names)), None)

    def _is_only_stated(self, metric: Metric, period: Period) -> bool:
        """A release gives an industry's ratio before the lines behind it are tagged."""
        formula = formula_of(metric) if metric in industries.RATIOS else None
        terms = terms_in(formula) if formula else ()
        is_known = all(term_value(self.statements, term, period) for term in terms)
        return not is_known and any(s.at(period) for s in self.printed.of_company(metric.key))

    def _standard(self, term: TermRef, period: Period) -> Term | None:
        given = term_value(self.statements, term, period)
        if given is None:
            return None
        value = given.source
        places = spots_of(value.sources)
        is_shown = len(places) == len(value.sources) and not value.is_split_adjusted
        source = TermSource(
            provenance=display.provenance(value, self.statements.currency),
            accession=value.accession,
            places=places if is_shown else (),
        )
        return TermValue(
            label=given.label + " (preliminary)" * value.is_preliminary + display.per_share(value),
            amount=given.amount,
            measure=given.measure,
            source=source,
            filed=given.filed,
            recast_on=given.recast_on,
        )

    def _from_quarters(self, term: TermRef, period: Period) -> Term | None:
        """A half or nine months, which the statements have no column for."""
        last, length = PARTS_OF_A_YEAR.get(period.fiscal_period, (0, 0))
        if length not in (2, 3) or period.fiscal_year is None:
            return None
        numbers = range(last - length + 1, last + 1)
        quarters = (self.calendar.period(period.fiscal_year, f"Q{n}") for n in numbers)
        each = [self._reported(term, quarter) if quarter else None for quarter in quarters]
        if each[-1] and each[-1].measure is Measure.BALANCE:
            return each[-1]
        flows = [one for one in each if one and one.measure is Measure.FLOW]
        recasts = [one.recast_on for one in flows if one.recast_on]
        is_mixed = any(one.filed and one.filed < day for one in flows for day in recasts)
        if len(flows) < length or is_mixed:
            return None
        are_shown = all(one.source.places for one in flows)
        source = TermSource(
            provenance=" + ".join(f"Q{n}" for n in numbers) + f". {flows[-1].source.provenance}",
            accession=flows[-1].source.accession,
            places=tuple(place for one in flows for place in one.source.places if are_shown),
        )
        amount = replace(flows[-1].amount, value=sum((f.amount.value for f in flows), Decimal(0)))
        return replace(flows[-1], amount=amount, source=source)

    def _insiders(self, term: TermRef) -> Term:
        """Insiders' trading is counted back from their last filing, whatever the period."""
        written = " ".join(term.arguments).removesuffix(" months") or str(MOST_INSIDER_MONTHS)
        if written not in map(str, range(1, MOST_INSIDER_MONTHS + 1)):
            raise TermError(f"Insiders' trading is counted over 1 to {MOST_INSIDER_MONTHS} months.")
        listed = self._db.run(ownership.listed, self.company.cik)
        if not listed:
            raise TermError("No filing of an insider's is stored.")
        figure = figure_in(totals.last_months(self.insiders, int(written)), term.name)
        if figure.amount is None:
            raise TermError("Some insiders' filings of that time are unread, or give no price.")
        citations = self._db.run(citations_of, figure.transactions)
        source = TermSource(
            provenance=f"{len(figure.transactions)} transactions in insiders' stored filings, "
            f"the newest of which is of {max(filing.filed for filing in listed)}.",
            accession=citations[0].accession if citations else "",
            citations=citations,
        )
        return TermValue(
            label=figure.label, amount=figure.amount, measure=Measure.RATIO, source=source
        )
