"""The guidance that one filing gives."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.ranges import Bounds
from tieout.core.figures import GAAP, Figure, FigureSource, Nature
from tieout.core.periods.models import Period
from tieout.financials.prose.subjects import EXCLUDING

_GROWTH_OF = {
    "revenue": "revenue_growth",
    "operating_income": "operating_income_growth",
    "net_income": "net_income_growth",
    "eps_diluted": "eps_growth",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Guided:
    """One target, as one filing states it. Its figure always has a measure and a period."""

    figure: Figure
    text: str
    """Its sentence or its table's row."""
    prior: Bounds | None = None
    """The earlier guidance, where it is printed beside this."""
    proviso: str = ""
    """Words that redefine the measure, such as "including finance leases"."""
    states_basis: bool = False
    """Its own words or its headings give its basis, which is otherwise only supposed."""
    also_at: tuple[FigureSource, ...] = ()
    """Where else the filing states it."""

    @property
    def bounds(self) -> Bounds:
        return Bounds.of(self.figure.amount, self.figure.high, self.figure.hedge)

    @property
    def low(self) -> Decimal | None:
        return self.bounds.values[0]

    @property
    def high(self) -> Decimal | None:
        return self.bounds.values[1]

    @property
    def period(self) -> Period:
        assert self.figure.period
        return self.figure.period

    @property
    def metric(self) -> str | None:
        """The catalogue's key for the number itself: `revenue_growth` for a change in revenue."""
        key = self.figure.measure.metric if self.figure.measure else None
        if key is None or self.figure.nature is Nature.LEVEL:
            return key
        measured = metrics.get(key)
        growth = _GROWTH_OF.get(key.removesuffix("_adjusted"))
        if growth is None or self.figure.nature is not Nature.CHANGE:
            return None
        return f"{growth}_adjusted" if measured.adjusts else growth

    @property
    def label(self) -> str:
        """Such as "Revenue", "Organic revenue growth" or "Cloud: operating income"."""
        figure = self.figure
        assert figure.measure
        name = figure.measure.label
        if figure.measure.metric:
            name = metrics.in_a_sentence(
                metrics.get(figure.measure.metric.removesuffix("_adjusted"))
            )
        if figure.basis == EXCLUDING:
            name = f"{name} {EXCLUDING}"
        elif figure.basis and figure.basis != GAAP:
            name = f"{figure.basis} {name}"
        if figure.nature is Nature.CHANGE:
            name += " growth" if figure.amount.unit == "percent" else " change"
        elif figure.share_of:
            name += f", % of {figure.share_of.label}"
        name = ": ".join((*(part.name for part in figure.scope or ()), name))
        return name[0].upper() + name[1:]

    @property
    def title(self) -> str:
        return f"{self.label} ({self.proviso})" if self.proviso else self.label

    @property
    def target(self) -> tuple[object, ...]:
        """What it shares with every other statement of the same target."""
        figure = self.figure
        assert figure.measure
        # One company calls the same EPS "adjusted" here and "non-GAAP" there.
        basis = "adjusted" if figure.basis == "non-GAAP" else figure.basis
        return figure.measure.identity, figure.scope, basis, figure.nature, self.period.label


@dataclass(frozen=True, slots=True, kw_only=True)
class Remark:
    """Guidance that could not be made a number, kept as its sentence."""

    text: str
    source: FigureSource
    period: Period | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdrawal:
    text: str
    source: FigureSource
    day: date | None
    """The day that the sentence gives, or else the filing's."""
    periods: tuple[Period, ...] = ()
    """Empty for all that were still to come."""
    metrics: tuple[str, ...] = ()
    """Empty for all."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    filed: date | None = None
    reported: Period | None = None
    """The last quarter that had closed. Everything guided ends later."""
    targets: tuple[Guided, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def day(self) -> date:
        """To order it by. An exhibit by itself has no filing date."""
        return self.filed or (self.reported.end if self.reported else date.min)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(guided.figure for guided in self.targets)
