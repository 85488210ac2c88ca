"""What each operator and function does to a column. A missing value is NaN."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from tieout.core.expressions.operations import LARGEST, OF_CONDITIONS
from tieout.core.expressions.syntax import COMPARISONS
from tieout.market.columns.reader import Array, Versions

_NOISE = 1e-13
"""Floats that differ by less than this share are the same decimal: 1.2 - 1 is 0.2."""


def _sum(*values: Array) -> Array:
    total = reduce(operator.add, values)
    return np.where(abs(total) <= _NOISE * reduce(np.maximum, map(abs, values)), 0.0, total)


def _less(left: Array, right: Array) -> Array:
    return _sum(left, -right)


def _ratio(later: Array, earlier: Array) -> Array:
    return np.where((later >= 0) & (earlier > 0), later / earlier, np.nan)


def _compound(later: Array, earlier: Array, quarters: Array) -> Array:
    yearly = _ratio(later, earlier) ** (4 / quarters)
    return np.where(quarters > 0, _less(yearly, np.ones_like(yearly)), np.nan)


_VALUES: dict[str, Callable[..., Array]] = {
    "+": _sum, "sum": _sum, "count": _sum, "-": _less, "change": _less,
    "*": operator.mul, "/": operator.truediv,
    "**": lambda base, power: np.where((base == 0) & (power == 0), np.nan, base**power),
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "not": np.logical_not,
    "negative": operator.neg, "abs": abs,
    "positive": lambda value: np.where(value > 0, value, np.nan),
    "growth": lambda later, earlier: _less(_ratio(later, earlier), np.ones_like(later)),
    "cagr": _compound,
    "average": lambda *values: _sum(*values) / len(values),
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "and": lambda *values: reduce(np.logical_and, values),
    "or": lambda *values: reduce(np.logical_or, values),
}  # fmt: skip


def combined(name: str, operands: Sequence[Versions], *more: Array) -> Versions:
    """Missing where an operand is, or where one was recast and another was not."""
    values = [operand.value for operand in operands]
    with np.errstate(all="ignore"):
        if name in COMPARISONS:
            value = _VALUES[name](_less(*values), 0)
        else:
            value = _VALUES[name](*values, *more)
    is_known = reduce(np.logical_and, (operand.is_known for operand in operands))
    value = np.where(is_known & (abs(value) <= float(LARGEST)), value, np.nan)
    if name in OF_CONDITIONS:
        return Versions.undated(value)
    filed = reduce(np.minimum, (operand.filed for operand in operands))
    recast_on = reduce(np.maximum, (operand.recast_on for operand in operands))
    return Versions(np.where(recast_on > filed, np.nan, value), filed, recast_on)
