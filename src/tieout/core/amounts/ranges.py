"""Pairs a text's amounts into ranges: "$2.5-2.7bn", "between 3% and 4%", "73%, ± 50 bps"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount, Hedge, Unit, WrittenAmount, WrittenRange
from tieout.core.amounts.prose import JOINS_A_RANGE

PLUS_OR_MINUS = r",? ?\(?(?:plus or minus|\+ ?/ ?[-−–]|±) ?"
_PLUS_OR_MINUS = re.compile(PLUS_OR_MINUS, re.IGNORECASE)
_BETWEEN = re.compile(r"(?i)\b(?:between|range of) (?:\w+ |~)?$")
# "Rose from $5 to $6" and "up $5 to $6" tell of a movement, but "ranges from $5 to $6" does not.
_MOVEMENT = re.compile(
    r"(?i)(?<!range )(?<!ranges )(?<!ranged )(?<!ranging )(?<!guidance )"
    r"\b(?P<word>from|by|up|down|rose|fell|grew|increased|decreased|declined) (?:[a-z]+ly |~)?$"
)


@dataclass(frozen=True, slots=True)
class Bounds:
    """A range, one number (both ends alike), "at least" (no high) or "at most" (no low)."""

    low: Amount | None
    high: Amount | None

    @classmethod
    def of(cls, low: Amount, high: Amount | None, hedge: Hedge | None) -> "Bounds":
        if high:
            return cls(low, high)
        return cls(None if hedge is Hedge.UNDER else low, None if hedge is Hedge.OVER else low)

    @property
    def ends(self) -> tuple[Amount, ...]:
        return tuple(end for end in (self.low, self.high) if end)

    @property
    def values(self) -> tuple[Decimal | None, Decimal | None]:
        return self.low.value if self.low else None, self.high.value if self.high else None

    @property
    def is_point(self) -> bool:
        return self.values[0] == self.values[1]

    @property
    def middle(self) -> Decimal:
        """The midpoint, or the one end that there is."""
        return sum((end.value for end in self.ends), Decimal(0)) / len(self.ends)

    def __str__(self) -> str:
        first, last = in_full(self.ends[0]), in_full(self.ends[-1])
        if self.low and self.high:
            return first if self.is_point else f"{first} to {last}"
        return f"at least {first}" if self.low else f"at most {first}"


def ranges_in(text: str, amounts: Sequence[WrittenAmount]) -> list[WrittenRange]:
    """`amounts` are those that `amounts_in` found in the text. Each is in one range at most."""
    found: list[WrittenRange] = []
    for first, last in pairwise(amounts):
        is_free = not found or found[-1].end <= first.start
        if is_free and (pair := _around(text, first, last) or _from_end_to_end(text, first, last)):
            found.append(pair)
    return found


def _around(text: str, middle: WrittenAmount, margin: WrittenAmount) -> WrittenRange | None:
    if not _PLUS_OR_MINUS.fullmatch(text, middle.end, margin.start):
        return None
    is_relative = margin.unit is Unit.PERCENT and not middle.is_rate
    width = abs(margin.value * middle.value if is_relative else margin.value)
    low, high = (replace(middle.amount, value=middle.value + by) for by in (-width, width))
    return WrittenRange(low, high, middle.start, margin.end)


def _from_end_to_end(text: str, first: WrittenAmount, last: WrittenAmount) -> WrittenRange | None:
    joint = JOINS_A_RANGE.fullmatch(text, first.end, last.start)
    if not joint or (first.unit, first.currency) != (last.unit, last.currency):
        return None
    before = text[max(0, first.start - 40) : first.start]
    if joint["and"] and not _BETWEEN.search(before):
        return None
    # "Up 5% to 7%" is a range of growth: a rate that moves is said to move by points.
    moved = joint[0].strip() == "to" and _MOVEMENT.search(before)
    if moved and (moved["word"].lower() == "from" or not first.is_rate):
        return None
    low, high = sorted((first.amount, last.amount), key=lambda amount: amount.value)
    return WrittenRange(low, high, first.start, last.end)
