"""Actual results against guidance, on the same basis only."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum

from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.core.amounts.ranges import Bounds
from tieout.core.figures import GAAP, Figure, FigureStatus, Nature
from tieout.financials.guidance.models import Guided

_SMALLEST_SPLIT = Decimal("1.4")
_TENTH_OF_A_POINT = Decimal("0.001")


class Landing(StrEnum):
    ABOVE = "above"
    WITHIN = "within"
    BELOW = "below"


@dataclass(frozen=True, slots=True)
class GuidanceOutcome:
    actual: Figure
    bounds: Bounds

    @property
    def by(self) -> Amount:
        """How far past the nearer end it is, with its sign. Zero within the range."""
        amount, (low, high) = self.actual.amount, self.bounds.values
        past = Decimal(0)
        if high is not None and amount.value > high:
            past = amount.value - high
        elif low is not None and amount.value < low:
            past = amount.value - low
        # "About $2.2 billion" is met by whatever rounds to it.
        if self.bounds.is_point and 2 * abs(past) <= (self.bounds.ends[0].step or 0):
            past = Decimal(0)
        return replace(amount, value=past, unit=Unit.POINTS if amount.is_rate else amount.unit)

    @property
    def landing(self) -> Landing:
        past = self.by.value
        return Landing.ABOVE if past > 0 else Landing.BELOW if past < 0 else Landing.WITHIN

    @property
    def from_midpoint(self) -> Decimal | None:
        """As a fraction of the midpoint or, for a rate, as a difference. None for a floor."""
        middle, amount = self.bounds.middle, self.actual.amount
        if len(self.bounds.ends) < 2 or not (middle or amount.is_rate):
            return None
        past = amount.value - middle
        return past if amount.is_rate else round(past / abs(middle), 4)

    def __str__(self) -> str:
        if self.landing is Landing.WITHIN:
            return "within" if len(self.bounds.ends) == 2 and not self.bounds.is_point else "met"
        return f"{self.landing} by {in_words(replace(self.by, value=abs(self.by.value)))}"


@dataclass(frozen=True, slots=True, kw_only=True)
class TrackRecord:
    """How one measure has come in against its last guidance, over all periods."""

    label: str
    above: int
    within: int
    below: int


def records_of(outcomes: Iterable[tuple[Guided, GuidanceOutcome | None]]) -> list[TrackRecord]:
    counts = defaultdict[str, Counter[Landing]](Counter)
    for guided, outcome in outcomes:
        if outcome:
            counts[guided.label][outcome.landing] += 1
    return [
        TrackRecord(
            label=label,
            above=count[Landing.ABOVE],
            within=count[Landing.WITHIN],
            below=count[Landing.BELOW],
        )
        for label, count in counts.items()
    ]


class Actuals:
    """Results as they were first reported, since a recast or a split would change the basis."""

    def __init__(self, figures: Iterable[Figure]) -> None:
        self._figures = defaultdict[tuple[object, ...], list[Figure]](list)
        self._shares: dict[date, Decimal] = {}
        for figure in figures:
            is_level = figure.status is FigureStatus.ACTUAL and figure.nature is Nature.LEVEL
            if is_level and figure.measure and figure.measure.metric and figure.period:
                key = figure.measure.metric, figure.scope, _basis(figure), figure.period.label
                self._figures[key].append(figure)
                if figure.measure.metric == "diluted_shares" and figure.source.filed:
                    self._shares.setdefault(figure.source.filed, figure.amount.value)

    def is_split_between(self, guided: Guided, day: date | None) -> bool:
        """Whether guidance per share is in other shares than those reported by that day."""
        if guided.figure.amount.unit is not Unit.PER_SHARE:
            return False
        then, now = self._shares_on(guided.figure.source.filed), self._shares_on(day)
        return bool(then and now and max(then, now) > _SMALLEST_SPLIT * min(then, now))

    def _shares_on(self, day: date | None) -> Decimal | None:
        known = [filed for filed in self._shares if day and filed <= day]
        return self._shares[max(known)] if known else None

    def of(self, guided: Guided) -> Figure | None:
        """None where the guidance is for a measure of the company's own defining."""
        figure, period = guided.figure, guided.period
        if guided.proviso or not (figure.measure and figure.measure.metric):
            return None
        series = figure.measure.metric, figure.scope, _basis(figure)
        found = self._figures.get((*series, period.label), [])
        actual = _first_reported(found)
        if actual and self.is_split_between(guided, actual.source.filed):
            return None
        if actual and figure.nature is Nature.LEVEL:
            is_alike = actual.amount.is_rate == figure.amount.is_rate
            currencies = {actual.amount.currency, figure.amount.currency} - {None}
            return actual if is_alike and len(currencies) < 2 else None
        is_growth = figure.nature is Nature.CHANGE and figure.amount.unit is Unit.PERCENT
        if not (actual and is_growth and figure.basis == GAAP and period.fiscal_period == "FY"):
            return None  # A quarter's growth may be on the quarter before, or on the year before.
        year_before = replace(period, fiscal_year=(period.fiscal_year or 0) - 1)
        beside = self._figures.get((*series, year_before.label), [])
        base = _first_reported([f for f in beside if f.source.accession == actual.source.accession])
        if base is None or base.amount.value <= 0:
            return None
        growth = (actual.amount.value / base.amount.value - 1).quantize(_TENTH_OF_A_POINT)
        amount = Amount(growth, Unit.PERCENT, step=_TENTH_OF_A_POINT, scale=HUNDREDTH)
        return replace(actual, amount=amount, nature=Nature.CHANGE, changed_from=base.period)


def _basis(figure: Figure) -> str | None:
    return "adjusted" if figure.basis == "non-GAAP" else figure.basis


def _first_reported(figures: list[Figure]) -> Figure | None:
    """The most precise in the first filing that has any."""
    first = [f for f in figures if f.source.accession == figures[0].source.accession]
    return min(first, key=lambda figure: figure.amount.step or 0, default=None)
