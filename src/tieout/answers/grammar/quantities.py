"""The arithmetic in a question, by recursive descent.

shares  = SHARE_OF sum sums | RATIO sum TO sum | sum TO sum | sums [SHARE_OF sum]
sums    = sum {AND sum}
sum     = product {(PLUS | MINUS) product}
product = term {(TIMES | OVER) term}
term    = [time] [AVERAGE | MOVE] [time] atom [time] [MARGIN]
atom    = NUMBER | OPEN shares CLOSE | [PART] MEASURE [PART] | PART
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from tieout.answers.figures.books import Books
from tieout.answers.grammar import times
from tieout.answers.grammar.scanning import quantity_of
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.expressions import Missing
from tieout.core.expressions.operations import unit_of
from tieout.core.expressions.syntax import Operator
from tieout.core.periods.models import Period

OPERATORS: dict[K, Operator] = {K.PLUS: "+", K.MINUS: "-", K.TIMES: "*", K.OVER: "/"}
ARITHMETIC = (*OPERATORS, K.SHARE_OF)
_WORDS = {"+": "plus", "-": "less", "*": "times", "/": "over"}
_DEEPEST = 10


def scoped(quantity: Quantity, part: str, books: Books) -> Quantity:
    """The same measure of one part. A margin is made from that part's own lines."""

    def term(key: str) -> str:
        metric = metrics.find(key)
        if metric is None:
            return key
        if metric.formula and not books.printed.keeps_giving(part, key):
            return f"({re.sub(r'[a-z_]+', lambda name: term(name[0]), metric.formula)})"
        return f'segment("{part}", {key})'

    if not quantity.metric or quantity.part:
        raise UnreadError(reason=f"{part} has no {quantity.words} of its own that is known.")
    words = f"{part} {quantity.words}"
    return replace(quantity, text=term(quantity.metric), words=words, part=part)


def combined(left: Quantity, operator: Operator, right: Quantity) -> Quantity:
    if operator in "+-" and (signed := [q for q in (left, right) if q.is_printed_negative]):
        raise UnreadError(
            reason=f"“{signed[0].words}” is printed as negative: its sign is unclear."
        )
    unit = unit_of(operator, [left.unit, right.unit])
    return Quantity(
        text=f"({left.text} {operator} {right.text})",
        words=f"{left.words} {_WORDS[operator]} {right.words}",
        unit=None if isinstance(unit, Missing) else unit,
        is_balance=left.is_balance and right.is_balance,
        is_dated=left.is_dated or right.is_dated,
    )


