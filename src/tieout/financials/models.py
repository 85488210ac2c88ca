"""Facts as they were filed, and the statements that are built from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from tieout.core.metrics import Metric
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period
from tieout.financials.frames import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame


# These two are never changed, but a frozen record takes several times as long to make, and loading
# the market makes some twenty thousand for each company.
@dataclass(slots=True, unsafe_hash=True)
class FiledFact:
    """One version of a fact: what one filing said."""

    concept: str
    unit: str
    start: date | None
    end: date
    value: Decimal
    accession: str
    form: str
    filed: date
    filing_year: int | None = None
    """The fiscal year that the filing gives itself. The fact may be about an earlier one."""
    filing_period: str | None = None
    dimensions: tuple[tuple[str, str], ...] = ()
    parse_id: int | None = None
    block_id: int | None = None
    """With `parse_id`, the block that shows it, when the filing is stored."""
    cell: int | None = None
    """Its index in that row."""
    is_from_release: bool = False
    """It was read from an earnings release, and `concept` is the label of its row."""
    is_preliminary: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Value:
    metric: Metric
    period: Period
    amount: Decimal
    """As last reported. Shares and per-share figures are adjusted for later splits."""
    sources: tuple[FiledFact, ...]
    """The fact that reports it or, when derived, each fact in the formula."""
    formula: str = ""
    """How it was derived, worded for the reader. Empty when the company reported it."""
    original: "Value | None" = None
    """As first reported, when a later filing changed it by more than rounding or a split."""
    split_factor: Decimal = Decimal(1)
    """Today's shares for each share of the source filing. `source.value` is unadjusted."""
    restated_on: date | None = None
    is_by_formula: bool = False
    """It is worked out from other values of the statements."""
    released: "Value | None" = None
    """As the earnings release gave it, when the report then gave another amount."""

    @property
    def filed(self) -> date:
        """The day by which all of its sources had been filed."""
        facts = self.sources
        return facts[0].filed if len(facts) == 1 else max([fact.filed for fact in facts])

    @property
    def source(self) -> FiledFact:
        return self.sources[0]

    @property
    def accession(self) -> str:
        return self.source.accession

    @property
    def is_derived(self) -> bool:
        return bool(self.formula)

    @property
    def is_from_release(self) -> bool:
        return any(fact.is_from_release for fact in self.sources)

    @property
    def is_preliminary(self) -> bool:
        return any(fact.is_preliminary for fact in self.sources)

    @property
    def is_restated(self) -> bool:
        return self.original is not None

    @property
    def is_split_adjusted(self) -> bool:
        return self.split_factor != 1

    @property
    def row(self) -> FiledFact | None:
        """The fact whose parse and block show this very amount, and so can be cited for it."""
        as_filed = not self.is_derived and not self.is_split_adjusted
        return self.source if as_filed and self.source.block_id is not None else None


@dataclass(frozen=True)
class Split:
    ratio: Decimal
    """New shares for each old one: 10 for ten-for-one, 0.125 for one-for-eight."""
    first_filed: date
    """When the first filing that counts in the new shares was filed."""


@dataclass(frozen=True)
class Statements:
    values: tuple[Value, ...] = ()
    """In the order of the statements' lines, then oldest first."""
    splits: tuple[Split, ...] = ()
    currency: str = "USD"
    calendar: FiscalCalendar = field(default_factory=FiscalCalendar, compare=False, repr=False)

    @cached_property
    def years(self) -> list[Period]:
        """Oldest first, with any stub or other twelve months."""
        return _in_order(v.period for v in self.values if not v.period.is_quarter)

    @cached_property
    def quarters(self) -> list[Period]:
        """Oldest first."""
        return _in_order(v.period for v in self.values if v.period.is_quarter)

    @cached_property
    def metrics(self) -> list[Metric]:
        """Those with a value, in the order of the statements."""
        return list(dict.fromkeys(value.metric for value in self.values))

    def get(self, metric: str, period: Period) -> Value | None:
        return self._by_key.get((metric, period))

    def year_before(self, period: Period) -> Period | None:
        """The same period of the previous fiscal year."""
        return next(
            (
                earlier
                for earlier in (self.quarters if period.is_quarter else self.years)
                if earlier.fiscal_period == period.fiscal_period
                and 357 <= (period.end - earlier.end).days <= 378
            ),
            None,
        )

    def lines(self, periods: Iterable[Period]) -> list[tuple[Metric, list[Value | None]]]:
        """A table with these columns: each metric that has a value in one of them."""
        columns = list(periods)
        rows = [(metric, [self.get(metric.key, p) for p in columns]) for metric in self.metrics]
        return [(metric, cells) for metric, cells in rows if any(cells)]

    def to_pandas(self, *, quarterly: bool = False) -> "DataFrame":
        """A row for each line, by its key, and a column for each year or quarter."""
        periods = self.quarters if quarterly else self.years
        lines = self.lines(periods)
        rows = [[float(v.amount) if v else None for v in values] for _, values in lines]
        keys, labels = [metric.key for metric, _ in lines], [period.label for period in periods]
        return data_frame(rows, index=keys, columns=labels, dtype=float)

    def last(self, years: int) -> "Statements":
        """The latest whole years, their quarters and the quarters since."""
        whole = [period for period in self.years if period.fiscal_period != "LTM"]
        if len(whole) <= years:
            return self
        first = whole[-years]
        since = first.start or first.end
        return replace(self, values=tuple(v for v in self.values if v.period.end > since))

    @cached_property
    def _by_key(self) -> dict[tuple[str, Period], Value]:
        return {(value.metric.key, value.period): value for value in self.values}


def _in_order(periods: Iterable[Period]) -> list[Period]:
    return sorted(set(periods), key=lambda period: period.end)
