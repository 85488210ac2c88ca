"""The tree of an expression. It knows no company, so each caller may evaluate it in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Operator = Literal["+", "-", "*", "/", "**", "<", "<=", ">", ">=", "==", "!="]
Function = Literal[
    "negative", "abs", "positive", "min", "max", "sum", "average",
    "growth", "cagr", "change", "count", "and", "or", "not",
]  # fmt: skip
COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!="})


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal


@dataclass(frozen=True, slots=True)
class Days:
    """The length of the period."""


@dataclass(frozen=True, slots=True)
class TermRef:
    """A metric's key, or a name that the caller supplies: `segment("Cloud", revenue)`."""

    name: str
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    operator: Operator
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, slots=True)
class FunctionCall:
    """`growth`, `cagr` and `change` have two operands: the later value, then the earlier."""

    function: Function
    operands: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Earlier:
    """Its operand so many years before, or so many periods: quarters, for a quarter."""

    operand: "Expression"
    years: int = 0
    periods: int = 0


@dataclass(frozen=True, slots=True)
class InPeriod:
    operand: "Expression"
    fiscal_year: int
    fiscal_period: str = "FY"


@dataclass(frozen=True, slots=True)
class Trailing:
    """Its operand over the twelve months that end with the period."""

    operand: "Expression"


Expression = Number | Days | TermRef | Operation | FunctionCall | Earlier | InPeriod | Trailing


def walk(expression: Expression) -> Iterator[Expression]:
    """It and everything in it."""
    yield expression
    match expression:
        case Operation(_, left, right):
            yield from walk(left)
            yield from walk(right)
        case FunctionCall(_, operands):
            for operand in operands:
                yield from walk(operand)
        case Earlier(operand) | InPeriod(operand) | Trailing(operand):
            yield from walk(operand)


def terms_in(expression: Expression) -> list[TermRef]:
    """Each once, in the order written."""
    return list(dict.fromkeys(node for node in walk(expression) if isinstance(node, TermRef)))


def is_condition(expression: Expression) -> bool:
    """It is true or false, and not a number."""
    match expression:
        case Operation(operator):
            return operator in COMPARISONS
        case FunctionCall(function):
            return function in ("and", "or", "not")
        case Earlier(operand) | InPeriod(operand) | Trailing(operand):
            return is_condition(operand)
    return False
