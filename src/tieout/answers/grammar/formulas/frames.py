"""What a question does with its quantity across periods: growth, an average, a sum or a table."""

from dataclasses import dataclass, replace

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Wanted
from tieout.answers.grammar.formulas.times import Times, dated, earlier
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.text.lists import listed

_NAMES = {
    "growth": "growth in",
    "change": "change in",
    "cagr": "compound annual growth in",
    "multiple": "the multiple of",
}


@dataclass(frozen=True, kw_only=True)
class QuestionFrame:
    books: Books
    times: Times
    said: list[Lexeme]
    """The words for what is done, and for how it is shown."""

    def wanted(self, quantity: Quantity) -> list[Wanted]:
        periods = self.times.periods
        is_moving = self._has(K.MOVE, K.COMPOUND) or self._is_compared_in_percent(quantity)
        is_moving |= self.times.is_a_rate
        if quantity.is_dated and (is_moving or len(periods) > 1):
            raise UnreadError(reason="Its formula is for one period, and it asks about several.")
        if is_moving:
            return self._moved(quantity)
        if self.times.back:
            return self._beside_earlier(quantity)
        if self._has(K.AVERAGE):
            return [self._across("average", "average", quantity)]
        if len(periods) > 1 and self._is_summed(quantity):
            return [self._across("sum", "total", quantity)]
        return self._each(quantity)

    def _is_compared_in_percent(self, quantity: Quantity) -> bool:
        """An amount against another period's, in percent, can only be its growth."""
        is_compared = self.times.back or self._has(K.VERSUS)
        return bool(is_compared) and self._has(K.PERCENT) and quantity.unit is Unit.MONEY

    def _has(self, *kinds: K, sense: str | None = None) -> bool:
        return any(sense in (None, token.sense) for token in of_kind(self.said, *kinds))

    def _one(self, text: str, label: str, unit: Unit | None, is_dated: bool = False) -> Wanted:
        if unit is Unit.NUMBER and self._has(K.PERCENT):
            unit = Unit.PERCENT
        return Wanted(books=self.books, expression=text, label=label, unit=unit, is_dated=is_dated)

    def _at(self, quantity: Quantity, period: Period) -> str:
        return dated(quantity.text, period, self.books.calendar)

    def _each(self, quantity: Quantity) -> list[Wanted]:
        if self._has(K.PERCENT) and quantity.unit in (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES):
            raise UnreadError(of_kind(self.said, K.PERCENT))
        texts = [self._at(quantity, period) for period in self.times.periods] or [quantity.text]
        return [self._one(text, quantity.words, quantity.unit) for text in texts]

    def _is_summed(self, quantity: Quantity) -> bool:
        may_add_up = quantity.adds_up or quantity.unit is None
        if self._has(K.SUM) and not may_add_up:
            raise UnreadError(reason=f"It makes no sense to add up {quantity.words} over time.")
        is_implied = self._has(K.TOTAL) or self._has(K.ASK, sense="how much")
        is_one_stretch = self.times.is_run and not self.times.is_each and not self._has(K.RANK)
        return self._has(K.SUM) or (quantity.adds_up and is_implied and is_one_stretch)

    def _across(self, function: str, name: str, quantity: Quantity) -> Wanted:
        periods = self.times.periods
        each = ", ".join(self._at(quantity, period) for period in periods)
        when = f"over {periods[0].label} to {periods[-1].label}"
        if not self.times.is_run:
            when = f"in {listed(period.label for period in periods)}"
        label = f"{name} {quantity.words} {when}"
        return self._one(f"{function}({each})", label, quantity.unit, is_dated=True)

    def _beside_earlier(self, quantity: Quantity) -> list[Wanted]:
        """As in "revenue in Q2 against a year ago"."""
        if len(self.times.periods) != 1:
            raise UnreadError(reason="Say which period is to be compared with the one before.")
        (later,) = self.times.periods
        periods = (earlier(later, self.times.back, self.books.calendar), later)
        return replace(self, times=Times(periods=periods))._each(quantity)

    def _function(self, quantity: Quantity) -> str:
        """A rate moves by points. An amount changes in dollars, and grows in percent."""
        if self._has(K.COMPOUND):
            return "cagr"
        if self._has(K.ASK, sense="times"):
            return "multiple"
        if self._has(K.ABSOLUTE, sense="points") and not quantity.is_pure:
            raise UnreadError(of_kind(self.said, K.ABSOLUTE))
        if self._has(K.ABSOLUTE, K.SCALE) or quantity.unit is Unit.PERCENT:
            return "change"
        is_relative = self._has(K.PERCENT, K.RANK) or self._has(K.MOVE, sense="growth")
        is_relative |= bool(self.times.back) and not self._has(K.MOVE, sense="than")
        return "growth" if is_relative else "change"

    def _moved(self, quantity: Quantity) -> list[Wanted]:
        times, function = self.times, self._function(quantity)
        is_points = function == "change" and quantity.unit is Unit.PERCENT
        label, unit = f"{_NAMES[function]} {quantity.words}", Unit.POINTS if is_points else None
        periods = times.periods
        is_each = function != "cagr" and (times.is_each or (times.back and len(periods) > 2))
        if (
            is_each
            and self._has(K.AVERAGE)
            and not (times.back or self._has(K.AVERAGE, sense="simple"))
        ):
            raise UnreadError(reason="Ask for compound growth, or for the growth in each year.")
        is_a_list = len(periods) > 1 and not times.is_run and not self._has(K.VERSUS, K.COMPOUND)
        if function == "cagr" and len(periods) < 2 and not times.is_counted:
            raise UnreadError(reason="Compound growth needs its first and last years.")
        if (len(periods) < 2 and not times.is_counted) or is_each or is_a_list:
            text = _call(function, quantity.text, times.before(quantity.text))
            moved = Quantity(text=text, words=f"{_span(times.back)} {label}", unit=unit)
            if self._has(K.AVERAGE) and len(periods) > 1:
                return [self._across("average", "average", moved)]
            return self._each(moved)
        if self._has(K.AVERAGE) and function != "cagr":
            raise UnreadError(reason="Ask for compound growth, or for the growth in each year.")
        first, last = periods[0], periods[-1]
        if times.is_counted:
            first = earlier(first, 1 if first.is_quarter else 4, self.books.calendar)
        if first.months != last.months and not quantity.is_balance:
            raise UnreadError(reason=f"{first.label} and {last.label} differ in length.")
        if self._has(K.MOVE, sense="than") and times.is_earliest_first and not times.is_run:
            first, last = last, first
        text = _call(function, self._at(quantity, last), self._at(quantity, first))
        return [self._one(text, f"{label} from {first.label} to {last.label}", unit, is_dated=True)]


def _call(function: str, later: str, earlier: str) -> str:
    return f"({later} / {earlier})" if function == "multiple" else f"{function}({later}, {earlier})"


def _span(quarters: int) -> str:
    if quarters > 4:
        return f"{quarters // 4}-year"
    return "quarter-on-quarter" if quarters == 1 else "year-on-year"
