"""A filing that gives the same amount with the other sign has not restated it: one is wrong."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tieout.core.periods.fiscal import FiscalYear
from tieout.core.periods.models import Span
from tieout.financials.standard.readings import Reading

# Each is a span and then its parts, as pairs of quarter ends.
_SUMS = (
    ((0, 2), (0, 1), (1, 2)),
    ((0, 3), (0, 2), (2, 3)),
    ((0, 3), (0, 1), (1, 2), (2, 3)),
    ((0, 4), (0, 3), (3, 4)),
    ((0, 4), (0, 1), (1, 2), (2, 3), (3, 4)),
)


def without_flips(
    versions: dict[Span, list[Reading]], years: Sequence[FiscalYear]
) -> dict[Span, list[Reading]]:
    """Keeps the sign with which the quarters add up, or else the one that more filings give."""
    settled = dict(versions)
    for span, readings in versions.items():
        if len(readings) > 1 and (size := _flipped(readings)):
            wrong = _wrong_signs(span, size, versions, years)
            settled[span] = [reading for reading in readings if reading.amount not in wrong]
    return settled


def _flipped(readings: list[Reading]) -> Decimal | None:
    negatives = (-reading.amount for reading in readings if reading.amount < 0)
    return next((size for size in negatives if any(r.amount == size for r in readings)), None)


def _wrong_signs(
    span: Span, size: Decimal, versions: dict[Span, list[Reading]], years: Sequence[FiscalYear]
) -> set[Decimal]:
    for needed in _to_add_up(span, versions, years):
        # Earnings per share add up only roughly.
        if abs(abs(needed) - size) * 2 < size:
            return {-size if needed > 0 else size}
    above, below = (
        len({reading.facts[0].accession for reading in versions[span] if reading.amount == amount})
        for amount in (size, -size)
    )
    if above == below:
        return {size, -size}
    return {-size if above > below else size}


def _to_add_up(
    span: Span, versions: dict[Span, list[Reading]], years: Sequence[FiscalYear]
) -> Iterator[Decimal]:
    """What the span must be, by each sum whose other terms are known and not in doubt."""
    for year in (year for year in years if year.quarter_ends and year.start <= span.end):
        for ends in _SUMS:
            whole, *parts = terms = [year.between(*pair) for pair in ends]
            others = {t: versions[t] for t in terms if t and t != span and versions.get(t)}
            is_known = span in terms and len(others) == len(terms) - 1
            if is_known and not any(map(_flipped, others.values())):
                latest = {term: readings[-1].amount for term, readings in others.items()}
                of_parts = sum((latest[part] for part in parts if part in latest), Decimal(0))
                yield latest[whole] - of_parts if whole in latest else of_parts
