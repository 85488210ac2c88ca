"""Figures as a reader wants them."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from tieout.financials.models import Measure, Value

_SCALE_WORDS = {12: "trillion", 9: "billion", 6: "million"}
_CURRENCY_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}


@dataclass(frozen=True)
class Scale:
    """The unit of a table's amounts and share counts."""

    power: int
    places: int = 0

    @classmethod
    def fitting(cls, values: Iterable[Value]) -> "Scale":
        amounts = (v.amount for v in values if v.metric.measure in (Measure.FLOW, Measure.BALANCE))
        largest = max(map(abs, amounts), default=0)
        if largest >= 10**8:
            return cls(6, places=0 if largest >= 10**10 else 1)
        return cls(3 if largest >= 10**6 else 0)

    def caption(self, currency: str) -> str:
        words = {6: " millions", 3: " thousands"}.get(self.power, "")
        return f"{currency}{words}, except per share"

    def format(self, amount: Decimal, measure: Measure = Measure.FLOW) -> str:
        """A table's cell: `391,035`, `(1,696)`, `6.08`, `46.2%`."""
        if measure is Measure.RATIO:
            text = percent(abs(amount))
        elif measure is Measure.PER_SHARE:
            text = _per_share(abs(amount))
        else:
            text = _rounded(abs(amount).scaleb(-self.power), self.places)
        return f"({text})" if amount < 0 else text


def in_words(amount: Decimal, measure: Measure = Measure.FLOW, currency: str = "USD") -> str:
    """For a sentence: `$391.0 billion`, `-$1.08`, `15.4 billion`, `46.2%`."""
    if measure is Measure.RATIO:
        return percent(amount)
    sign = "-" if amount < 0 else ""
    if measure is not Measure.SHARES:
        sign += _CURRENCY_SIGNS.get(currency, f"{currency} ")
    if measure is Measure.PER_SHARE:
        return sign + _per_share(abs(amount))
    for power, word in _SCALE_WORDS.items():
        scaled = abs(amount).scaleb(-power)
        if scaled >= Decimal("0.99995"):
            return f"{sign}{_rounded(scaled, 2 if scaled < 10 else 1)} {word}"
    return sign + _rounded(abs(amount), 0)


def percent(fraction: Decimal) -> str:
    return f"{_rounded(fraction * 100, 1)}%"


def marks(value: Value) -> str:
    """The letters of `MARKS` that apply. Ratios are always derived, so they do not say so."""
    is_derived = value.is_derived and value.metric.measure is not Measure.RATIO
    return "d" * is_derived + "r" * value.is_restated + "s" * value.is_split_adjusted


MARKS = {"d": "derived", "r": "restated or reclassified", "s": "adjusted for a later stock split"}


def provenance(value: Value, currency: str = "USD") -> str:
    """Where a value comes from and what was done to it, in a sentence or three."""
    source, measure = value.source, value.metric.measure
    said = [
        f"{value.formula}."
        if value.is_derived
        else f"{source.concept} in the {source.form} filed {source.filed}."
    ]
    if value.is_split_adjusted:
        said.append(f"Reported as {in_words(source.value, measure, currency)} before a split.")
    if first := value.original:
        said.append(
            f"First reported as {in_words(first.amount, measure, currency)} "
            f"in the {first.source.form} filed {first.source.filed}."
        )
    return " ".join(said)


def _per_share(amount: Decimal) -> str:
    return _rounded(amount, 4 if 0 < amount < Decimal("0.01") else 2)


def _rounded(amount: Decimal, places: int) -> str:
    return f"{amount.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):,f}"
