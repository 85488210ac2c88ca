"""Figures as a reader wants them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.amounts import formatting
from tieout.core.amounts.models import Amount
from tieout.core.forms import form_spec
from tieout.core.metrics import Measure
from tieout.financials.models import Value


@dataclass(frozen=True)
class Scale:
    """The unit of a table's amounts and share counts."""

    power: int
    places: int = 0
    share: str = "share"

    @classmethod
    def fitting(cls, values: Iterable[Value]) -> "Scale":
        values = list(values)
        amounts = (v.amount for v in values if v.metric.measure in (Measure.FLOW, Measure.BALANCE))
        scale = cls.of(amounts)
        return replace(scale, share="ordinary share") if any(map(per_share, values)) else scale

    @classmethod
    def of(cls, amounts: Iterable[Decimal]) -> "Scale":
        sizes = [abs(amount) for amount in amounts]
        largest = max(sizes, default=0)
        if largest >= 10**8:
            is_finer = largest < 10**10 and any(size % 10**6 for size in sizes)
            return cls(6, places=int(is_finer))
        return cls(3 if largest >= 10**6 else 0)

    def caption(self, currency: str) -> str:
        words = {6: " millions", 3: " thousands"}.get(self.power, "")
        return f"{currency}{words}, except per {self.share}"

    def format(self, amount: Decimal, measure: Measure = Measure.FLOW) -> str:
        """A table's cell: `391,035`, `(1,696)`, `6.08`, `46.2%`."""
        places = 1 if measure is Measure.DAYS else self.places
        power = 0 if measure.is_pure else self.power
        return formatting.in_cell(Amount(amount, measure.unit), power, places)


def in_words(amount: Decimal, measure: Measure = Measure.FLOW, currency: str = "USD") -> str:
    """For a sentence: `$391.0 billion`, `-$1.08`, `15.4 billion`, `46.2%`, `45.3 days`."""
    if measure is Measure.DAYS:
        return f"{amount:,.1f} days"
    is_money = not measure.is_pure and measure is not Measure.SHARES
    return formatting.in_words(Amount(amount, measure.unit, currency if is_money else None))


def per_share(value: Value) -> str:
    """What follows a foreign filer's amount per share, since a depositary share may be several."""
    is_ordinary = (
        value.metric.measure is Measure.PER_SHARE and form_spec(value.source.form).is_foreign
    )
    return " per ordinary share" if is_ordinary else ""


def percent(fraction: Decimal) -> str:
    return in_words(fraction, Measure.RATIO)


def marks(value: Value) -> str:
    """The letters of `MARKS` that apply. Ratios are always derived, so they do not say so."""
    is_derived = value.is_derived and not value.metric.measure.is_pure
    applying = {
        "d": is_derived,
        "r": value.is_restated,
        "s": value.is_split_adjusted,
        "e": value.is_from_release and not value.is_preliminary,
        "p": value.is_preliminary,
        "c": value.released is not None,
    }
    return "".join(mark for mark, applies in applying.items() if applies)


HEADLINE = ("revenue", "net_income", "eps_diluted", "eps_diluted_adjusted")
"""The metrics that a summary of results gives first."""

MARKS = {
    "d": "derived",
    "r": "restated or reclassified",
    "s": "adjusted for a later stock split",
    "e": "from the earnings release",
    "p": "preliminary, from the earnings release",
    "c": "changed since the earnings release",
}


def provenance(value: Value, currency: str = "USD") -> str:
    """Where a value comes from and what was done to it, in a sentence or three."""
    source, measure = value.source, value.metric.measure
    said = [
        f"{value.formula}."
        if value.is_derived
        else f"{source.concept} in the {source.form} filed {source.filed}."
    ]
    if per_share(value):
        said.append("It is per ordinary share, not per depositary share.")
    if value.is_from_release:
        said.append(f"From {'a preliminary' if value.is_preliminary else 'the'} earnings release.")
    if released := value.released:
        said.append(f"The earnings release gave {in_words(released.amount, measure, currency)}.")
    if value.is_split_adjusted:
        said.append(f"Reported as {in_words(source.value, measure, currency)} before a split.")
    if first := value.original:
        said.append(
            f"First reported as {in_words(first.amount, measure, currency)} "
            f"in the {first.source.form} filed {first.source.filed}."
        )
    return " ".join(said)
