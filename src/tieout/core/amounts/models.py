"""An exact value, with what it counts and how finely it was printed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

ONE = Decimal(1)
HUNDREDTH = Decimal("0.01")


class Unit(StrEnum):
    MONEY = "money"
    PER_SHARE = "per_share"
    SHARES = "shares"
    PERCENT = "percent"
    """Held as a fraction: 46.2% is 0.462."""
    POINTS = "points"
    """A difference between percentages, held as a fraction: 1.2 points and 120 bps are 0.012."""
    MULTIPLE = "multiple"
    NUMBER = "number"
    """A count of anything but shares."""


class Hedge(StrEnum):
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    """Scaled and signed: 3,500,000 for "$3.5 million"."""
    unit: Unit | None = None
    """None when nothing says, as in a cell that holds only digits."""
    currency: str | None = None
    """The ISO code."""
    step: Decimal | None = None
    """What the last printed digit is worth: 100,000 for "$3.5 million". None if not known."""
    scale: Decimal = ONE
    """What a printed 1 is worth: a million in "$3.5 million", and 0.01 in "46%"."""

    @classmethod
    def tagged(cls, value: Decimal, unit: str, decimals: int | None = None) -> "Amount":
        """From XBRL, whose `pure` may be a percentage, a multiple or a count."""
        step = None if decimals is None else ONE.scaleb(-decimals)
        counted, _, per = unit.partition("/")
        if len(counted) == 3 and counted.isupper():
            kind = {"": Unit.MONEY, "shares": Unit.PER_SHARE}.get(per)
            return cls(value, kind, counted, step)
        return cls(value, Unit.SHARES if unit == "shares" else None, step=step)

    @property
    def is_money(self) -> bool:
        return self.unit in (Unit.MONEY, Unit.PER_SHARE)

    @property
    def is_rate(self) -> bool:
        return self.unit in (Unit.PERCENT, Unit.POINTS)

    @property
    def digits(self) -> int:
        """How many significant digits were printed, and so how unlikely a chance match is."""
        digits = f"{self.value / self.step:.0f}" if self.step else f"{self.value:f}"
        return len(digits.replace(".", "").strip("-0"))

    def scaled(self, scale: Decimal) -> "Amount":
        """What a cell's digits come to under a caption such as "in millions"."""
        step = None if self.step is None else self.step * scale
        return replace(self, value=self.value * scale, step=step, scale=self.scale * scale)

    def admits(self, value: Decimal, hedge: Hedge | None = None) -> bool:
        """Whether a writer could have rounded the size of `value` to this. Signs are ignored."""
        size = abs(self.value)
        below = above = (self.step or Decimal(0)) / 2
        if hedge:
            # The zeros of "about 500" are not digits, but nobody means 450 by it.
            last_place = ONE.scaleb(int(size.normalize().as_tuple().exponent))
            below = above = max(below, min(last_place / 2, size / 20))
        if hedge is Hedge.OVER:
            below, above = Decimal(0), 2 * above
        elif hedge is Hedge.UNDER:
            below, above = 2 * below, Decimal(0)
        return size - below <= abs(value) <= size + above


@dataclass(frozen=True, slots=True, kw_only=True)
class WrittenAmount(Amount):
    """An amount at its place in a text."""

    unit: Unit
    step: Decimal
    start: int
    end: int
    text: str
    has_sign: bool = False
    hedge: Hedge | None = None

    @property
    def amount(self) -> Amount:
        return Amount(self.value, self.unit, self.currency, self.step, self.scale)

    def admits(self, value: Decimal, hedge: Hedge | None = None) -> bool:
        return Amount.admits(self, value, hedge or self.hedge)


@dataclass(frozen=True, slots=True)
class WrittenRange:
    """Such as "$2.5-2.7bn" or, worked out, "$54.0 billion, plus or minus 2%"."""

    low: Amount
    high: Amount
    start: int
    end: int
