"""What follows from printed figures: changes, shares, multiples and sums."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product

from tieout.checking.evidence.printed import REVENUE
from tieout.checking.matching.candidates import Contender, beside, by_line, half_step, levels
from tieout.checking.matching.fields import Sought, has_unit
from tieout.checking.matching.formulas import by_formula
from tieout.checking.matching.sources import Holdings, Words
from tieout.checking.matching.wording import Likeness
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.core.figures import GAAP, Nature
from tieout.core.periods.models import Period
from tieout.financials.figures.sentences.words import Word, WordUse

_OF_REVENUE = (Word(REVENUE, "revenue", WordUse.METRIC),)
_MOST_TERMS = 12
_SHOWN_TO = Decimal("0.0001")


class Arithmetic:
    """`doubts` is how many words a line may differ by, where a near miss is wanted too."""

    def __init__(self, sought: Sought, holdings: Holdings, doubts: int = 0) -> None:
        self._sought, self._stated = sought, sought.stated
        self._holdings, self._doubts = holdings, doubts

    def contenders(self) -> Iterator[Contender]:
        stated = self._stated
        if self._sought.is_guidance or stated.is_supposed:
            return
        for period in self._sought.periods:
            if stated.nature is Nature.CHANGE:
                found = self.changes(period, stated.amount.unit)
            else:
                found = [each for each in self.levels(period) if each.working]
            yield from (each for each in found if has_unit(each.amount, stated.amount))

    def levels(self, period: Period) -> list[Contender]:
        """Of the claim's subject."""
        stated = self._stated
        if stated.share_of:
            return list(self._shares(period))
        found = self._lines(stated.words, stated.inherited, period)
        return found + list(self._sums(period))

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
            if likeness.rank[0] <= self._doubts and caption.basis in bases
        ]
        found = levels(named, period, self._holdings.calendar)
        printed = {each.caption.line for each in found}
        worked = by_formula(self._holdings, words, inherited, bases, period)
        is_finer = self._stated.amount.is_rate
        return found + [
            each
            for each in worked
            if each.caption.line not in printed or (is_finer and each.amount.is_rate)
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
        bases = self._sought.bases_of_measure | {GAAP}
        wholes = _closest(self._lines(whole, stated.words, period, bases))
        for part, total in product(_closest(parts or list(self._sums(period))), wholes):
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
            likeness=_together(part.likeness, total.likeness),
            printed=part.printed + total.printed,
            working=f"{in_full(part.amount)} ÷ {in_full(total.amount)} = {in_full(amount)}",
            error=spread,
            is_conjecture=not is_within or not total.caption.metric,
        )

    def _sums(self, period: Period) -> Iterator[Contender]:
        """Of two things that are joined by "and": "dividends and buybacks"."""
        for first, second in self._stated.addends:
            ones, others = (_closest(self._lines(words, (), period)) for words in (first, second))
            for one, other in product(ones, others):
                is_money = one.amount.currency and one.amount.currency == other.amount.currency
                is_plain = all(t.amount.value and not t.likeness.missing for t in (one, other))
                is_plain &= _are_neighbours(one, other) or (
                    max(one.likeness.distance, other.likeness.distance) < 2
                )
                if is_money and is_plain and one.caption.line != other.caption.line:
                    sizes = [replace(t.amount, value=abs(t.amount.value)) for t in (one, other)]
                    amount = replace(one.amount, value=sizes[0].value + sizes[1].value)
                    yield replace(
                        one,
                        amount=amount,
                        # A line that has all the words is closer than any sum.
                        likeness=replace(_together(one.likeness, other.likeness), ignored=1),
                        printed=one.printed + other.printed,
                        working=f"{in_full(sizes[0])} + {in_full(sizes[1])} = {in_full(amount)}",
                        error=half_step(one) + half_step(other),
                        is_conjecture=True,
                    )


def _rate(value: Decimal, unit: Unit = Unit.PERCENT) -> Amount:
    return Amount(value, unit, step=_SHOWN_TO, scale=HUNDREDTH)


def _are_neighbours(one: Contender, other: Contender) -> bool:
    """Whether they are rows that follow each other."""
    first, second = (each.printed[0].figure.source.block_id or 0 for each in (one, other))
    return abs(first - second) == 1 and not (one.caption.is_prose or other.caption.is_prose)


def _closest(contenders: list[Contender]) -> list[Contender]:
    """The best few, each value once."""
    ranked = sorted(contenders, key=lambda each: each.rank)
    distinct = {each.amount.value: each for each in reversed(ranked)}
    return sorted(distinct.values(), key=lambda each: each.rank)[:_MOST_TERMS]


def _together(one: Likeness, other: Likeness) -> Likeness:
    return Likeness(
        unexplained=one.unexplained | other.unexplained,
        omitted=one.omitted | other.omitted,
        missing=one.missing + other.missing,
        ignored=one.ignored,
        distance=one.distance + other.distance,
        is_exact=one.is_exact and not other.missing,
        is_vague=one.is_vague or other.is_vague,
    )
