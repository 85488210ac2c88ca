"""The terms that an answer's expression may have, beside the catalogue's metrics."""

from collections.abc import Iterable
from dataclasses import dataclass

from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions import TermValue
from tieout.core.figures import FigureSource
from tieout.core.metrics import Measure
from tieout.errors import PermanentError
from tieout.financials.models import FiledFact
from tieout.ownership.figures import LABELS
from tieout.research.models import Citation

INSIDER_TERMS = tuple(LABELS)
GUIDANCE_TERMS = ("guidance", "guidance_low", "guidance_high")
SUPPLIED = ("segment", "line", *GUIDANCE_TERMS, *INSIDER_TERMS)


class TermError(PermanentError):
    """A term is written wrongly, or names more than one figure."""


@dataclass(frozen=True, kw_only=True)
class LineKind:
    unit: Unit | None
    is_balance: bool
    is_negative: bool = False
    """It is printed so, though it may be spoken of as an amount to take away."""


@dataclass(frozen=True)
class FigureSpot:
    accession: str
    parse_id: int
    block_id: int
    cell: int | None


def spots_of(sources: Iterable[FigureSource | FiledFact]) -> tuple[FigureSpot, ...]:
    """Of those that a stored filing shows."""
    return tuple(
        FigureSpot(source.accession, source.parse_id, source.block_id, source.cell)
        for source in sources
        if source.accession and source.parse_id is not None and source.block_id is not None
    )


@dataclass(frozen=True, kw_only=True)
class TermSource:
    """Where a term's value comes from."""

    provenance: str
    accession: str
    places: tuple[FigureSpot, ...] = ()
    """Each row that shows it. Empty unless all are stored."""
    citations: tuple[Citation, ...] = ()


Term = TermValue[TermSource]


def measure_of(amount: Amount, *, is_instant: bool) -> Measure:
    """Only money is known to add up over quarters: a count of users does not."""
    if is_instant:
        return Measure.BALANCE
    return Measure.FLOW if amount.unit is Measure.FLOW.unit else Measure.RATIO


def only(found: list[Term], name: str) -> Term | None:
    """The first, provided that the others agree with it."""
    if not found:
        return None
    first = found[0].amount
    if others := [
        term
        for term in found
        if not (first.admits(term.amount.value) or term.amount.admits(first.value))
    ]:
        labels = " or ".join(dict.fromkeys(f"“{term.label}”" for term in [found[0], *others[:2]]))
        raise TermError(f"“{name}” names several figures that differ: {labels}.")
    return found[0]
