"""What goes into an expression, and what comes out."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Generic, TypeVar

from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions.syntax import Expression
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period

SourceT = TypeVar("SourceT", covariant=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class TermValue(Generic[SourceT]):
    """A term's value in one period, as the caller knows it."""

    label: str
    amount: Amount
    measure: Measure
    """Flows add up to twelve months, and a balance is that of their last day."""
    source: SourceT
    """The caller's own record of it, which comes back among a result's `sources`."""
    filed: date | None = None
    """When it was last reported."""
    recast_on: date | None = None
    """When a filing changed it materially. What was last reported before then is not comparable."""


@dataclass(frozen=True, slots=True)
class DefinedTerm:
    """A caller's own term that is worked out from others, as a score is."""

    label: str
    unit: Unit
    formulas: tuple[Expression, ...]
    """The first that has a result gives it."""


@dataclass(frozen=True, slots=True)
class Missing:
    """There is no result."""

    reason: str
    is_across_a_recast: bool = False
    """Its terms are known, but not on one basis."""


@dataclass(frozen=True, slots=True)
class Computed(Generic[SourceT]):
    """A result, with the results that it was worked out from."""

    expression: Expression
    amount: Amount
    period: Period | None = None
    """That of its first term. None for a bare number."""
    operands: tuple["Computed[SourceT]", ...] = ()
    given: TermValue[SourceT] | None = None
    """Set when the caller gave it."""
    label: str = ""
    """Set for a term, whether given or worked out."""
    filed: date = date.max
    """The earliest day on which any of its terms was last reported."""
    recast_on: date = date.min
    """The latest day on which any of its terms was recast."""

    @property
    def value(self) -> Decimal:
        """For a condition, 1 when it holds and 0 when it does not."""
        return self.amount.value

    @property
    def sources(self) -> list[SourceT]:
        """Each once, in the order used."""
        return list({id(given.source): given.source for given in self._given()}.values())

    def _given(self) -> Iterator[TermValue[SourceT]]:
        if self.given:
            yield self.given
        for operand in self.operands:
            yield from operand._given()
