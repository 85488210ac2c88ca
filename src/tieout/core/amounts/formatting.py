"""Prints amounts. Whatever is printed here, the readers read back."""

from decimal import ROUND_HALF_UP, Decimal

from tieout.core.amounts.models import HUNDREDTH, ONE, Amount, Unit
from tieout.core.amounts.words import CURRENCY_SIGNS, SCALE_NAMES

_SIGNS = {code: sign for sign, code in reversed(CURRENCY_SIGNS.items())} | {"USD": "$"}
_SUFFIXES = {Unit.PERCENT: "%", Unit.POINTS: " points", Unit.MULTIPLE: "x"}
_WORDED_POWERS = (12, 9, 6)
# 999.96 million is "1.00 billion", and not "1,000.0 million".
_ROUNDS_TO_ONE = Decimal("0.99995")


def in_words(amount: Amount) -> str:
    """Rounded for a sentence: `$391.0 billion`, `-$1.08`, `15.4 billion`, `46.2%`."""
    size = abs(amount.value)
    for power in _WORDED_POWERS:
        scaled = size.scaleb(-power)
        if scaled >= _ROUNDS_TO_ONE and not amount.is_rate:
            digits = _rounded(scaled, 2 if scaled < 10 else 1)
            return _dressed(amount, f"{digits} {SCALE_NAMES[power]}")
    is_small_change = size < 100 and size % 1
    return _dressed(amount, _digits(amount, places=2 if is_small_change else 0))


def in_full(amount: Amount) -> str:
    """With every digit that is known: `$46,743 million`, `$1.08`, `72.4%`, `$54.0 billion`."""
    size = abs(amount.value)
    scale, name = (HUNDREDTH if amount.is_rate else ONE), ""
    is_rounded = not size % 1000 and (amount.step or 1000) >= 1000
    for power in _WORDED_POWERS:
        is_round_millions = power == 6 and amount.scale == 1 and size >= 10**6 and is_rounded
        if amount.scale == 10**power or is_round_millions:
            scale, name = ONE.scaleb(power), f" {SCALE_NAMES[power]}"
    places = max(_places(size / scale), _places((amount.step or scale) / scale))
    if amount.is_money and not name and (places or amount.unit is Unit.PER_SHARE):
        places = max(places, 2)
    return _dressed(amount, _rounded(size / scale, min(places, 4)) + name)


def in_cell(amount: Amount, power: int = 0, places: int = 0) -> str:
    """For a table whose sums are in 10 to the `power`: `391,035`, `(1,696)`, `6.08`, `46.2%`."""
    text = _digits(amount, power, places) + _suffix(amount)
    return f"({text})" if amount.value < 0 else text


def _digits(amount: Amount, power: int = 0, places: int = 0) -> str:
    size = abs(amount.value)
    if amount.is_rate:
        return _rounded(size * 100, 1)
    if amount.unit is Unit.PER_SHARE:
        return _rounded(size, 4 if 0 < size < HUNDREDTH else 2)
    if amount.unit is Unit.MULTIPLE:
        return _rounded(size, 2 if size < 10 else 1)
    return _rounded(size.scaleb(-power), places)


def _dressed(amount: Amount, digits: str) -> str:
    minus = "-" if amount.value < 0 else ""
    sign = _SIGNS.get(amount.currency, f"{amount.currency} ") if amount.currency else ""
    return f"{minus}{sign}{digits}{_suffix(amount)}"


def _suffix(amount: Amount) -> str:
    return _SUFFIXES.get(amount.unit, "") if amount.unit else ""


def _places(number: Decimal) -> int:
    return max(0, -int(number.normalize().as_tuple().exponent))


def _rounded(number: Decimal, places: int) -> str:
    return f"{number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places):,.{places}f}"