class QuantityParser:
    def __init__(self, tokens: Sequence[Lexeme], books: Books, *, adds_up: bool = False) -> None:
        """With `adds_up`, "and" means plus."""
        self._tokens = less(tokens, K.FILLER, K.TOTAL, K.STATEMENT, K.FROM)
        self._books, self._adds_up = books, adds_up
        self._last_measure: Quantity | None = None
        self._is_of_total = bool(of_kind(tokens, K.TOTAL))
        if len(of_kind(tokens, K.OPEN)) > _DEEPEST:
            raise UnreadError(reason=f"It has more than {_DEEPEST} brackets.")

    def read(self) -> list[Quantity]:
        found = self._shares()
        self._take(K.RATIO)
        if self._tokens:
            raise UnreadError(self._tokens[:1])
        return found

    def _shares(self) -> list[Quantity]:
        if self._take(K.SHARE_OF):
            whole = self._sum(takes_a_part=False)
            return [self._share(self._total(self._sums(whole)), whole)]
        is_a_ratio = self._take(K.RATIO)
        each = self._sums()
        if self._adds_up:
            each = [self._total(each)]
        if self._take(K.SHARE_OF):
            whole = self._sum()
            return [self._share(part, whole) for part in each]
        if len(each) == 1 and self._take(K.TO):
            ratio = combined(each[0], "/", self._sum())
            if is_a_ratio or self._take(K.RATIO) or not self._tokens:
                return [ratio]
        return each

    def _sums(self, whole: Quantity | None = None) -> list[Quantity]:
        each = [self._sum(whole)]
        while self._take(K.AND, K.COMMA, K.VERSUS):
            self._take(K.AND)
            each.append(self._sum(whole))
        return each

    def _total(self, each: list[Quantity]) -> Quantity:
        return reduce(lambda left, right: combined(left, "+", right), each)

    def _share(self, part: Quantity, whole: Quantity) -> Quantity:
        if part.part and not whole.part and part.metric != whole.metric and not self._is_of_total:
            raise UnreadError(reason=f"Say whether {whole.words} is {part.part}’s or the total.")
        words = f"{part.words} as a share of {whole.words}"
        return replace(combined(part, "/", whole), words=words, unit=Unit.PERCENT)

    def _sum(self, whole: Quantity | None = None, *, takes_a_part: bool = True) -> Quantity:
        before = list(self._tokens)
        found = self._product(whole, takes_a_part)
        while sign := self._take(K.PLUS, K.MINUS):
            found = combined(found, OPERATORS[sign.kind], self._product(whole, takes_a_part))
        _refuse_unclear_order(before[: len(before) - len(self._tokens)])
        return found

    def _product(self, whole: Quantity | None, takes_a_part: bool) -> Quantity:
        found = self._term(whole, takes_a_part)
        while sign := self._take(K.TIMES, K.OVER):
            right = self._term(whole, takes_a_part)
            if sign.kind is K.TIMES and right.text == "100":  # a percentage is kept as a fraction
                found = replace(found, unit=Unit.PERCENT)
            else:
                found = combined(found, OPERATORS[sign.kind], right)
        return found

    def _term(self, whole: Quantity | None, takes_a_part: bool) -> Quantity:
        periods = self._time()
        across = self._take(K.AVERAGE, K.MOVE)
        periods = periods or self._time()
        found = self._atom(whole, takes_a_part)
        periods = periods or self._time()
        if margin := self._take(K.MARGIN):
            if not found.adds_up and found.unit:
                raise UnreadError([margin])
            revenue = quantity_of(metrics.get("revenue"))
            of_part = scoped(revenue, found.part, self._books) if found.part else revenue
            found = self._share(found, of_part)
        return self._dated(found, across, periods)

    def _dated(self, found: Quantity, across: Lexeme | None, periods: list[Period]) -> Quantity:
        each = [times.dated(found.text, period, self._books.calendar) for period in periods]
        when = f" in {' and '.join(period.label for period in periods)}" if periods else ""
        dated = replace(found, is_dated=found.is_dated or bool(periods), metric="")
        if across is None and len(each) < 2:
            return replace(dated, text=each[0], words=found.words + when) if each else found
        is_average = across is not None and across.kind is K.AVERAGE
        is_of_a_flow = len(each) < 2 and not found.is_balance
        if across is None or across.sense or (is_of_a_flow and is_average):
            raise UnreadError([across] if across else (), "" if across else f"Unclear{when}.")
        if len(each) < 2:
            (later,) = each or [found.text]
            if not later.startswith(found.text):
                raise UnreadError([across])
            # The balance before is the period's opening one, be it a year or a quarter.
            before = "prior" if is_of_a_flow else "previous"
            opening = f"{before}({found.text})" + later.removeprefix(found.text)
            each = [opening, later]
        if is_average:
            words = f"average {found.words}{when}"
            return replace(dated, text=f"average({', '.join(each)})", words=words)
        words = f"the {'year-on-year ' * is_of_a_flow}change in {found.words}{when}"
        return replace(dated, text=f"change({each[-1]}, {each[0]})", words=words, is_balance=False)

    def _time(self) -> list[Period]:
        said = list(filter(None, [self._take(K.BETWEEN), self._take(K.TIME)]))
        while said and [t.kind for t in self._tokens[:2]] in ([K.AND, K.TIME], [K.TO, K.TIME]):
            said += [self._tokens.pop(0), self._tokens.pop(0)]
        found, _ = times.taken_from(said, self._books.calendar)
        if said and not found.periods:
            raise UnreadError(said)
        return list(found.periods)

    def _atom(self, whole: Quantity | None, takes_a_part: bool) -> Quantity:
        if number := self._take(K.NUMBER):
            return Quantity(text=number.text, words=number.text)
        if opening := self._take(K.OPEN):
            inside, *others = self._shares()
            if others or not self._take(K.CLOSE):
                raise UnreadError([opening])
            is_compound = inside.text.startswith("(")
            return replace(inside, words=f"({inside.words})") if is_compound else inside
        part = self._part()
        measure = self._take(K.MEASURE)
        if measure and not part and takes_a_part:
            part = self._part()
        quantity = measure.quantity if measure else part and (whole or self._next_measure())
        self._last_measure = quantity or self._last_measure
        if not quantity:
            raise UnreadError([part] if part else self._tokens[:1])
        return scoped(quantity, part.sense, self._books) if part else quantity

    def _part(self) -> Lexeme | None:
        part = self._take(K.PART)
        if part:
            self._take(K.AXIS)
        return part

    def _next_measure(self) -> Quantity | None:
        """For a part that has none, as in "phones and tablets revenue"."""
        return next(
            (token.quantity for token in self._tokens if token.quantity), self._last_measure
        )

    def _take(self, *kinds: K) -> Lexeme | None:
        return self._tokens.pop(0) if self._tokens and self._tokens[0].kind in kinds else None


def _refuse_unclear_order(tokens: Sequence[Lexeme]) -> None:
    """In words, "a less b divided by c" is said of either order."""
    depth, outside = 0, []
    for token in tokens:
        depth += (token.kind is K.OPEN) - (token.kind is K.CLOSE)
        if not depth and token.kind in OPERATORS:
            outside.append(token)
    is_mixed = of_kind(outside, K.PLUS, K.MINUS) and of_kind(outside, K.TIMES, K.OVER)
    if is_mixed and any(token.text[0].isalpha() for token in outside):
        raise UnreadError(reason="Put brackets around what is to be worked out first.")
