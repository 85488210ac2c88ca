"""From a company's figures to its series. Nothing here needs a database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.collector import collector_paused
from tieout.core import metrics
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import Figure, Origin, ScopeKind, ScopePart
from tieout.core.metrics import Measure
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import DAY, Period
from tieout.financials.figures.agreement import agree
from tieout.financials.figures.names import member_in_words
from tieout.financials.models import Split
from tieout.financials.series.lines import SeriesLine, lines_of, sureness
from tieout.financials.series.models import Series, SeriesList, SeriesValue
from tieout.financials.standard import splits as stock_splits

_BY_SUBTRACTION = {"Q2": ("H1", "Q1"), "Q3": ("9M", "H1"), "Q4": ("FY", "9M")}


@collector_paused()
def series_of(
    figures: Iterable[Figure], calendar: FiscalCalendar | None = None, splits: Sequence[Split] = ()
) -> SeriesList:
    """`calendar` is the company's. Without it, periods keep the labels that each filing gave."""
    built = (_series(line, splits) for line in lines_of(figures, calendar))
    return SeriesList(series for series in built if series.values)


def filed(figure: Figure) -> tuple[date, str]:
    return figure.source.filed or date.min, figure.source.accession or ""


def _series(line: SeriesLine, splits: Sequence[Split]) -> Series:
    figures = sorted(line.figures, key=filed)
    # A sentence names a line only where no table does.
    newest = max(figures, key=lambda f: (f.source.origin is not Origin.SENTENCE, filed(f)))
    assert newest.measure
    values = [
        _value(period, sorted(versions.values(), key=filed), splits)
        for period, versions in line.periods.items()
        if versions
    ]
    metric = metrics.find(line.metric or "")
    if metric and metric.measure is Measure.FLOW:
        values += _missing_quarters(values)
    concepts = (f.measure.concept for f in reversed(figures) if f.measure and f.measure.concept)
    return Series(
        measure=replace(newest.measure, metric=line.metric, concept=next(concepts, None)),
        scope=newest.scope or (),
        basis=newest.basis or line.basis,
        values=tuple(sorted(values, key=lambda v: (v.period.end, v.period.months))),
        figures=tuple(figures),
        part=_part(line, figures),
    )


def _part(line: SeriesLine, figures: list[Figure]) -> ScopePart | None:
    """Under its newest name, and of the kind that its tags say, if it ever had any."""
    if len(line.scope) != 1:
        return None
    placed = [
        (figure, part)
        for figure in figures
        for part in figure.scope or ()
        if len(figure.scope or ()) == 1 or part.kind is ScopeKind.PRODUCT
    ]
    tagged = max((part for _, part in reversed(placed)), key=lambda part: part.member is not None)
    # A name that is only its member spelt out gives way to one that was printed.
    spelt = member_in_words(tagged.member or "")
    newest = [part for figure, part in placed if filed(figure) == filed(placed[-1][0])]
    named = max(reversed(newest), key=lambda part: part.name != spelt)
    return replace(tagged, name=named.name)


def _value(period: Period, versions: list[Figure], splits: Sequence[Split]) -> SeriesValue:
    """The newest filing's, unless that only repeats a surer figure, as rounding does."""
    amounts = [(figure, _in_todays_shares(figure, splits)) for figure in versions]
    figure, amount = amounts[-1]
    earlier: list[tuple[Figure, Amount]] = []
    for version, then in reversed(amounts[:-1]):
        if not agree(then, earlier[0][1] if earlier else amount):
            earlier.insert(0, (version, then))
        elif not earlier and then is version.amount and sureness(version) > sureness(figure):
            figure, amount = version, then
    is_adjusted = amount is not figure.amount
    working = f"Reported as {in_full(figure.amount)} before a split" if is_adjusted else ""
    return SeriesValue(period, amount, (figure,), working, tuple(each for each, _ in earlier))


def _in_todays_shares(figure: Figure, splits: Sequence[Split]) -> Amount:
    amount = figure.amount
    if not splits or amount.unit not in (Unit.SHARES, Unit.PER_SHARE):
        return amount
    factor = stock_splits.factor(splits, filed(figure)[0])
    if factor == 1:
        return amount
    by = factor if amount.unit is Unit.SHARES else Decimal(1) / factor
    return replace(amount, value=amount.value * by, step=amount.step and amount.step * by)


def _missing_quarters(values: list[SeriesValue]) -> Iterator[SeriesValue]:
    """A quarter that is not printed is the year so far, less the year up to the quarter before."""
    known = {(value.period.fiscal_year, value.period.fiscal_period): value for value in values}
    for year in {year for year, _ in known if year}:
        for quarter, (through, before) in _BY_SUBTRACTION.items():
            whole = known.get((year, through))
            quarters = [f"Q{number}" for number in range(1, int(quarter[1]))]
            names = [before] if (year, before) in known else quarters
            less = [known[year, name] for name in names if (year, name) in known]
            if (year, quarter) in known or whole is None or len(less) < len(names):
                continue
            if any(v.period.is_instant for v in (whole, *less)) or _is_recast(values, whole, less):
                continue
            yield SeriesValue(
                period=Period(year, quarter, less[-1].period.end + DAY, whole.period.end),
                amount=replace(whole.amount, value=whole.value - sum(v.value for v in less)),
                figures=tuple(value.figure for value in (whole, *less)),
                working=" less ".join(
                    f"{value.period.label} ({in_full(value.amount)})" for value in (whole, *less)
                ),
            )


def _is_recast(values: list[SeriesValue], whole: SeriesValue, less: list[SeriesValue]) -> bool:
    """Whether the line changed between the filings that the terms come from."""
    days = [filed(value.figure) for value in (whole, *less)]
    return any(
        value.earlier and filed(value.earlier[-1]) <= min(days) < filed(value.figure) <= max(days)
        for value in values
    )
