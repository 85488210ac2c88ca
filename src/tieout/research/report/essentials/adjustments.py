"""The gap between reported earnings and the company's adjusted ones, and what fills it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, claim_of, during, is_a_year_before, joined
from tieout.research.models import Claim

_ADJUSTED = ("net_income_adjusted", "eps_diluted_adjusted", "operating_income_adjusted")
_UNNAMED = re.compile(r"(?i)total\b|adj\w*\W*$|rounding|other(?: items)?(?:,? net)?$")
_A_COST, _A_GAIN = r"loss(?:es)?|charges?|expenses?|costs?", r"gains?|income|benefits?|recoveries"
_EITHER = re.compile(
    rf"(?i)\(?({_A_COST})\)?[ /]+\(({_A_GAIN})\)|\(({_A_GAIN})\)[ /]+\(?({_A_COST})\)?"
)
_LEAD_IN = re.compile(r"(?i)^(?:add|less|plus|deduct)(?: back)?\b:?\s*")
_MOST_ITEMS, _MUCH_LARGER = 3, 2
_SLIGHT_GAP, _SLIGHT_ITEM = Decimal("0.02"), Decimal("0.1")


def gap(
    bridges: Sequence[Bridge], period: Period, reader: FactReader, rows: FilingRows
) -> list[Claim]:
    now, before = _chosen(bridges, period)
    if now is None:
        return []
    label = metrics.get(_metric(now.end)).label
    adjusted = _compared(now.end, before.end if before else None, reader)
    reported = _compared(now.start, before.start if before else None, reader)
    words = (f"{label} {during(period)} was ", *adjusted, " against ", *reported, " as reported.")
    if items := _items(now, ("adds back", "takes out"), reader, rows):
        words += (" It", *items, ".")
    # Last year's charge flatters this year's growth.
    if before and _size(before) > _MUCH_LARGER * _size(now):
        items = _items(before, ("added back", "took out"), reader, rows)
        words += (" A year earlier it", *items, ".") if items else ()
    return [claim_of(words)]


def item_names(bridges: Sequence[Bridge], period: Period) -> list[str]:
    """Of those that `gap` gives for the period."""
    now, _ = _chosen(bridges, period)
    return [_label(item) for item in _named(now)] if now else []


def _chosen(bridges: Sequence[Bridge], period: Period) -> tuple[Bridge | None, Bridge | None]:
    """The nearest to net income that names its items, and the same one of a year earlier."""
    whole = [b for b in bridges if _metric(b.end) in _ADJUSTED and _is_the_companys(b)]
    whole.sort(key=lambda bridge: (not _named(bridge), _ADJUSTED.index(_metric(bridge.end))))
    for now in (b for b in whole if b.end.period and b.end.period.is_same(period)):
        alike = (b for b in whole if _metric(b.end) == _metric(now.end))
        before = next(
            (b for b in alike if b.end.period and is_a_year_before(b.end.period, period)), None
        )
        if any(b and _size(b) > _SLIGHT_GAP * abs(b.start.amount.value) for b in (now, before)):
            return now, before
    return None, None


def _is_the_companys(bridge: Bridge) -> bool:
    return not bridge.start.scope and f"{_metric(bridge.start)}_adjusted" == _metric(bridge.end)


def _size(bridge: Bridge) -> Decimal:
    return abs(bridge.end.amount.value - bridge.start.amount.value)


def _compared(now: Figure, before: Figure | None, reader: FactReader) -> Words:
    def fact(figure: Figure) -> SheetFact:
        assert figure.period
        tied = reader.tied(figure)
        return SheetFact(measure="", period=figure.period, amount=figure.amount, figure=tied)

    compared = replace(fact(now), year_ago=fact(before) if before else None)
    change = (" (", *compared.change, ")") if compared.growth is not None else ()
    return (compared.figure, *change)


def _named(bridge: Bridge) -> list[Figure]:
    """Its largest items, unless the largest of all has no name."""
    items = sorted(bridge.adjustments, key=lambda item: -abs(item.amount.value))
    least = _SLIGHT_ITEM * abs(items[0].amount.value)
    if _UNNAMED.match(_label(items[0])):
        return []
    large = (item for item in items[:_MOST_ITEMS] if abs(item.amount.value) >= least)
    return [item for item in large if not _UNNAMED.match(_label(item))]


def _items(bridge: Bridge, verbs: tuple[str, str], reader: FactReader, rows: FilingRows) -> Words:
    named, clauses = _named(bridge), []
    for verb, sign in zip(verbs, (1, -1), strict=True):
        items = [
            (
                reader.tied(item, replace(item.amount, value=abs(item.amount.value))),
                f" for {rows.in_a_sentence(_label(item))}",
            )
            for item in named
            if item.amount.value * sign > 0
        ]
        clauses += [(f" {verb} ", *joined(items))] if items else []
    rest = (", among other items",) if len(named) < len(bridge.adjustments) else ()
    return (*joined(clauses, before_last=", and"), *rest) if clauses else ()


def _metric(figure: Figure) -> str:
    return (figure.measure and figure.measure.metric) or ""


def _label(item: Figure) -> str:
    """Of "(gains) losses", the word that its sign makes true."""
    label = _LEAD_IN.sub("", item.measure.label if item.measure else "")
    is_a_cost = item.amount.value > 0
    return _EITHER.sub(lambda m: (m[1] or m[4]) if is_a_cost else (m[2] or m[3]), label)
