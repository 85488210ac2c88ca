"""Sets a sentence's amounts beside their earlier values, like for like in unit and period."""

import re
from dataclasses import dataclass

from tieout.changes.align.sides import Sentence
from tieout.core.amounts.models import WrittenAmount
from tieout.core.amounts.prose import measured_in
from tieout.core.amounts.words import NUMBER_WORDS
from tieout.core.periods.mentions import Mention, periods_in
from tieout.core.periods.models import When

_TWO_LENGTHS = re.compile(r"(?i)\b(three|six)[- ]+(?:months? )?and (six|nine|twelve)[- ]month")
_YEAR_TO_DATE = frozenset({(6, None), (6, 2), (9, None), (9, 3)})
"""A length in months, and the quarter that it ends with if the words say."""


@dataclass(frozen=True)
class AmountChange:
    was: WrittenAmount | None
    """None if nothing in the old sentence answers to it."""
    now: WrittenAmount

    @property
    def size(self) -> float | None:
        """From 0 to 1, the same for a rise as for the fall that undoes it."""
        if self.was is None:
            return None
        low, high = sorted((abs(self.was.value), abs(self.now.value)))
        return float(1 - low / high) if high else 0.0


@dataclass(frozen=True)
class _PeriodAmount:
    amount: WrittenAmount
    months: int | None


def changed_amount(old: str, new: str) -> AmountChange | None:
    """The first that differs, among those for periods of a length that both sentences have."""
    before, after = _with_periods(old), _with_periods(new)
    was, now = _comparable(before, after), _comparable(after, before)
    held = [amount.value for amount in was]
    if len(was) == len(now) and sorted(held) != sorted(amount.value for amount in now):
        first, second = next((a, b) for a, b in zip(was, now, strict=True) if a.value != b.value)
        is_alike = (first.currency, first.is_rate) == (second.currency, second.is_rate)
        return AmountChange(first if is_alike else None, second)
    return next((AmountChange(None, each) for each in now if each.value not in held), None)


def is_year_to_date(sentence: Sentence) -> bool:
    """Whether an interim report gives its amounts for six or nine months, and not the quarter."""
    whens = _periods_of_amounts(sentence)
    return bool(whens) and all((when.months, when.quarter) in _YEAR_TO_DATE for when in whens)


def is_comparative(sentence: Sentence) -> bool:
    """Whether an interim report gives its amounts only for part of an earlier fiscal year."""
    whens = _periods_of_amounts(sentence)
    years = [when.year for when in whens if when.year]
    this_year = sentence.source.parsed.cover.fiscal_year
    # A date's year is the calendar's, which a fiscal year may run ahead of.
    is_fiscal = not any(when.month or when.is_calendar for when in whens)
    is_interim = any(when.months and when.months < 12 for when in whens)
    return bool(years and this_year and max(years) < this_year) and is_fiscal and is_interim


def _periods_of_amounts(sentence: Sentence) -> list[When]:
    if not sentence.source.form.is_interim or not measured_in(sentence.wording):
        return []
    return [mention.when for mention in periods_in(sentence.wording)]


def _comparable(own: list[_PeriodAmount], other: list[_PeriodAmount]) -> list[WrittenAmount]:
    lengths = {each.months for each in other}
    is_open = not lengths or None in lengths
    return [each.amount for each in own if is_open or each.months in (None, *lengths)]


def _with_periods(text: str) -> list[_PeriodAmount]:
    amounts = measured_in(text)
    periods = [mention for mention in periods_in(text) if mention.when.months] if amounts else []
    lengths = list(dict.fromkeys(mention.when.months for mention in periods))
    if both := _TWO_LENGTHS.search(text):
        lengths = [NUMBER_WORDS[word.lower()] for word in both.groups()]
    if len(lengths) < 2:
        return [_PeriodAmount(amount, next(iter(lengths), None)) for amount in amounts]
    if both or "respectively" in text:
        return [_PeriodAmount(each, lengths[at % len(lengths)]) for at, each in enumerate(amounts)]
    periods_lead = periods[0].start < amounts[0].start
    return [_PeriodAmount(each, _months(each, periods, periods_lead)) for each in amounts]


def _months(amount: WrittenAmount, periods: list[Mention], periods_lead: bool) -> int | None:
    """A sentence puts each period before its amounts, or each after them."""
    if periods_lead:
        own = (period for period in reversed(periods) if period.start < amount.start)
    else:
        own = (period for period in periods if period.start > amount.start)
    return next((period.when.months for period in own), None)
