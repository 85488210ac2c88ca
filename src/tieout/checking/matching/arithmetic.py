"""What follows from printed figures: changes, shares, multiples and sums."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from heapq import nlargest
from itertools import product

from tieout.checking.assertions.words import Word, WordUse
from tieout.checking.evidence.printed import REVENUE
from tieout.checking.matching.candidates import (
    Contender,
    beside,
    best_first,
    by_line,
    half_step,
    levels,
)
from tieout.checking.matching.fields import Sought, has_unit
from tieout.checking.matching.formulas import by_formula
from tieout.checking.matching.likeness import Likeness
from tieout.checking.matching.sources import Holdings, Words
from tieout.checking.matching.weights import FIT, Clues, weighed
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.core.figures import GAAP, Nature
from tieout.core.periods.models import Period

_OF_REVENUE = (Word(REVENUE, "revenue", WordUse.METRIC),)
_MOST_LINES = 40
_MOST_TERMS = 6
_AS_CLOSE = 1.5
"""In fit, to the best line for one term of a sum or a share."""
_SHOWN_TO = Decimal("0.0001")


class Arithmetic:
    """`with_barred` takes in lines that the words rule out, where a near miss is wanted too."""

    def __init__(self, sought: Sought, holdings: Holdings, with_barred: bool = False) -> None:
        self._sought, self._stated = sought, sought.stated
        self._holdings, self._with_barred = holdings, with_barred
        self._levels: dict[Period, list[Contender]] = {}

    def contenders(self) -> Iterator[Contender]:
        stated = self._stated
        if self._sought.is_guidance or stated.is_supposed:
            return
        for at, period in enumerate(self._sought.periods):
            if stated.nature is Nature.CHANGE:
                found = self.changes(period, stated.amount.unit)
            else:
                found = [each for each in self.levels(period) if each.working]
            alike = (each for each in found if has_unit(each.amount, stated.amount))
            yield from (each.with_clues(derived=True, period_unlikely=at > 0) for each in alike)

    def levels(self, period: Period) -> list[Contender]:
        """Of the claim's subject."""
        stated = self._stated
        if period not in self._levels:
            if stated.share_of:
                found = list(self._shares(period))
            else:
                found = [*self._lines(stated.words, stated.inherited, period), *self._sums(period)]
            self._levels[period] = found
        return self._levels[period]

    def changes(self, period: Period, unit: Unit) -> list[Contender]:
        now = self.levels(period)
        found = []
        for at, base in enumerate(self._sought.bases(period) if now else ()):
            before = by_line(self.levels(base))
            for line, contenders in by_line(now).items():
                for later in contenders if line in before else ():
                    earlier = beside(later, before[line])
                    is_balance = earlier.printed[0].periods[0].is_instant
                    if at and base.is_instant and not is_balance:
                        continue
                    if change := self._change(later, earlier, unit):
                        found.append(change)
        return found

    def _lines(
        self, words: Words, inherited: Words, period: Period, bases: set[str] | None = None
    ) -> list[Contender]:
        bases = bases or self._sought.bases_of_measure
        named = [
            (caption, likeness)
            for caption, likeness in self._holdings.named(words, inherited)
            if (self._with_barred or not likeness.is_barred) and caption.basis in bases
        ]
        named = nlargest(_MOST_LINES, named, key=lambda pair: pair[1].score)
        found = levels(named, period, self._holdings.calendar)
        printed = {each.caption.line for each in found}
        worked = by_formula(self._holdings, words, inherited, bases, period)
        is_finer = self._stated.amount.is_rate
        return found + [
            each
            for each in worked
            if each.caption.line not in printed or each.is_conjecture or is_finer
        ]

    def _change(self, later: Contender, earlier: Contender, unit: Unit) -> Contender | None:
        now, then = later.amount.value, earlier.amount.value
        if now <= 0 and then <= 0 and self._stated.sign <= 0 and not later.amount.is_rate:
            now, then = -now, -then
        elif self._stated.sign < 0 and later.sign > 0 and not later.amount.is_rate:
            return None
        error = half_step(later) + half_step(earlier)
        shown = f"{in_full(later.amount)} against {in_full(earlier.amount)}"
        if later.amount.is_rate:
            amount = _rate(now - then, Unit.POINTS)
        elif unit is not Unit.PERCENT:
            amount = replace(later.amount, value=now - then)
        elif then <= 0 or now < 0:
            return None
        else:
            years = self._years_between(later, earlier) if self._stated.is_compound else 1
            amount = _rate(Decimal(float(now / then) ** (1 / years)) - 1, Unit.PERCENT)
            error = error / then * max(Decimal(1), now / then)
        size = in_full(replace(amount, value=abs(amount.value)))
        each_year = " a year" if self._stated.is_compound else ""
        is_across_rows = earlier.caption is not later.caption and not later.caption.metric
        return replace(
            later,
            amount=amount,
            sign=(now > then) - (now < then),
            printed=later.printed + earlier.printed,
            working=f"{shown}: {'up' if now >= then else 'down'} {size}{each_year}",
            error=error,
            is_conjecture=later.is_conjecture or is_across_rows,
        )

    @staticmethod
    def _years_between(later: Contender, earlier: Contender) -> int:
        ends = [each.printed[0].periods[0].end for each in (later, earlier)]
        return max(1, round((ends[0] - ends[1]).days / 365))

    def _shares(self, period: Period) -> Iterator[Contender]:
        stated = self._stated
        whole = stated.share_of
        if all(word.use is WordUse.LIGHT for word in whole):
            measures = tuple(w for w in stated.words + stated.inherited if w.use is WordUse.METRIC)
            whole = measures[:1] or _OF_REVENUE
        parts = self._lines(stated.words, whole + stated.inherited, period)
        parts = best_first([*parts, *self._sums(period)])[: _MOST_LINES // 2]
        bases = self._sought.bases_of_measure | {GAAP}
        # "Garden's R&D was 5% of sales" is of Garden's sales, and "Garden was 74%" of everyone's.
        readings = (self._lines(whole, own, period, bases) for own in (stated.words, ()))
        wholes = [each for lines in readings for each in _closest(lines)]
        for part, total in product(parts, wholes):
            is_alike = has_unit(part.amount, total.amount) and not part.amount.is_rate
            if not is_alike or total.amount.value <= 0 or part.amount.value == total.amount.value:
                continue
            is_within = set(total.caption.scope) <= set(part.caption.scope)
            if not is_within and not total.likeness.is_exact:
                continue
            yield self._share(part, total, is_within)

    def _share(self, part: Contender, total: Contender, is_within: bool) -> Contender:
        value = abs(part.amount.value) / total.amount.value
        is_multiple = self._stated.amount.unit is Unit.MULTIPLE
        amount = Amount(value.quantize(HUNDREDTH), Unit.MULTIPLE) if is_multiple else _rate(value)
        spread = (
            half_step(part) / total.amount.value + value * half_step(total) / total.amount.value
        )
        return replace(
            part,
            amount=replace(amount, value=value),
            likeness=_divided(part.likeness, total.likeness),
            printed=part.printed + total.printed,
            working=f"{in_full(part.amount)} ÷ {in_full(total.amount)} = {in_full(amount)}",
            error=spread,
            is_conjecture=part.is_conjecture or not is_within or not total.caption.metric,
        ).with_clues(divided=True)

    def _sums(self, period: Period) -> Iterator[Contender]:
        """Of two things that are joined: "dividends and buybacks", "cash less debt"."""
        for first, sign, second in self._stated.addends:
            ones, others = (_closest(self._lines(words, (), period)) for words in (first, second))
            for one, other in product(ones, others):
                is_money = one.amount.currency and one.amount.currency == other.amount.currency
                is_alike = is_money and one.amount.unit is other.amount.unit
                is_plain = one.amount.value and other.amount.value
                if is_alike and is_plain and one.caption.line != other.caption.line:
                    sizes = [replace(t.amount, value=abs(t.amount.value)) for t in (one, other)]
                    amount = replace(one.amount, value=sizes[0].value + sign * sizes[1].value)
                    shown = f" {'+' if sign > 0 else '−'} ".join(map(in_full, sizes))
                    yield replace(
                        one,
                        amount=amount,
                        likeness=_added(one.likeness, other.likeness),
                        printed=one.printed + other.printed,
                        working=f"{shown} = {in_full(amount)}",
                        error=half_step(one) + half_step(other),
                        is_conjecture=True,
                    ).with_clues(summed=True)


def _rate(value: Decimal, unit: Unit = Unit.PERCENT) -> Amount:
    return Amount(value, unit, step=_SHOWN_TO, scale=HUNDREDTH)


def _closest(contenders: list[Contender]) -> list[Contender]:
    """The best few, each value once."""
    ranked = best_first(contenders)
    close = [each for each in ranked if each.score > ranked[0].score - _AS_CLOSE]
    return best_first({each.amount.value: each for each in reversed(close)}.values())[:_MOST_TERMS]


def _divided(part: Likeness, whole: Likeness) -> Likeness:
    """The part's, less whatever speaks against the whole."""
    against = {clue: size for clue, size in whole.clues.items() if clue.startswith(("no_", "omit"))}
    return _joined(part, whole, Counter(part.clues) + Counter(against))


def _added(one: Likeness, other: Likeness) -> Likeness:
    """A sum fits as well as its weaker term, with the words that the other accounts for."""
    weaker, stronger = sorted((one, other), key=lambda each: each.score)
    named = {clue: size for clue, size in stronger.clues.items() if clue.endswith("_named")}
    return _joined(one, other, Counter(weaker.clues) + Counter(named))


def _joined(one: Likeness, other: Likeness, clues: Clues) -> Likeness:
    return Likeness(
        clues=clues,
        score=weighed(clues, FIT),
        unexplained=one.unexplained | other.unexplained,
        is_barred=one.is_barred or other.is_barred,
        is_exact=one.is_exact and other.is_exact,
        lacks_scope=one.lacks_scope or other.lacks_scope,
    )
