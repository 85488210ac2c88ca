"""What each operator and function does to amounts."""

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal, DecimalException
from typing import Any

from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions.results import Computed, Missing
from tieout.core.expressions.syntax import COMPARISONS, Function, Operator
from tieout.core.periods.models import QUARTER_DAYS

LARGEST = Decimal(10) ** 30
OF_CONDITIONS = ("and", "or", "count")
"""Each of their operands stands on its own basis, whatever was recast in the others."""
_VALUES: dict[str, Callable[..., Decimal | bool]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "**": operator.pow, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "not": operator.not_,
    "negative": operator.neg, "abs": abs, "positive": operator.pos, "min": min, "max": max,
    "change": operator.sub,
    "growth": lambda later, earlier: later / earlier - 1,
    "sum": lambda *values: sum(values, Decimal(0)),
    "count": lambda *values: sum(values, Decimal(0)),
    "average": lambda *values: sum(values, Decimal(0)) / len(values),
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
}  # fmt: skip
_SIZES = (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES)
_PRODUCTS = {
    ("/", Unit.MONEY, Unit.SHARES): Unit.PER_SHARE,
    ("/", Unit.MONEY, Unit.PER_SHARE): Unit.SHARES,
    ("*", Unit.PER_SHARE, Unit.SHARES): Unit.MONEY,
    ("*", Unit.SHARES, Unit.PER_SHARE): Unit.MONEY,
}


def apply(name: Operator | Function, operands: Sequence[Computed[Any]]) -> Amount | Missing:
    values = [operand.amount.value for operand in operands]
    currencies = {operand.amount.currency for operand in operands} - {None}
    if len(currencies) > 1:
        return Missing(f"Its terms are in {' and '.join(sorted(map(str, currencies)))}.")
    if name == "positive" and values[0] <= 0:
        return Missing(f"{operands[0].label or 'A term'} is not above zero, as it must be here.")
    if name in ("growth", "cagr") and not values[0] >= 0 < values[1]:
        return Missing("A change from zero, from a loss or into one has no percentage.")
    unit = unit_of(name, [operand.amount.unit for operand in operands])
    if isinstance(unit, Missing):
        return unit
    try:
        value = _compound(*operands) if name == "cagr" else Decimal(_VALUES[name](*values))
    except DecimalException:
        is_power = name == "**"
        return Missing("That power has no value." if is_power else "It would divide by zero.")
    if isinstance(value, Missing):
        return value
    if abs(value) > LARGEST:
        return Missing("The result is too large to be a figure.")
    is_money = unit in (Unit.MONEY, Unit.PER_SHARE)
    return Amount(value, unit, next(iter(currencies), None) if is_money else None)


def _compound(later: Computed[Any], earlier: Computed[Any]) -> Decimal | Missing:
    days = (later.period.end - earlier.period.end).days if later.period and earlier.period else 0
    quarters = round(days / QUARTER_DAYS)
    if quarters <= 0:
        return Missing("Compound growth needs a later value, and then an earlier one.")
    return (later.value / earlier.value) ** (Decimal(4) / quarters) - 1


def unit_of(name: Operator | Function, units: list[Unit | None]) -> Unit | Missing | None:
    """A bare number has no unit, and takes that of whatever it meets."""
    if name in ("growth", "cagr"):
        return Unit.PERCENT
    if name == "count":
        return Unit.NUMBER
    if name in ("*", "/", "**"):
        return _unit_of_product(name, *units)
    known = [unit for unit in units if unit]
    if len(set(known)) > 1 and any(unit in _SIZES for unit in known):
        kinds = " and ".join(dict.fromkeys(unit.name.lower().replace("_", " ") for unit in known))
        return Missing(f"Its terms are of different kinds: {kinds}.")
    if name in COMPARISONS or not known:
        return None
    is_difference = name in ("-", "change") and known == [Unit.PERCENT, Unit.PERCENT]
    return Unit.POINTS if is_difference else known[0]


def _unit_of_product(name: str, left: Unit | None, right: Unit | None) -> Unit | None:
    if left in _SIZES and right in _SIZES:
        return _PRODUCTS.get((name, left, right), Unit.NUMBER)
    if left in _SIZES and name != "**":
        return left
    if right in _SIZES and name == "*":
        return right
    return Unit.NUMBER if left or right else None
