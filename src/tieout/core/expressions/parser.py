"""From text to a tree. Python's parser reads it, and nothing is ever run as Python."""

import ast
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from itertools import islice, pairwise

from tieout.core import metrics
from tieout.core.expressions import literals
from tieout.core.expressions.errors import ExpressionError
from tieout.core.expressions.syntax import (
    Days,
    Earlier,
    Expression,
    Function,
    FunctionCall,
    InPeriod,
    Number,
    Operation,
    Operator,
    TermRef,
    Trailing,
    is_condition,
    walk,
)

LONGEST = 1000
DEEPEST = 60
MOST_PERIODS = 100
MOST_NODES = 2000

_OPERATORS: dict[type[ast.AST], Operator] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip
_OF_ONE: dict[str, Function] = {"abs": "abs", "positive": "positive"}
_OF_MANY: dict[str, Function] = {"sum": "sum", "average": "average", "min": "min", "max": "max"}
_OF_TWO_PERIODS: dict[str, Function] = {"growth": "growth", "cagr": "cagr", "change": "change"}
_FUNCTIONS = (*_OF_ONE, *_OF_MANY, *_OF_TWO_PERIODS, "count", "prior", "previous", "ltm", "last")
_RUNS_NEED_A_FUNCTION = "Put a run of periods inside sum, average, min or max."


def parse(text: str, supplied: Collection[str] = ()) -> Expression:
    """`supplied` are the caller's own terms, which may be written bare or with arguments."""
    text = text.strip()
    if not text:
        raise ExpressionError("The expression is empty. Try: free_cash_flow / net_income")
    if len(text) > LONGEST:
        raise ExpressionError(f"That is {len(text):,} characters long. Shorten it to {LONGEST:,}.")
    try:
        tree = ast.parse(literals.masked(text), mode="eval")
    except SyntaxError as error:
        start = min((error.offset or len(text) + 1) - 1, len(text))
        raise ExpressionError(_unreadable(text, start, error), text, start, start + 1) from None
    except (RecursionError, MemoryError):
        raise ExpressionError("The expression is nested too deeply. Simplify it.") from None
    return _Reader(text, supplied).read(tree.body)


@cache
def formula_of(metric: metrics.Metric) -> Expression | None:
    return parse(metric.formula) if metric.formula else None


def _unreadable(text: str, start: int, error: SyntaxError) -> str:
    if "never closed" in error.msg or "unterminated" in error.msg:
        return "This is never closed."
    if start == len(text):
        return "The expression stops short."
    if text[start] == "=":
        return "Write == to compare."
    for mention in metrics.mentions(text):
        words = text[mention.start : mention.end]
        if mention.start <= start < mention.end and " " in words:
            return f"Write {words} as {mention.metric.key}."
    return "The expression cannot be read here."


