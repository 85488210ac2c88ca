"""The gap between reported earnings and the company's adjusted ones, and what fills it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, claim_of, during, joined
from tieout.research.models import Claim

_ADJUSTED = ("net_income_adjusted", "eps_diluted_adjusted", "operating_income_adjusted")
_UNNAMED = re.compile(r"(?i)total\b|adj\w*\W*$|rounding|other(?: items)?(?:,? net)?$")
_A_COST, _A_GAIN = r"loss(?:es)?|charges?|expenses?|costs?", r"gains?|income|benefits?|recoveries"
_EITHER = re.compile(
    rf"(?i)\(?({_A_COST})\)?[ /]+\(({_A_GAIN})\)|\(({_A_GAIN})\)[ /]+\(?({_A_COST})\)?"
)
_LEAD_IN = re.compile(r"(?i)^(?:add|less|plus|deduct)(?: back)?\b:?\s*")
_MOST_ITEMS = 3
_SLIGHT_GAP, _SLIGHT_ITEM = Decimal("0.02"), Decimal("0.1")


def gap(
    bridges: Iterable[Bridge], period: Period, reader: FactReader, rows: FilingRows
) -> list[Claim]:
    """By the measure nearest to net income whose reconciliation names its items."""
    own = [bridge for bridge in bridges if _is_of(bridge, period)]
    own.sort(key=lambda bridge: (not _named(bridge), _ADJUSTED.index(_metric(bridge.end))))
    return [claim_of(_worded(bridge, period, reader, rows)) for bridge in own[:1]]


def _is_of(bridge: Bridge, period: Period) -> bool:
    start, end = bridge.start, bridge.end
    if (
        _metric(end) not in _ADJUSTED
        or start.scope
        or not (end.period and end.period.is_same(period))
    ):
        return False
    is_apart = abs(end.amount.value - start.amount.value) > _SLIGHT_GAP * abs(start.amount.value)
    return is_apart and f"{_metric(start)}_adjusted" == _metric(end)


def _named(bridge: Bridge) -> list[Figure]:
    """Its largest items, unless the largest of all has no name."""
    items = sorted(bridge.adjustments, key=lambda item: -abs(item.amount.value))
    least = _SLIGHT_ITEM * abs(items[0].amount.value)
    if _UNNAMED.match(_label(items[0])):
        return []
    large = (item for item in items[:_MOST_ITEMS] if abs(item.amount.value) >= least)
    return [item for item in large if not _UNNAMED.match(_label(item))]


def _worded(bridge: Bridge, period: Period, reader: FactReader, rows: FilingRows) -> Words:
    metric = metrics.get(_metric(bridge.end))
    opening = f"{metric.label} {during(period)} was "
    words = (
        opening,
        reader.tied(bridge.end),
        " against ",
        reader.tied(bridge.start),
        " as reported",
    )
    clauses = []
    for verb, sign in (("adds back", 1), ("takes out", -1)):
        items = [
            (
                reader.tied(item, replace(item.amount, value=abs(item.amount.value))),
                f" for {rows.in_a_sentence(_label(item))}",
            )
            for item in _named(bridge)
            if item.amount.value * sign > 0
        ]
        clauses += [(f" {verb} ", *joined(items))] if items else []
    if not clauses:
        return (*words, ".")
    rest = ", among other items" if len(_named(bridge)) < len(bridge.adjustments) else ""
    return (*words, ". It", *joined(clauses, before_last=", and"), f"{rest}.")


def _metric(figure: Figure) -> str:
    return (figure.measure and figure.measure.metric) or ""


def _label(item: Figure) -> str:
    """Of "(gains) losses", the word that its sign makes true."""
    label = _LEAD_IN.sub("", item.measure.label if item.measure else "")
    is_a_cost = item.amount.value > 0
    return _EITHER.sub(lambda m: (m[1] or m[4]) if is_a_cost else (m[2] or m[3]), label)
