"""Turns standard values and series into facts that can be printed and cited."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from tieout.core import metrics
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, Figure, FigureSource, Origin
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period
from tieout.core.ticks import TickKind
from tieout.financials import display
from tieout.financials.figures.highlights import is_operating_measure
from tieout.financials.models import FiledFact, Statements
from tieout.financials.series import display as series_display
from tieout.financials.series.kpis import kpis_of
from tieout.financials.series.models import SegmentTable, Series, SeriesValue
from tieout.financials.series.segments import segments_of
from tieout.research.facts.models import SheetFact, ratio
from tieout.research.facts.wording import TiedFigure, is_a_year_before, uncapitalised, worded
from tieout.research.models import Citation

_KINDS = {
    Origin.TAG: TickKind.TAGGED,
    Origin.TABLE: TickKind.TABLE,
    Origin.SENTENCE: TickKind.SENTENCE,
}
_MARGINS = {"gross_margin": "gross_profit", "operating_margin": "operating_income"}
# A statement of cash flows prints these in brackets.
_PAID_OUT = ("capex", "acquisitions", "buybacks", "dividends")
_SAME_MARGIN = Decimal("0.0005")
_A_LARGE_MINORITY = Decimal("0.25")
_MOST_KPIS = 40
_MOST_DAYS_BEHIND = 350
_CUT_BEFORE_A_DATE = re.compile(r" (?:at|as of|for|in)$")


@dataclass(frozen=True)
class FactReader:
    """It gives only what a stored filing shows, since every sentence must cite."""

    statements: Statements
    series: Sequence[Series]
    block_text: Callable[[int, int], str]
    """By the ids of the parse and the block."""

    @cached_property
    def segments(self) -> list[SegmentTable]:
        return segments_of(self.series)

    @cached_property
    def latest(self) -> Period | None:
        """The newest period with results. A year is preferred to the quarter that closes it."""
        spans = [v.period for v in self.statements.values if v.metric.key == "net_income" and v.row]
        for key in ("revenue", "net_income"):
            spans += (
                v.period for each in self._whole(key) for v in each.values if not v.is_derived
            )
        whole = (p for p in spans if p.is_quarter or p.fiscal_period in ("FY", "T"))
        latest = max(whole, key=lambda period: (period.end, period.months), default=None)
        # A merger may cut the period in two, and leave only last year's whole.
        sheets = (v.period.end for each in self._whole("total_assets") for v in each.values)
        is_outdated = latest and any((end - latest.end).days > _MOST_DAYS_BEHIND for end in sheets)
        return None if is_outdated else latest

    def standard(self, metric: str, period: Period) -> SheetFact | None:
        """From the standard values or, where they lack the period, from the company's own rows."""
        fact = self._standard(metric, period)
        if fact is None:
            printed = self.printed(metric, period)
            return None if printed and self._is_another_margin(printed) else printed
        before = self.statements.year_before(period)
        year_ago = self._standard(metric, before) if before else None
        if year_ago is None and (printed := self.printed(metric, period)):
            # A row that is only a part of the standard value has only a part of last year's.
            is_alike = abs(printed.amount.value - fact.amount.value) <= abs(fact.amount.value) / 100
            year_ago = printed.year_ago if is_alike else None
        return replace(fact, year_ago=year_ago)

    def is_a_lender(self, period: Period) -> bool:
        """Its cash flows are mostly its customers', and say nothing of its earnings."""
        return all(self.standard(key, period) for key in ("deposits", "net_interest_income"))

    def with_minorities(self, period: Period) -> SheetFact | None:
        """Net income with that of noncontrolling interests, where theirs is a large part."""
        income = self.standard("net_income", period)
        whole = self.tagged(period, "us-gaap:ProfitLoss")
        if not (income and whole):
            return None
        theirs = abs(whole.amount.value - income.amount.value)
        is_large = theirs > _A_LARGE_MINORITY * abs(whole.amount.value)
        return replace(whole, metric="net_income", measure=income.measure) if is_large else None

    def to_date(self, metric: str, period: Period) -> SheetFact | None:
        """For the fiscal year so far, as statements of cash flows give it."""
        spans = (v.period for each in self._whole(metric) for v in each.values if not v.is_derived)
        ending = (p for p in spans if p.end == period.end and p.fiscal_period not in ("", "LTM"))
        return self.standard(metric, max(ending, key=lambda span: span.months, default=period))

    def tagged(self, period: Period, *concepts: str) -> SheetFact | None:
        """The whole company's figure under one of these tags."""
        rows = (s for s in self.series if s.measure.concept in concepts and not s.scope)
        return next(filter(None, (self.of_series(each, period) for each in rows)), None)

    def of_series(self, series: Series, period: Period) -> SheetFact | None:
        value = series.at(period)
        fact = self._of_value(series, value) if value else None
        if value is None or fact is None:
            return None
        earlier = (
            self._of_value(series, other)
            for other in series.values
            if is_a_year_before(other.period, value.period)
        )
        return replace(fact, year_ago=next(earlier, None))

    def parts(self, period: Period) -> Iterator[SheetFact]:
        """Revenue and profit by segment, product and region."""
        found = (self.of_series(part, period) for table in self.segments for part in table.parts)
        return filter(None, found)

    def kpis(self, period: Period) -> Iterator[SheetFact]:
        own = kpis_of(self.series, most=_MOST_KPIS)
        return filter(None, (self.of_series(each, period) for each in own if len(each.scope) < 2))

    def tied(self, figure: Figure, amount: Amount | None = None) -> TiedFigure:
        """`amount` is for another end of its range, or for its size without its sign."""
        source = figure.source
        return self.tied_at(source, worded(amount or figure.amount), in_full(figure.amount))

    def tied_at(self, source: FigureSource, text: str, exactly: str = "") -> TiedFigure:
        working = f"{exactly or text} in the {source.form} filed {source.filed}."
        return TiedFigure(text, working, self.cited([source]), kind=_KINDS[source.origin])

    def cited(self, sources: Iterable[FigureSource | FiledFact]) -> tuple[Citation, ...]:
        """One for each block, which points at the first of its figures."""
        return tuple(dict.fromkeys(filter(None, map(self._citation, sources))))

    def _citation(self, source: FigureSource | FiledFact) -> Citation | None:
        if not source.accession or source.parse_id is None or source.block_id is None:
            return None
        place = source.parse_id, source.block_id
        characters = source.characters if isinstance(source, FigureSource) else None
        return Citation(source.accession, *place, self.block_text(*place), source.cell, characters)

    def _is_another_margin(self, printed: SheetFact) -> bool:
        """A profit row may leave out income that revenue has, and so contradict the tables."""
        metric = printed.metric or ""
        value = self.statements.get(metric, printed.period) if metric in _MARGINS else None
        return value is not None and abs(value.amount - printed.amount.value) > _SAME_MARGIN

    def printed(self, metric: str, period: Period) -> SheetFact | None:
        """From the company's own rows alone."""
        if metric in _MARGINS:
            profit, revenue = (self.printed(key, period) for key in (_MARGINS[metric], "revenue"))
            return margin(metric, profit, revenue)
        return next(filter(None, (self.of_series(s, period) for s in self._whole(metric))), None)

    def _whole(self, metric: str) -> Iterator[Series]:
        is_adjusted = bool(metrics.get(metric).adjusts)
        named = (each for each in self.series if each.measure.metric == metric and not each.scope)
        return (each for each in named if is_adjusted or each.basis == GAAP)

    def _standard(self, metric: str, period: Period) -> SheetFact | None:
        value = self.statements.get(metric, period)
        citations = self.cited(value.sources) if value else ()
        if value is None or not citations:
            return None
        measure, currency = value.metric.measure, self.statements.currency
        is_money = not measure.is_pure and measure is not Measure.SHARES
        return SheetFact(
            measure=metrics.in_a_sentence(value.metric),
            metric=metric,
            period=period.closing if measure is Measure.BALANCE else period,
            amount=Amount(value.amount, measure.unit, currency if is_money else None),
            figure=TiedFigure(
                display.in_words(value.amount, measure, currency) + display.per_share(value),
                display.provenance(value, currency),
                citations,
                value.is_derived,
                TickKind.TABLE if value.is_from_release else TickKind.TAGGED,
            ),
        )

    def _of_value(self, series: Series, value: SeriesValue) -> SheetFact | None:
        citations = self.cited(figure.source for figure in value.figures)
        if not citations:
            return None
        amount = _with_its_unit(value.amount, series)
        if series.measure.metric in _PAID_OUT:
            amount = replace(amount, value=abs(amount.value))
        figure = self.tied(value.figure, amount)
        if value.working or value.earlier:
            figure = replace(figure, working=series_display.provenance(value))
        return SheetFact(
            measure=_measure_named(series),
            metric=series.measure.metric,
            part=series.part,
            period=value.period,
            amount=amount,
            figure=replace(figure, citations=citations, is_derived=value.is_derived),
        )


