"""What the catalogue knows of a metric."""

from dataclasses import dataclass, field
from enum import StrEnum

from tieout.core.amounts.models import Unit
from tieout.core.metrics.recipes import Recipe


class Statement(StrEnum):
    """The heading that a metric is shown under, in the order shown."""

    INCOME = "Income statement"
    BALANCE = "Balance sheet"
    CASH_FLOW = "Cash flow"
    RATIOS = "Margins and growth"
    RETURNS = "Returns and turnover"
    SOLVENCY = "Liquidity and leverage"

    @property
    def has_amounts(self) -> bool:
        """The others have only ratios."""
        return self in (Statement.INCOME, Statement.BALANCE, Statement.CASH_FLOW)


class Measure(StrEnum):
    FLOW = "flow"
    """An amount over a period. Only these can be subtracted to give a quarter."""
    BALANCE = "balance"
    PER_SHARE = "per_share"
    SHARES = "shares"
    RATIO = "ratio"
    """A fraction: 0.25 is 25%."""
    MULTIPLE = "multiple"
    """So many times: a current ratio of 1.25."""
    DAYS = "days"

    @property
    def is_pure(self) -> bool:
        """It counts neither money nor shares."""
        return self in (Measure.RATIO, Measure.MULTIPLE, Measure.DAYS)

    @property
    def counts_shares(self) -> bool:
        """A stock split changes it."""
        return self in (Measure.PER_SHARE, Measure.SHARES)

    @property
    def unit(self) -> Unit:
        return _UNITS.get(self, Unit.MONEY)


MEASURES_IN: dict[Unit, tuple[Measure, ...]] = {
    Unit.MONEY: (Measure.FLOW, Measure.BALANCE),
    Unit.PER_SHARE: (Measure.PER_SHARE,),
    Unit.SHARES: (Measure.SHARES,),
    Unit.PERCENT: (Measure.RATIO,),
    Unit.POINTS: (Measure.RATIO,),
    Unit.MULTIPLE: (Measure.MULTIPLE,),
    Unit.NUMBER: (Measure.DAYS, Measure.MULTIPLE, Measure.SHARES),
}
"""What an amount in each unit may be."""
_UNITS = {
    Measure.PER_SHARE: Unit.PER_SHARE,
    Measure.SHARES: Unit.SHARES,
    Measure.RATIO: Unit.PERCENT,
    Measure.MULTIPLE: Unit.MULTIPLE,
    Measure.DAYS: Unit.NUMBER,
}


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    statement: Statement = field(compare=False)
    measure: Measure = field(compare=False)
    definition: str = field(default="", compare=False, repr=False)
    wordings: str = field(default="", compare=False, repr=False)
    """Its other names, between commas, with `[optional]` words and `(either|or)` choices.

    The first is the one that filings print most.
    """
    loosely: str = field(default="", compare=False, repr=False)
    """Names, written likewise, that usually mean it in speech and may mean something else."""
    recipes: tuple[Recipe, ...] = field(default=(), compare=False, repr=False)
    """The ways to read it from tagged facts, best first."""
    parts: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Concepts that are terms of it, in a filing whose other lines bear that out."""
    formula: str = field(default="", compare=False, repr=False)
    """An expression that gives it where no recipe does."""
    is_for_banks: bool = field(default=True, compare=False, repr=False)
    """False when its formula means nothing for a company whose business is to borrow and lend."""
    is_signed: bool = field(default=False, compare=False, repr=False)
    """False when a negative amount can only be a tagging error."""
    adjusts: "Metric | None" = field(default=None, compare=False, repr=False)
    """For a company's adjusted version of a metric, that metric."""

    @property
    def is_instant(self) -> bool:
        """It holds at a period's end, and not over the period."""
        return self.statement is Statement.BALANCE
