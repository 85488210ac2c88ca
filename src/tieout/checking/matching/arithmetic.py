"""Works new entries out of printed ones, and keeps the working."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from tieout.checking.assertions.amounts import shown
from tieout.checking.assertions.terms import SIGNED
from tieout.checking.evidence.entries import Entry, Origin
from tieout.checking.evidence.quarters import Quarters
from tieout.core.amounts.models import Unit

Operation = Callable[..., Entry | None]


def total(*parts: Entry) -> Entry:
    value = sum(map(_size, parts), Decimal(0))
    return _worked(value, parts[0].unit, " + ".join(["{}"] * len(parts)), parts)


def difference(first: Entry, second: Entry) -> Entry:
    return _worked(_size(first) - _size(second), first.unit, "{} − {}", (first, second))


def share(part: Entry, whole: Entry) -> Entry | None:
    if whole.value == 0:
        return None
    return _worked(_size(part) / abs(whole.value), Unit.PERCENT, "{} ÷ {}", (part, whole))


def ratio(first: Entry, second: Entry) -> Entry | None:
    if second.value == 0:
        return None
    return _worked(first.value / second.value, Unit.NUMBER, "{} ÷ {}", (first, second))


def remainder(whole: Entry, part: Entry, period: Quarters) -> Entry:
    """The rest of a span, as the fourth quarter is of a year. It stays in the same series."""
    found = _worked(whole.value - part.value, whole.unit, "{} − {}", (whole, part))
    return replace(found, period=period, title=whole.title, series=whole.series)


def annualized(later: Entry, earlier: Entry) -> Entry | None:
    years = Decimal(later.period.last_quarter - earlier.period.last_quarter) / 4
    if years <= 0 or later.value * earlier.value <= 0:
        return None
    rate = (later.value / earlier.value) ** (1 / years) - 1
    found = _worked(rate, Unit.PERCENT, f"({{}} ÷ {{}})^(1/{years}) − 1", (later, earlier))
    title, direction = f"Yearly change in {later.title}", (rate > 0) - (rate < 0)
    return replace(found, title=title, is_change=True, direction=direction)


def change(later: Entry, earlier: Entry, unit: Unit, *, in_size: bool) -> Entry | None:
    """In `unit`. With `in_size`, a loss or a cost that grows has gone up, whatever its sign."""
    now, then = later.value, earlier.value
    if in_size and now * then > 0:
        now, then = abs(now), abs(then)
    is_rate = later.unit is Unit.PERCENT
    if is_rate:
        found = _worked(now - then, Unit.POINTS, "{} − {}", (later, earlier))
    elif unit is not Unit.PERCENT:
        found = _worked(now - then, later.unit, "{} − {}", (later, earlier))
    elif then:
        found = _worked((now - then) / abs(then), unit, "{} ÷ {} − 1", (later, earlier))
    else:
        return None
    direction = (now > then) - (now < then)
    return replace(found, title=f"Change in {later.title}", is_change=True, direction=direction)


def is_signed(entry: Entry) -> bool:
    return bool(entry.inputs) or any(name & SIGNED for name in entry.meaning.names)


def _size(entry: Entry) -> Decimal:
    return entry.value if is_signed(entry) else abs(entry.value)


def _worked(value: Decimal, unit: Unit, formula: str, inputs: tuple[Entry, ...]) -> Entry:
    first = inputs[0]
    may_be_dollars = first.may_be_dollars and unit is first.unit and "÷" not in formula
    result = shown(value, Unit.MONEY if may_be_dollars else unit, first.currency)
    steps = [entry.working for entry in inputs if entry.working]
    steps.append(f"{formula.format(*(entry.shown for entry in inputs))} = {result}")
    return Entry(
        Origin.FORMULA,
        value,
        unit,
        first.period,
        first.meaning,
        formula.format(*(entry.title for entry in inputs)),
        (formula, *(entry.series for entry in inputs)),
        first.source,
        currency=first.currency,
        may_be_dollars=may_be_dollars,
        inputs=inputs,
        working="; ".join(steps),
    )