def _with_its_unit(amount: Amount, series: Series) -> Amount:
    """A summary table may print with no currency what the statements print with one."""
    if amount.unit is not None:
        return amount
    known = next((each.amount for each in series.figures if each.amount.currency), None)
    return replace(amount, unit=known.unit, currency=known.currency) if known else amount


def margin(metric: str, profit: SheetFact | None, revenue: SheetFact | None) -> SheetFact | None:
    if profit is None or revenue is None or revenue.amount.value <= 0:
        return None
    amount = Amount(profit.amount.value / revenue.amount.value, Unit.PERCENT)
    return SheetFact(
        measure=metrics.in_a_sentence(metrics.get(metric)),
        metric=metric,
        period=profit.period,
        amount=amount,
        figure=ratio(profit, revenue, Unit.PERCENT),
        year_ago=margin(metric, profit.year_ago, revenue.year_ago),
    )


def _measure_named(series: Series) -> str:
    metric = metrics.find(series.measure.metric or "")
    # An industry's ratio goes by the company's own name: a loss ratio may be a medical care ratio.
    is_standard = metric and not is_operating_measure(metric)
    if metric and is_standard and (metric.recipes or metric.formula or metric.adjusts):
        if series.is_mistagged:
            return series.label.lower().removeprefix("total ")
        return metrics.in_a_sentence(metric)
    return uncapitalised(_CUT_BEFORE_A_DATE.sub("", series.measure.label or series.label))
