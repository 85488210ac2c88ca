"""An expression's working as a spreadsheet's formula."""

from collections.abc import Mapping

from tieout.core.expressions import Computed
from tieout.core.expressions.syntax import FunctionCall, Operation, TermRef
from tieout.core.periods.models import Period
from tieout.financials.models import Value

Places = Mapping[tuple[str, Period], str]
"""The cell that holds each metric in each period."""

_OPERATIONS = {"+": "{}+{}", "-": "{}-{}", "*": "{}*{}", "/": "{}/{}", "**": "{}^{}"}
_FUNCTIONS = {"change": "{}-{}", "growth": "{}/{}-1", "negative": "-{}", "positive": "{}"}
_BUILT_IN = {"abs": "ABS", "min": "MIN", "max": "MAX", "sum": "SUM", "average": "AVERAGE"}


def formula_for(result: Computed[Value], places: Places) -> str:
    """Empty for a reported value. A term that has no cell is written as its number."""
    while isinstance(result.expression, TermRef) and len(result.operands) == 1:
        if _place(result.operands[0], places):
            return _place(result.operands[0], places)
        result = result.operands[0]
    return _worked_out(result, places) if result.operands else ""


def _worked_out(result: Computed[Value], places: Places) -> str:
    terms = [_term(operand, places) for operand in result.operands]
    match result.expression:
        case Operation(name) if name in _OPERATIONS:
            return _OPERATIONS[name].format(*terms)
        case FunctionCall(function) if function in _FUNCTIONS:
            return _FUNCTIONS[function].format(*terms)
        case FunctionCall(function) if function in _BUILT_IN:
            return f"{_BUILT_IN[function]}({','.join(terms)})"
        case TermRef() if terms:
            return terms[0]
    return f"{result.value:f}"


def _term(result: Computed[Value], places: Places) -> str:
    text = _place(result, places) or _worked_out(result, places)
    return text if text.replace(".", "").isalnum() else f"({text})"


def _place(result: Computed[Value], places: Places) -> str:
    term = result.expression
    if isinstance(term, TermRef) and result.period:
        return places.get((term.name, result.period), "")
    return ""
