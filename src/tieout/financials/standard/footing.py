"""Whether a column's amounts add up to one of its totals, which shows that they are its lines."""

from collections.abc import Iterable
from decimal import Decimal

from tieout.financials.standard.reports import Column, step

_MILLION = Decimal(10**6)
_MOST_LINES = 12
_ODDS_AGAINST_CHANCE = 20


def amounts(column: Column, concepts: Iterable[str]) -> list[Decimal]:
    """Of those that it gives, in the order asked."""
    return [column[concept].value for concept in concepts if concept in column]


def first(column: Column, concepts: Iterable[str]) -> Decimal | None:
    for concept in concepts:
        if concept in column:
            return column[concept].value
    return None


def distinct(column: Column, concepts: Iterable[str]) -> list[str]:
    """Those that it gives, without zeros, and without an amount that is tagged a second time."""
    by_amount: dict[Decimal, str] = {}
    for concept in concepts:
        if concept in column and column[concept].value > 0:
            by_amount.setdefault(column[concept].value, concept)
    return list(by_amount.values())


class Footing:
    """A total, and the amounts that may be among its lines. Notes tag parts of lines too."""

    def __init__(self, total: Decimal | None, others: Iterable[Decimal]) -> None:
        lines = [amount for amount in others if amount]
        self._remainders: set[Decimal] = set()
        if not total or len(lines) > _MOST_LINES:
            return
        # Among too many sums of too few digits, one would fit by chance.
        rounding = min(_MILLION, *map(step, [total, *lines]))
        if 2 ** len(lines) * _ODDS_AGAINST_CHANCE * rounding <= abs(total) or rounding == 1:
            self._remainders = {total}
            for line in lines:
                self._remainders |= {left - line for left in self._remainders}

    def is_completed_by(self, amount: Decimal) -> bool:
        """Whether this, with some of the other amounts, is exactly the total."""
        return amount in self._remainders
