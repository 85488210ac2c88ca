"""Whether a written value is a figure's, and how the writer would have put it if not."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from tieout.checking.matching.candidates import Contender
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import ONE, Amount, Hedge, Unit
from tieout.core.amounts.words import DIGITS
from tieout.core.figures import Nature
from tieout.financials.figures.sentences.models import StatedFigure

_DIGITS = re.compile(DIGITS)
_OPPOSED = {Hedge.OVER, Hedge.UNDER}


def has_value(stated: StatedFigure, contender: Contender) -> bool:
    """In size. A range has both ends, and its middle is "about" or "the midpoint"."""
    amount, high = contender.amount, contender.high
    if stated.ends:
        ends = zip(stated.ends, (amount, high or amount), strict=True)
        return high is not None and all(written.admits(end.value) for written, end in ends)
    if high:
        is_centred = stated.is_midpoint or stated.amount.hedge is Hedge.ABOUT
        is_centred = is_centred or bool(
            re.search(r"plus or minus|±|\+/", contender.printed[0].quote)
        )
        return is_centred and stated.amount.admits((amount.value + high.value) / 2)
    if {stated.amount.hedge, contender.printed[0].figure.hedge} == _OPPOSED:
        return False
    return stated.amount.admits(amount.value) or _is_round(stated.amount, amount.value)


def _is_round(written: Amount, value: Decimal) -> bool:
    """The zeros of "26,000" and "$270 million" need not be digits."""
    zeros = ONE.scaleb(int(abs(written.value).normalize().as_tuple().exponent))
    if written.is_rate or written.step != written.scale or written.digits < 2:
        return False
    is_coarse = written.digits == 2 or zeros >= 100 * written.scale
    return is_coarse and replace(written, step=zeros).admits(value)


def could_be(stated: StatedFigure, contender: Contender) -> bool:
    """Whether rounding, by the writer or the company, might account for the difference."""
    written, size = stated.amount, abs(contender.amount.value)
    low, high = size, abs(contender.high.value) if contender.high else size
    if stated.ends:
        return contender.high is None and stated.ends[0].value <= size <= stated.ends[1].value
    error = contender.error or (contender.amount.step or Decimal(0)) / 2
    reach = error + written.step * Decimal("0.5")
    if written.hedge:
        reach += abs(written.value) / 10
        if written.hedge is not Hedge.ABOUT:
            return (size > abs(written.value)) == (written.hedge is Hedge.OVER) or abs(
                size - abs(written.value)
            ) <= error
    return low - reach <= abs(written.value) <= high + reach


def are_one(one: Contender, other: Contender) -> bool:
    """Whether two figures are the same but for rounding."""
    reach = sum(each.error or (each.amount.step or Decimal(0)) / 2 for each in (one, other))
    return abs(abs(one.amount.value) - abs(other.amount.value)) <= reach


def corrected(stated: StatedFigure, contender: Contender, with_sign: bool) -> str:
    """In the writer's own unit and rounding, where those can show it."""
    written, amount = stated.amount, contender.amount
    if contender.high:
        return f"{in_full(amount)} to {in_full(contender.high)}"
    size = abs(amount.value)
    shown = (size / written.step).to_integral_value(ROUND_HALF_UP) * written.step / written.scale
    is_in_scale = written.is_rate or 10 * written.step / written.scale <= shown < (
        100_000 if written.scale > 1 else 10**6
    )
    is_plain = _DIGITS.search(written.text) and not stated.ends and not written.has_sign
    is_alike = written.is_rate == amount.is_rate and (amount.unit is Unit.POINTS) == (
        written.unit is Unit.POINTS
    )
    if is_plain and is_in_scale and is_alike and shown:
        places = max(0, -int((written.step / written.scale).normalize().as_tuple().exponent))
        text = _DIGITS.sub(f"{shown:,.{places}f}", written.text, count=1)
    else:
        text = in_full(replace(amount, value=size))
    if not with_sign:
        return text
    if stated.nature is Nature.CHANGE:
        return f"{'up' if contender.sign > 0 else 'down'} {text}"
    return f"{'positive' if contender.sign > 0 else 'negative'} {text}"
