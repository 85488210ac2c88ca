"""One shape for every figure that can be evidence: a fact, a table cell, prose or arithmetic."""

from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from tieout.checking.assertions.amounts import shown
from tieout.checking.assertions.terms import Terms
from tieout.checking.evidence.quarters import Quarters
from tieout.checking.models import Evidence
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import When
from tieout.parsing.models import Fact


class Origin(Enum):
    FACT = auto()
    CELL = auto()
    PROSE = auto()
    FORMULA = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a figure measures."""

    names: tuple[Terms, ...]
    """Other ways to say the same: a row's label, and its concept."""
    scope: tuple[tuple[Terms, ...], ...] = ()
    """Each part of the company that it is confined to, with the other names of that part."""
    context: Terms = frozenset()
    """The words around it: headings, a caption, the rest of its sentence."""
    is_on_a_statement: bool = False
    """Whether its row is in a primary financial statement, and not in a note."""
    own: Terms = frozenset()
    """Words that set it apart from the other figures of its sentence."""
    others: tuple[Terms, ...] = ()
    """Words that set each of those apart from it."""
    part_of: Terms | None = None
    """The words of the total that its sentence gives it as a part of."""
    whole: Terms = frozenset()
    """What its sentence says that it is a percentage of."""


@dataclass(frozen=True, slots=True)
class Entry:
    origin: Origin
    value: Decimal
    unit: Unit
    period: Quarters
    meaning: Meaning
    title: str
    series: Hashable
    """Shared by the same line in other periods."""
    source: str | None = None
    block_id: int | None = None
    quote: str = ""
    fact: Fact | None = None
    step: Decimal = Decimal(0)
    """What its last printed digit is worth."""
    is_change: bool = False
    """If so, `direction` says which way it went."""
    direction: int = 0
    base: When | None = None
    """What a printed change is measured from, if not a year earlier."""
    is_period_assumed: bool = False
    currency: str = "USD"
    """Of money, and of a number that may be money."""
    may_be_dollars: bool = False
    """A table prints the currency sign on few of its rows."""
    inputs: tuple["Entry", ...] = ()
    working: str = ""

    @property
    def is_tagged(self) -> bool:
        """Whether it is a tagged cell, or worked out from such cells alone."""
        return self.origin is Origin.FACT or (
            bool(self.inputs) and all(e.is_tagged for e in self.inputs)
        )

    @property
    def is_prose(self) -> bool:
        return self.origin is Origin.PROSE

    @property
    def in_dollars(self) -> bool:
        return self.unit is Unit.MONEY or self.may_be_dollars

    @property
    def shown(self) -> str:
        return shown(self.value, Unit.MONEY if self.in_dollars else self.unit, self.currency)

    @property
    def description(self) -> str:
        period = "" if self.is_period_assumed else f", {self.period}"
        return f"{self.title}{period}: {self.shown}"

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        if self.inputs:
            return tuple(dict.fromkeys(e for entry in self.inputs for e in entry.evidence))
        return (Evidence(self.source, self.block_id, self.quote, self.description, self.fact),)
