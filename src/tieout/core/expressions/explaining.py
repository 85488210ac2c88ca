"""An expression in words, and a result's working in figures."""

from collections.abc import Iterator, Sequence
from typing import Any

from tieout.core import metrics
from tieout.core.amounts import formatting
from tieout.core.expressions.results import Computed
from tieout.core.expressions.syntax import (
    Days,
    Earlier,
    Expression,
    FunctionCall,
    InPeriod,
    Number,
    Operation,
    TermRef,
    Trailing,
    is_condition,
)
from tieout.text.lists import listed

_WORDS = {
    "+": "{} plus {}", "-": "{} less {}", "*": "{} times {}", "/": "{} over {}",
    "**": "{} to the power of {}", "<": "{} is below {}", "<=": "{} is at most {}",
    ">": "{} is above {}", ">=": "{} is at least {}", "==": "{} is {}", "!=": "{} is not {}",
    "negative": "minus {}", "abs": "the size of {}", "positive": "{}", "not": "not {}",
    "growth": "{} against {}", "cagr": "{} against {}, compounded yearly", "change": "{} less {}",
}  # fmt: skip
_LISTS = {
    "sum": "the sum", "average": "the average", "min": "the least", "max": "the greatest",
    "count": "the count",
}  # fmt: skip
_FIGURES = {
    "-": "{} − {}", "*": "{} × {}", "**": "{} ^ {}", "change": "{} − {}", "growth": "{} / {} − 1",
    "negative": "−{}", "positive": "{}", "not": "not {}",
}  # fmt: skip
_JOINED = {"sum": " + ", "and": " and ", "or": " or "}
_STRENGTH = {"+": 1, "-": 1, "change": 1, "growth": 1, "sum": 1, "*": 2, "/": 2, "**": 3}
_TIGHTEST = 4


def name_of(term: TermRef) -> str:
    metric = metrics.find(term.name)
    name = metric.label if metric else term.name.replace("_", " ").capitalize()
    return f"{name} ({', '.join(term.arguments)})" if term.arguments else name


def in_words(expression: Expression) -> str:
    """`Operating cash flow less capital expenditures`."""
    words = _words(expression)
    return words[0].upper() + words[1:]


def working(result: Computed[Any]) -> list[str]:
    """A line for each term, and then one for the result, unless that is a term too."""
    lines = list(dict.fromkeys(_lines(result)))
    return lines if result.label else [*lines, f"{_figures(result)} = {_shown(result)}"]


def _words(expression: Expression) -> str:
    match expression:
        case Number(value):
            return f"{value.normalize():,f}"
        case Days():
            return "the days in the period"
        case TermRef(name, ()) if metric := metrics.find(name):
            return metrics.in_a_sentence(metric)
        case TermRef():
            return name_of(expression)
        case Earlier(operand, years, periods):
            count, unit = (years, "year") if years else (periods, "period")
            distance = f"a {unit}" if count == 1 else f"{count} {unit}s"
            return f"{_whole(operand)} {distance} earlier"
        case InPeriod(operand, year, part):
            return f"{_whole(operand)} in {part} FY{year}".replace("FY FY", "FY")
        case Trailing(operand):
            return f"twelve months’ {_whole(operand)}"
        case Operation(name, left, right):
            return _WORDS[name].format(*_grouped(name, [(x, _words(x)) for x in (left, right)]))
        case FunctionCall(function, operands) if function in _LISTS:
            return f"{_LISTS[function]} of {listed([_whole(operand) for operand in operands])}"
        case FunctionCall(function, operands):
            parts = _grouped(function, [(operand, _words(operand)) for operand in operands])
            joint = _JOINED.get(function)
            return joint.join(parts) if joint else _WORDS[function].format(*parts)


def _whole(expression: Expression) -> str:
    return _words(expression) if _strength(expression) == _TIGHTEST else f"({_words(expression)})"


def _lines(result: Computed[Any]) -> Iterator[str]:
    for operand in result.operands:
        yield from _lines(operand)
    if result.label and result.period:
        steps = [*map(_figures, result.operands), _shown(result)]
        yield f"{result.label}, {result.period.label}: {' = '.join(steps)}"


def _figures(result: Computed[Any]) -> str:
    match result.expression:
        case Operation(name) | FunctionCall(name):
            parts = _grouped(name, [(x.expression, _figures(x)) for x in result.operands])
        case _:
            return _shown(result)
    if name in _FIGURES:
        return _FIGURES[name].format(*parts)
    if name in _JOINED or isinstance(result.expression, Operation):
        return _JOINED.get(name, f" {name} ").join(parts)
    return f"{name}({'; '.join(map(_figures, result.operands))})"


def _shown(result: Computed[Any]) -> str:
    if is_condition(result.expression):
        return "true" if result.value else "false"
    return formatting.in_full(result.amount)


def _grouped(name: str, operands: Sequence[tuple[Expression, str]]) -> list[str]:
    """In brackets where the order would otherwise be misread."""
    if name == "positive":
        return [text for _, text in operands]
    least = {"growth": 2, "cagr": 2, "negative": 3, "abs": 3, "**": 4}.get(name)
    own = _STRENGTH.get(name, -1 if name in ("and", "or") else 0)
    return [
        f"({text})" if _strength(operand) < (least or own + bool(place or own < 0)) else text
        for place, (operand, text) in enumerate(operands)
    ]


def _strength(expression: Expression) -> int:
    """How tightly it binds: conditions least, then sums, products, powers and single values."""
    match expression:
        case FunctionCall("positive", (operand,)):
            return _strength(operand)
        case FunctionCall("and" | "or"):
            return -1
        case Operation(name) | FunctionCall(name):
            return _STRENGTH.get(name, 0 if is_condition(expression) else _TIGHTEST)
    return _TIGHTEST
