"""Quantities made of quantities, each with its expression, its words and its unit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from tieout.answers.figures.books import Books
from tieout.answers.grammar.tokens import Quantity, UnreadError
from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.expressions import Missing, formula_of, terms_in
from tieout.core.expressions.operations import unit_of
from tieout.core.expressions.syntax import Operator

_WORDS = {"+": "plus", "-": "less", "*": "times", "/": "over", "**": "to the power of"}
_KEY = re.compile(r'"[^"]*"|[a-z_]+')


def combined(left: Quantity, operator: Operator, right: Quantity) -> Quantity:
    if operator == "*" and "100" in (left.text, right.text):  # a percentage is kept as a fraction
        return replace(left if right.text == "100" else right, unit=Unit.PERCENT)
    unit = unit_of(operator, [left.unit, right.unit])
    if operator in "+-":
        if signed := [each.words for each in (left, right) if each.is_printed_negative]:
            raise UnreadError(reason=f"“{signed[0]}” is printed as negative: its sign is unclear.")
        is_bare = any(each.text[0].isdigit() for each in (left, right))
        if isinstance(unit, Missing) or (is_bare and unit is Unit.MONEY):
            raise UnreadError(reason=f"{left.words} and {right.words} are of different kinds.")
    if operator == "/":
        _refuse_unclear_scope(left, right)
    return Quantity(
        text=f"({left.text} {operator} {right.text})",
        words=f"{_grouped(left, operator)} {_WORDS[operator]} {_grouped(right, operator, True)}",
        unit=None if isinstance(unit, Missing) else unit,
        is_balance=left.is_balance and right.is_balance,
        is_dated=left.is_dated or right.is_dated,
        operator=operator,
    )


def total(each: Sequence[Quantity]) -> Quantity:
    return reduce(lambda left, right: combined(left, "+", right), each)


def share(part: Quantity, whole: Quantity) -> Quantity:
    if part.is_pure and whole.metric in made_of([part.metric]):
        return part  # as in "operating margin as a percentage of revenue"
    if part.unit and whole.unit and part.unit is not whole.unit:
        raise UnreadError(reason=f"{part.words} cannot be a share of {whole.words}.")
    words = f"{_grouped(part, '/')} as a share of {_grouped(whole, '/')}"
    return replace(combined(part, "/", whole), words=words, unit=Unit.PERCENT)


def scoped(quantity: Quantity, part: str, books: Books) -> Quantity:
    """The same measure of one part. A margin is made from that part's own lines."""

    def term(key: str) -> str:
        if metrics.get(key).formula and not books.printed.keeps_giving(part, key):
            return opened(key, term)
        return f'segment("{part}", {key})'

    if quantity.part or not (quantity.metric or quantity.row):
        raise UnreadError(reason=f"{part} has no {quantity.words} of its own that is known.")
    text = term(quantity.metric) if quantity.metric else f'segment("{part}", "{quantity.row}")'
    return replace(quantity, text=text, words=f"{part} {quantity.words}", part=part)


def opened(key: str, term: Callable[[str], str]) -> str:
    """A metric's formula, with each of its metrics as `term` writes it."""
    return f"({with_terms(metrics.get(key).formula, term)})"


def with_terms(expression: str, term: Callable[[str], str]) -> str:
    return _KEY.sub(lambda word: term(word[0]) if metrics.find(word[0]) else word[0], expression)


def made_of(keys: Sequence[str]) -> list[str]:
    """These metrics, with the terms of their formulas and of those terms' own."""
    used = list(keys)
    for key in used:  # which grows as formulas are opened
        if (metric := metrics.find(key)) and (formula := formula_of(metric)):
            used += [term.name for term in terms_in(formula) if term.name not in used]
    return used


def keys_in(quantity: Quantity) -> list[str]:
    return [word for word in _KEY.findall(quantity.text) if metrics.find(word)]


def _grouped(operand: Quantity, operator: str, is_right: bool = False) -> str:
    """Its words, in brackets where the order would otherwise be misread."""
    is_a_sum, is_a_product = operand.operator in ("+", "-"), operand.operator in ("*", "/")
    is_looser = is_a_sum and (operator not in "+-" or (is_right and operator == "-"))
    needs_them = is_looser or (
        is_a_product and (operator == "**" or (is_right and operator == "/"))
    )
    return f"({operand.words})" if needs_them else operand.words


def _refuse_unclear_scope(left: Quantity, right: Quantity) -> None:
    """Of "a part's profit over revenue", the revenue may be the part's or the company's."""
    own, other = (left, right) if left.part else (right, left)
    is_of_another_line = other.metric and other.metric != own.metric
    if own.part and not other.part and is_of_another_line and not other.is_total:
        raise UnreadError(reason=f"Say whether {other.words} is {own.part}’s or the total.")
