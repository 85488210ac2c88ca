"""Puts a stated figure on a company's calendar, and makes a `Figure` of it."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.words import Word, WordUse
from tieout.core import metrics
from tieout.core.amounts.models import Amount
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, LineItem, Nature
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period, When

_A_YEAR_BEFORE, _A_QUARTER_BEFORE = When(quarters_back=4), When(quarters_back=1)


def periods_meant(
    stated: StatedFigure, calendar: FiscalCalendar, unsaid: Sequence[Period]
) -> list[Period]:
    """One where the words settle it. `unsaid` are those that it may be of if they name none."""
    periods = list(unsaid)
    if stated.when and stated.when != When():
        is_ahead = stated.status is FigureStatus.GUIDANCE
        periods = list(filter(None, [calendar.resolve(stated.when, ahead=is_ahead)]))
    if not stated.is_earlier:
        return periods
    earlier = (each for period in periods for each in _compared(stated, calendar, period))
    return list(dict.fromkeys(earlier))


def bases_meant(stated: StatedFigure, calendar: FiscalCalendar, period: Period) -> list[Period]:
    """What it is compared with, the likeliest first. A change is on the year unless it says."""
    # In "up 5%, against 3% in 2023", the year is the 3%'s own.
    return _compared(replace(stated, base=None) if stated.is_earlier else stated, calendar, period)


def _compared(stated: StatedFigure, calendar: FiscalCalendar, period: Period) -> list[Period]:
    if stated.base and stated.base != When():
        return list(filter(None, [calendar.compared_with(period, stated.base)]))
    found = [calendar.compared_with(period, _A_YEAR_BEFORE)]
    if period.fiscal_year and (last_year := calendar.period(period.fiscal_year - 1)):
        found.append(last_year.closing)
    if stated.nature is not Nature.CHANGE and period.months <= 3 and stated.base is None:
        found.append(calendar.compared_with(period, _A_QUARTER_BEFORE))
    return list(dict.fromkeys(filter(None, found)))


def as_figure(
    stated: StatedFigure,
    calendar: FiscalCalendar,
    source: FigureSource,
    unsaid: Sequence[Period] = (),
) -> Figure:
    """It has a metric, and is the whole company's, only if no other word narrows that metric."""
    periods = periods_meant(stated, calendar, unsaid)
    period = periods[0] if len(periods) == 1 else None
    is_change = stated.nature is Nature.CHANGE
    bases = bases_meant(stated, calendar, period) if period and is_change else []
    low, high = stated.ends or (stated.amount.amount, None)
    measure = _line_item(stated.words, stated.metric, stated.basis)
    return Figure(
        amount=low if high else _signed(low, stated.direction if is_change else stated.sign),
        high=high,
        hedge=stated.amount.hedge,
        source=source,
        measure=measure,
        scope=() if measure and measure.metric and not stated.is_part else None,
        period=period,
        basis=stated.basis or GAAP,
        nature=stated.nature,
        changed_from=next(iter(bases), None),
        share_of=_line_item(stated.share_of, None, None),
        status=stated.status,
    )


def _signed(amount: Amount, sign: int) -> Amount:
    return replace(amount, value=abs(amount.value) * sign) if sign else amount


def _line_item(words: Sequence[Word], key: str | None, basis: str | None) -> LineItem | None:
    named = [word for word in words if word.use not in (WordUse.LIGHT, WordUse.VERB)]
    if not named:
        return None
    is_plain = key is not None and all(word.use is WordUse.METRIC for word in named)
    metric = metrics.get(key) if key and is_plain else None
    if metric and basis not in (None, GAAP):
        metric = metrics.adjusted(metric)
    return LineItem(
        metric.key if metric else None, " ".join(dict.fromkeys(word.text for word in named))
    )