class _Reader:
    def __init__(self, text: str, supplied: Collection[str]) -> None:
        self._text, self._supplied, self._depth = text, supplied, 0

    def read(self, node: ast.expr) -> Expression:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self._error(
                node, f"The expression is nested more than {DEEPEST} deep. Simplify it."
            )
        expression = self._allowed(node)
        # Runs of periods inside one another multiply.
        if next(islice(walk(expression), MOST_NODES, None), None):
            raise self._error(node, f"This has more than {MOST_NODES:,} parts. Use fewer periods.")
        self._depth -= 1
        return expression

    def _allowed(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant() if (value := literals.number(self._written(node))) is not None:
                return Number(value)
            case ast.Name(name):
                return self._name(node, name)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._number(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return _negative(self._number(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return FunctionCall("not", (self._condition(operand),))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                symbol = _OPERATORS[type(operator)]
                return Operation(symbol, self._number(left), self._number(right))
            case ast.Compare(left, tests, rest) if all(type(t) in _OPERATORS for t in tests):
                pairs = zip(tests, pairwise(map(self._number, [left, *rest])), strict=True)
                each = tuple(Operation(_OPERATORS[type(test)], *pair) for test, pair in pairs)
                return each[0] if len(each) == 1 else FunctionCall("and", each)
            case ast.BoolOp(operator, operands):
                conditions = tuple(map(self._condition, operands))
                return FunctionCall("and" if isinstance(operator, ast.And) else "or", conditions)
            case ast.Subscript(operand, inside):
                first, *others = self._periods(inside)
                if others:
                    raise self._error(node, _RUNS_NEED_A_FUNCTION)
                return InPeriod(self.read(operand), *first)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(node, name, arguments)
        raise self._error(node, "This is not a metric, a number or a function of them.")

    def _name(self, node: ast.expr, name: str) -> Expression:
        if name in self._supplied or metrics.find(name):
            return TermRef(name)
        if name == "days":
            return Days()
        if name in _FUNCTIONS:
            raise self._error(node, f"{name} is a function. Write, for example, {name}(revenue).")
        words = name.replace("_", " ")
        named = [m.metric.key for m in metrics.mentions(words) if m.end - m.start == len(words)]
        alike = get_close_matches(name, [*self._supplied, *(m.key for m in metrics.METRICS)], 1)
        raise self._error(node, f"There is no metric {name}.{_suggestion(named + alike)}")

    def _call(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Expression:
        if name in self._supplied:
            return TermRef(name, tuple(map(self._argument, arguments)))
        if name in _FUNCTIONS:
            return self._function(node, name, arguments)
        alike = get_close_matches(name, [*self._supplied, *_FUNCTIONS], 1)
        hint = _suggestion(alike) or f" The functions are {', '.join(_FUNCTIONS)}."
        raise self._error(node, f"There is no function {name}.{hint}")

    def _function(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Expression:
        match name, arguments:
            case "last", _:
                raise self._error(node, _RUNS_NEED_A_FUNCTION)
            case "count", [_, *_]:
                return FunctionCall("count", tuple(map(self._condition, arguments)))
            case "ltm", [operand]:
                return Trailing(self._undated(operand, f"{name}(revenue)"))
            case "prior", [operand, *count] if len(count) < 2:
                return Earlier(self.read(operand), years=self._count(*count))
            case "previous", [operand, *count] if len(count) < 2:
                inner = self._undated(operand, f"{name}(revenue)")
                return Earlier(inner, periods=self._count(*count))
            case _, [operand] if name in _OF_ONE:
                return FunctionCall(_OF_ONE[name], (self._number(operand),))
            case _, [_, *_] if name in _OF_MANY:
                operands = tuple(each for argument in arguments for each in self._run(argument))
                if len(operands) < 2:
                    raise self._error(node, f"Give it several values: {name}(last(revenue, 3)).")
                return FunctionCall(_OF_MANY[name], operands)
            case _, [operand, *base] if name in _OF_TWO_PERIODS and len(base) < 2:
                later = self._number(operand)
                if base and not isinstance(base[0], ast.Constant | ast.UnaryOp):
                    return FunctionCall(_OF_TWO_PERIODS[name], (later, self._number(base[0])))
                years = self._count(*base)
                return FunctionCall(_OF_TWO_PERIODS[name], (later, Earlier(later, years=years)))
        raise self._error(node, f"{name} does not take {len(arguments)} arguments.")

    def _run(self, node: ast.expr) -> list[Expression]:
        """The values of `revenue[FY2022:FY2024]` or `last(revenue, 3)`, oldest first."""
        match node:
            case ast.Subscript(operand, inside):
                inner = self._number(operand)
                return [InPeriod(inner, *period) for period in self._periods(inside)]
            case ast.Call(ast.Name("last"), [operand, count], []):
                inner = self._undated(operand, "sum(last(revenue, 4))")
                backs = reversed(range(1, self._count(count)))
                return [*(Earlier(inner, periods=back) for back in backs), inner]
            case ast.Call(ast.Name("last")):
                raise self._error(node, "last takes a value and a count: last(revenue, 3).")
        return [self._number(node)]

    def _periods(self, node: ast.expr) -> list[tuple[int, str]]:
        match [literals.period(end) for end in self._written(node).split(":")]:
            case [(year, part)]:
                return [(year, part)]
            case [(first, "FY"), (last, "FY")]:
                periods = [(year, "FY") for year in range(first, last + 1)]
            case [(first, opening), (last, closing)] if opening[0] == closing[0] == "Q":
                quarters = ((y, f"Q{n}") for y in range(first, last + 1) for n in (1, 2, 3, 4))
                periods = [q for q in quarters if (first, opening) <= q <= (last, closing)]
            case _:
                raise self._error(node, "Write a period as FY2024 or Q2 FY2025, or FY2022:FY2024.")
        if not 0 < len(periods) <= MOST_PERIODS:
            raise self._error(node, f"A run has 1 to {MOST_PERIODS} periods, the earliest first.")
        return periods

    def _count(self, node: ast.expr | None = None) -> int:
        if node is None:
            return 1
        written = self._written(node)
        if not written.isdecimal() or not 0 < int(written) <= MOST_PERIODS:
            raise self._error(node, f"This must be a whole number from 1 to {MOST_PERIODS}.")
        return int(written)

    def _argument(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str()):
                return self._written(node)[1:-1]
            case ast.Name(name) if isinstance(self._name(node, name), TermRef):
                return name
        raise self._error(node, "This must be a metric, or words in quotation marks.")

    def _number(self, node: ast.expr) -> Expression:
        if is_condition(expression := self.read(node)):
            raise self._error(node, "This is true or false, and a number is needed.")
        return expression

    def _undated(self, node: ast.expr, example: str) -> Expression:
        """For a function whose meaning turns on the period that it is worked out in."""
        expression = self._number(node)
        if any(isinstance(part, InPeriod) for part in walk(expression)):
            raise self._error(node, f"Name the period outside, as in {example}[Q2 FY2025].")
        return expression

    def _condition(self, node: ast.expr) -> Expression:
        if not is_condition(expression := self.read(node)):
            raise self._error(node, "This is a number. Compare it with something, as in > 0.")
        return expression

    def _written(self, node: ast.expr) -> str:
        return self._text[node.col_offset : node.end_col_offset]

    def _error(self, node: ast.expr, problem: str) -> ExpressionError:
        return ExpressionError(problem, self._text, node.col_offset, node.end_col_offset or 0)


def _negative(expression: Expression) -> Expression:
    if isinstance(expression, Number):
        return Number(-expression.value)
    return FunctionCall("negative", (expression,))


def _suggestion(names: list[str]) -> str:
    return f" Did you mean {names[0]}?" if names else ""
