"""Whether a written value is a figure's, and how the writer would have put it if not."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.evidence.printed import NO_TERMS
from tieout.checking.matching.candidates import Contender, half_step
from tieout.checking.matching.terms import GENERIC
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import ONE, Amount, Hedge, Unit, WrittenAmount
from tieout.core.amounts.words import DIGITS
from tieout.core.figures import Nature

_DIGITS = re.compile(DIGITS)
_OPPOSED = {Hedge.OVER, Hedge.UNDER}
# Lines of one name differ this little where one is before the minority's share, or is accrued.
_A_VARIANT = Decimal("0.06")
_SLIPS_OF_SCALE = tuple(ONE.scaleb(power) for power in (-6, -3, -2, -1, 1, 2, 3, 6))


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
    if _is_too_coarse(stated.amount, amount.value):
        return False
    return stated.amount.admits(amount.value) or _is_round(stated.amount, amount.value)


def _is_too_coarse(written: WrittenAmount, value: Decimal) -> bool:
    """$627 million rounds to "$1 billion", but nobody who knew it would write that."""
    is_rounded = written.scale > 1 and written.hedge not in _OPPOSED
    return is_rounded and abs(abs(value) - abs(written.value)) > abs(written.value) / 10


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
    error = half_step(contender)
    reach = error + written.step * Decimal("0.5")
    if written.hedge:
        reach += abs(written.value) / 10
        if written.hedge is not Hedge.ABOUT:
            return (size > abs(written.value)) == (written.hedge is Hedge.OVER) or abs(
                size - abs(written.value)
            ) <= error
    return low - reach <= abs(written.value) <= high + reach


def are_alike(one: Contender, other: Contender) -> bool:
    """Whether two figures are the same but for rounding, or are variants of one line."""
    sizes = abs(one.amount.value), abs(other.amount.value)
    if abs(sizes[0] - sizes[1]) <= half_step(one) + half_step(other):
        return True
    if one.working and other.working and one.amount.is_rate:
        sizes = abs(one.printed[0].figure.amount.value), abs(other.printed[0].figure.amount.value)
    names = (set(each.caption.names) | {each.caption.names[0] - GENERIC} for each in (one, other))
    is_one_name = bool(set.intersection(*names) - {NO_TERMS})
    is_one_line = is_one_name and one.caption.scope == other.caption.scope
    return is_one_line and abs(sizes[0] - sizes[1]) <= _A_VARIANT * max(sizes)


def is_far_off(stated: StatedFigure, contender: Contender, times: int = 10) -> bool:
    """Whether it is of another order of size, and so is unlikely to be what the writer meant."""
    small, large = sorted((abs(stated.amount.value), abs(contender.amount.value)))
    is_far = large > times * small > 0 and not stated.amount.is_rate
    return is_far and not is_rescaled(stated, contender)


def is_rescaled(stated: StatedFigure, contender: Contender) -> bool:
    """Whether it has the written digits, in another scale."""
    written, value = stated.amount, contender.amount.value
    return any(
        abs(abs(value) * scale - abs(written.value))
        <= min(written.step / 2, abs(written.value) / 20)
        for scale in _SLIPS_OF_SCALE
    )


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
