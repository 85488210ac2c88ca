"""Lets releases stand in for the reports that have not come, and compares them once those have."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.models import ONE, Unit
from tieout.core.figures import Figure, FigureStatus, Origin
from tieout.core.metrics import Measure, Metric
from tieout.core.periods.fiscal import UNEVEN_DAYS, FiscalCalendar
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Release
from tieout.financials.models import FiledFact, Statements, Value
from tieout.financials.standard import splits
from tieout.financials.standard.readings import in_todays_shares

_PROOF_OF_A_REPORT = ("revenue", "net_income")
_SLIGHT_RECAST = Decimal("0.005")

_Key = tuple[str, Period]


def filled(reported: Statements, releases: Sequence[Release]) -> Statements:
    """`reported` has no lines by formula yet, and `releases` are oldest first.

    A period that no report covers is filled. In one that a report covers, a release adds only what
    no report has: the fourth quarter's figures per share and counts of shares.
    """
    usable = [release for release in releases if release.quarter and any(_fit(release.results))]
    if not usable:
        return reported
    if not reported.values:
        currencies = (figure.amount.currency for figure in usable[-1].results)
        reported = replace(reported, currency=next(filter(None, currencies), reported.currency))
    reported = replace(reported, calendar=_extended(reported.calendar, usable))
    values = {(value.metric.key, value.period): value for value in reported.values}
    for release in usable:
        for value, step in _Comparison(reported, release).values(values):
            key = value.metric.key, value.period
            if later := reported.get(*key):
                values[key] = replace(
                    later, released=value if _differ(value, later, step) else None
                )
            elif _is_wanted(value, reported, release):
                values[key] = value
    return replace(reported, values=tuple(values.values()))


def _fit(figures: Iterable[Figure]) -> Iterator[tuple[Metric, Figure]]:
    """A range or a sentence's round number is no line of a statement."""
    for figure in figures:
        metric = metrics.find((figure.measure and figure.measure.metric) or "")
        is_exact = figure.source.origin is not Origin.SENTENCE and not figure.high
        if metric and metric.recipes and is_exact and not figure.scope:
            yield metric, figure


def _extended(calendar: FiscalCalendar, releases: Iterable[Release]) -> FiscalCalendar:
    for quarter in (release.quarter for release in releases):
        if calendar.years and quarter:
            calendar = calendar.with_close(quarter.end)
        elif quarter and quarter.fiscal_year:
            number = int(quarter.fiscal_period[1])
            calendar = FiscalCalendar.ending(quarter.end, quarter.fiscal_year, number)
    return calendar


def _is_wanted(value: Value, reported: Statements, release: Release) -> bool:
    if not any(reported.get(key, value.period) for key in _PROOF_OF_A_REPORT):
        return True
    if not (value.metric.measure.counts_shares and value.period.fiscal_period == "Q4"):
        return False
    # If the quarter's profit changed before the report, so did its figures per share.
    then, now = release.result("net_income"), reported.get("net_income", value.period)
    return not (then and now) or _is_near(then, now.amount)


def _is_near(figure: Figure, amount: Decimal, factor: Decimal = ONE) -> bool:
    leeway = 2 * (figure.amount.step or 0) * max(factor, ONE) + abs(amount) * _SLIGHT_RECAST
    return abs(figure.amount.value * factor - amount) <= leeway


def _differ(released: Value, later: Value, step: Decimal) -> bool:
    """From the first report, by more than rounding. A derived quarter has that of each term."""
    first = later.original or later
    terms = len(first.sources) + len(released.sources) - 1
    is_coarse = first.is_split_adjusted or released.is_split_adjusted
    rounding = max(step * terms, abs(first.amount) * _SLIGHT_RECAST if is_coarse else 0)
    return abs(released.amount - first.amount) > (rounding if terms > 1 or is_coarse else step / 2)


