"""A statement's figures as a reader wants them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from tieout.core.amounts import formatting
from tieout.core.amounts.models import Unit
from tieout.core.amounts.words import SCALE_NAMES
from tieout.core.fingerprint import fingerprint
from tieout.financials.reported.models import ReportedStatement, ReportedValue

_SCALED = (Unit.MONEY, Unit.SHARES, None)
_MOST_PLACES = 4
_MOST_PLACES_IF_SCALED = 3


@dataclass(frozen=True)
class PrintedScale:
    """The powers of ten in which a statement's latest filing prints amounts and shares."""

    money: int
    shares: int
    currency: str | None
    has_per_share: bool

    @classmethod
    def of(cls, statement: ReportedStatement) -> "PrintedScale":
        values = statement.values
        money = _power(value for value in values if value.amount.unit in (Unit.MONEY, None)) or 0
        shares = _power(value for value in values if value.amount.unit is Unit.SHARES)
        has_per_share = any(value.amount.unit is Unit.PER_SHARE for value in values)
        return cls(money, money if shares is None else shares, statement.currency, has_per_share)

    @property
    def caption(self) -> str:
        said = " ".join(filter(None, (self.currency, _name(self.money))))
        if self.shares != self.money:
            said += f", shares in {_name(self.shares) or 'full'}"
        return said.lstrip(", ") + ", except per share" * (self.has_per_share and self.money > 0)

    def power(self, value: ReportedValue) -> int:
        unit = value.amount.unit
        return self.shares if unit is Unit.SHARES else self.money if unit in _SCALED else 0

    def places(self, value: ReportedValue) -> int:
        """Enough for every digit that was printed."""
        amount = value.amount
        step = (amount.step or Decimal(1)).normalize().adjusted() - self.power(value)
        if amount.is_rate:
            return max(0, -step - 2)
        if amount.unit is Unit.PER_SHARE:
            exact = -int(amount.value.normalize().as_tuple().exponent)
            return min(max(2, exact), _MOST_PLACES)
        return min(max(0, -step), _MOST_PLACES_IF_SCALED) if amount.value else 0

    def format(self, value: ReportedValue) -> str:
        power, places = self.power(value), self.places(value)
        if value.amount.is_rate:
            return formatting.in_cell(value.amount, power, places)
        digits = f"{abs(value.value).scaleb(-power):,.{places}f}"
        return f"({digits})" if value.value < 0 else digits


def provenance(value: ReportedValue) -> str:
    """Where a value comes from and what was done to it."""
    source = value.sources[0]
    filed = f" filed {source.filed}" if source.filed else ""
    said = [f"{value.formula}." if value.formula else f"Printed in the {source.form}{filed}."]
    if value.split_factor != 1:
        said.append(f"Each share has since become {value.split_factor.normalize():f}.")
    if value.original is not None:
        said.append(f"First reported as {value.original:,f}.")
    if value.discrepancy:
        said.append("It is not the sum of its lines.")
    return " ".join(said)


def line_ids(statement: ReportedStatement) -> list[str]:
    """For links. Each lasts until a filing renames its line, whichever periods are shown."""
    seen: Counter[str] = Counter()
    ids = []
    for line in statement.lines:
        name = fingerprint(statement.kind, line.path, line.label, line.concept, length=10)
        seen[name] += not line.is_heading
        ids.append(f"{name}-{seen[name]}" if not line.is_heading else "")
    return ids


def _power(values: Iterable[ReportedValue]) -> int | None:
    """A dash has no scale."""
    printed = [value for value in values if value.value]
    newest = max((str(value.sources[0].filed) for value in printed), default="")
    scales = Counter(v.amount.scale for v in printed if str(v.sources[0].filed) == newest)
    power = scales.most_common(1)[0][0].adjusted() if scales else None
    return power if power is None or power in SCALE_NAMES else 0


def _name(power: int) -> str:
    return f"{SCALE_NAMES[power]}s" if power else ""
