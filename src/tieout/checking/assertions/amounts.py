"""Amounts as matching sees them: money, a percentage, points, or a number of any kind."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount, Unit, WrittenAmount
from tieout.core.amounts.prose import amounts_in
from tieout.core.amounts.words import DIGITS

# Whether it is per share, or counts shares, is matched with the words of the subject.
_BROADER = {Unit.PER_SHARE: Unit.MONEY, Unit.SHARES: Unit.NUMBER, Unit.MULTIPLE: Unit.NUMBER}
_SHOWN_STEP = Decimal("0.01")


def amounts_to_match(text: str) -> list[WrittenAmount]:
    return [replace(amount, unit=unit_of(amount)) for amount in amounts_in(text)]


def unit_of(amount: Amount) -> Unit:
    return _BROADER.get(amount.unit, amount.unit) if amount.unit else Unit.NUMBER


def is_multiple(amount: WrittenAmount) -> bool:
    return amount.text.lower().endswith(("x", "×", "times"))


def shown(value: Decimal, unit: Unit, currency: str | None) -> str:
    """To two places, since a result of division has no last digit."""
    amount = Amount(value, unit, currency if unit is Unit.MONEY else None)
    step = _SHOWN_STEP**2 if amount.is_rate else _SHOWN_STEP
    return in_full(replace(amount, value=(value / step).to_integral_value() * step))


def rewritten(amount: WrittenAmount, value: Decimal) -> str:
    """Another value in this amount's unit and rounding, or in its own scale if that is far."""
    number = re.search(DIGITS, amount.text)
    is_near = abs(amount.value) / 100 <= abs(value) <= abs(amount.value) * 100
    if number is None or not (is_near or amount.is_rate):
        return shown(value, amount.unit, amount.currency)
    last_place = (amount.step / amount.scale).normalize()
    rounded = (abs(value) / amount.scale).quantize(last_place, ROUND_HALF_UP)
    before, after = amount.text[: number.start()], amount.text[number.end() :]
    text = re.sub(r"[-−–+()]", "", before) + f"{rounded:,f}" + after.replace(")", "")
    return f"-{text}" if value < 0 else text
