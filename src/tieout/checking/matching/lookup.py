"""Finds what a filing prints by value alone, whatever its words."""

from collections.abc import Iterator

from tieout.checking.evidence.printed import PrintedFigure
from tieout.checking.matching.candidates import contender
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.sources import Holdings
from tieout.checking.models import Field
from tieout.core.amounts.models import Amount

_SCALES = (1, 10**3, 10**6, 10**9)
_SURE_DIGITS = 3
"""With so many, the same digits in another scale are no coincidence."""


def with_the_value(sought: Sought, holdings: Holdings) -> Iterator[NearMiss]:
    stated = sought.stated
    written = stated.ends[0] if stated.ends else stated.amount
    size = abs(float(written.value))
    reach = float(written.step or 0) + (size / 10 if stated.amount.hedge else 0)
    for ledger in holdings.ledgers:
        matcher = holdings.matcher(stated.words + stated.share_of, stated.inherited, ledger)
        found = (
            (caption, printed)
            for index in holdings.indexes(ledger)
            for caption, printed in index.between(size - reach, size + reach)
            if holdings.counts(caption)
        )
        for caption, printed in found:
            if (scaling := _scaling(written, printed)) is not None:
                fields = tuple(dict.fromkeys([*sought.differences(caption, printed), *scaling]))
                likeness = matcher.likeness(caption)
                yield NearMiss(
                    contender(caption, likeness, printed, sought.period_of(printed)), fields
                )


def with_the_others(sought: Sought, holdings: Holdings) -> set[PrintedFigure]:
    """Those that have another of the claim's amounts."""
    return {
        printed
        for amount in sought.others
        if amount.digits > 1
        for ledger in holdings.ledgers
        for index in holdings.indexes(ledger)
        for _, printed in index.between(*_span(amount))
        if printed.quote and _scaling(amount, printed) == []
    }


def _span(amount: Amount) -> tuple[float, float]:
    size, step = abs(float(amount.value)), float(amount.step or 0)
    return size - step, size + step


def with_the_digits(sought: Sought, holdings: Holdings) -> Iterator[NearMiss]:
    """Cells of unknown scale that have the value at some scale, in rows that the claim may name."""
    stated = sought.stated
    if stated.amount.is_rate or holdings.cited is not None:
        return
    for ledger in holdings.ledgers:
        matcher = holdings.matcher(stated.words, stated.inherited, ledger)
        for scale in _SCALES:
            size, reach = (abs(float(n / scale)) for n in (stated.amount.value, stated.amount.step))
            for caption, printed in ledger.unscaled.between(size - reach, size + reach):
                is_named = any(name & matcher.claim.said for name in caption.names)
                is_sure = is_named or stated.amount.digits >= _SURE_DIGITS
                if is_sure and stated.amount.admits(printed.figure.amount.value * scale):
                    found = contender(caption, matcher.likeness(caption), printed, None)
                    yield NearMiss(found, (Field.UNIT,))


def _scaling(written: Amount, printed: PrintedFigure) -> list[Field] | None:
    """No field if it has the value, the unit if it has only the digits, and otherwise None."""
    amount, high = printed.figure.amount, printed.figure.high
    if amount.is_rate != written.is_rate and amount.unit is not None:
        return None
    if written.admits(amount.value) or (high and written.admits(high.value)):
        return []
    has_digits = written.digits >= _SURE_DIGITS and written.admits(amount.value / amount.scale)
    return [Field.UNIT] if has_digits else None