class _Comparison:
    """One release against the reports. What it prints for earlier periods shows which of its
    lines are the same as ours, and whether it counts in today's shares."""

    def __init__(self, reported: Statements, release: Release) -> None:
        self._reported, self._release, self._calendar = reported, release, reported.calendar
        self._filed = release.source.filed or release.issued or date.max
        self._factor = splits.factor(reported.splits, self._filed)
        # A split comes some days before the first report that shows it.
        if self._factor != 1 and self._unlike(ONE) < self._unlike(self._factor):
            self._factor = ONE
        self._other_lines = self._unlike(self._factor)

    def values(self, known: dict[_Key, Value]) -> Iterator[tuple[Value, Decimal]]:
        """Each with what its last printed digit is worth."""
        printed = list(_fit(self._release.results))
        for metric, figure in printed:
            if metric.key in self._other_lines or not self._is_in_our_currency(figure):
                continue
            # After a split, a report rounds to the cent again.
            step = figure.amount.step or Decimal(0)
            step = max(step, self._in_our_shares(metric, step))
            periods = self._periods(figure)
            for period in periods:
                if period.is_quarter or period.fiscal_period == "FY":
                    yield self._value(metric, figure, period), step
            is_to_date = periods and not periods[0].is_quarter and metric.measure is Measure.FLOW
            if is_to_date and not self._release.result(metric.key):
                whole = self._value(metric, figure, periods[0])
                if quarter := self._last_quarter_of(whole, known):
                    yield quarter, step

    def _unlike(self, factor: Decimal) -> set[str]:
        """The lines whose earlier figures are not those of the reports."""
        unlike = set()
        for metric, figure in _fit(self._release.year_ago):
            scale = in_todays_shares(ONE, metric.measure, factor)
            scale = scale if metric.measure.counts_shares else ONE
            for period in self._periods(figure):
                ours = self._reported.get(metric.key, period)
                versions = [each for each in (ours, ours and ours.original) if each]
                if versions and not any(_is_near(figure, v.amount, scale) for v in versions):
                    unlike.add(metric.key)
        return unlike

    def _periods(self, figure: Figure) -> list[Period]:
        """Under the company's calendar. A balance is that of its quarter, and of a year it ends."""
        assert figure.period
        close = self._calendar.quarter_closed_on(figure.period.end, UNEVEN_DAYS)
        if close is None:
            return []
        year, number = close // 4, close % 4 + 1
        to_date = {2: "H1", 3: "9M", 4: "FY"}.get(number, "Q1")
        if figure.period.is_instant:
            names = [f"Q{number}", *["FY"] * (number == 4)]
        else:
            names = {3 * number: [to_date], 3: [f"Q{number}"]}.get(figure.period.months, [])
        return [period for name in names if (period := self._calendar.period(year, name))]

    def _value(self, metric: Metric, figure: Figure, period: Period) -> Value:
        amount, source = figure.amount, figure.source
        currency = self._reported.currency
        units = {Unit.SHARES: "shares", Unit.PER_SHARE: f"{currency}/shares"}
        fact = FiledFact(
            concept=figure.measure.label if figure.measure else metric.label,
            unit=units.get(metric.measure.unit, currency),
            start=None if metric.is_instant else period.start,
            end=period.end,
            value=amount.value,
            accession=source.accession or "",
            form=source.form or "",
            filed=self._filed,
            parse_id=source.parse_id,
            block_id=source.block_id,
            cell=source.cell,
            is_from_release=True,
            is_preliminary=figure.status is FigureStatus.PRELIMINARY,
        )
        return Value(
            metric=metric,
            period=period,
            amount=self._in_our_shares(metric, amount.value),
            sources=(fact,),
            split_factor=self._factor if metric.measure.counts_shares else ONE,
        )

    def _last_quarter_of(self, whole: Value, known: dict[_Key, Value]) -> Value | None:
        """Cash flows are often given only for the year to date."""
        assert whole.period.fiscal_year
        names = (f"Q{number + 1}" for number in range(whole.period.months // 3))
        *before, last = (self._calendar.period(whole.period.fiscal_year, name) for name in names)
        earlier = [value for p in before if p and (value := known.get((whole.metric.key, p)))]
        amount = whole.amount - sum(value.amount for value in earlier)
        if (
            last is None
            or len(earlier) < len(before)
            or (amount < 0 and not whole.metric.is_signed)
        ):
            return None
        return replace(
            whole,
            period=last,
            amount=amount,
            sources=(*whole.sources, *dict.fromkeys(f for v in earlier for f in v.sources)),
            formula=" − ".join(value.period.label for value in (whole, *earlier)),
        )

    def _in_our_shares(self, metric: Metric, amount: Decimal) -> Decimal:
        counts_shares = metric.measure.counts_shares and self._factor != 1
        return in_todays_shares(amount, metric.measure, self._factor) if counts_shares else amount

    def _is_in_our_currency(self, figure: Figure) -> bool:
        return figure.amount.currency in (None, self._reported.currency)
