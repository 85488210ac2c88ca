"""The gap between reported earnings and the company's adjusted ones, and what fills it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, capitalised, claim_of, during, joined
from tieout.research.models import Claim
from tieout.research.report.essentials.own_earnings import OwnEarnings, own_earnings

_UNNAMED = re.compile(r"(?i)total\b|adj\w*\W*$|rounding|other(?: items)?(?:,? net)?$")
_A_COST, _A_GAIN = r"loss(?:es)?|charges?|expenses?|costs?", r"gains?|income|benefits?|recoveries"
_EITHER = re.compile(
    rf"(?i)\(?({_A_COST})\)?[ /]+\(({_A_GAIN})\)|\(({_A_GAIN})\)[ /]+\(?({_A_COST})\)?"
    rf"|({_A_GAIN})[ /]+\(({_A_COST})\)"
)
_LEAD_IN = re.compile(r"(?i)^(?:add|less|plus|deduct)(?: back)?\b:?\s*")
_MOST_ITEMS, _MUCH_LARGER = 3, 2
_SLIGHT_GAP, _SLIGHT_ITEM = Decimal("0.02"), Decimal("0.1")


def gap(
    bridges: Sequence[Bridge], period: Period, reader: FactReader, rows: FilingRows
) -> list[Claim]:
    chosen = _chosen(bridges, period, reader)
    if chosen is None:
        return []
    now, before, adjusted = chosen.now, chosen.before, chosen.adjusted(reader, rows)
    reported = chosen.reported(reader)
    words: Words = (f"{capitalised(adjusted.measure)} {during(period)} ", _verb(adjusted))
    words += (*_compared(adjusted), " against ", *_compared(reported), f" {reported.measure}.")
    if items := _items(now, ("adds back", "takes out"), reader, rows):
        words += (" It", *items, ".")
    # Last year's charge flatters this year's growth.
    if before and _size(before) > _MUCH_LARGER * _size(now):
        items = _items(before, ("added back", "took out"), reader, rows)
        words += (" A year earlier it", *items, ".") if items else ()
    return [claim_of(words)]


def per_share(
    bridges: Sequence[Bridge], period: Period, reader: FactReader, rows: FilingRows | None
) -> SheetFact | None:
    """Adjusted earnings per share, under the company's name where it reconciles them."""
    known = reader.standard("eps_diluted_adjusted", period)
    measures = (m for m in own_earnings(bridges, period, reader) if m.metric == "eps_diluted")
    for own in (measure.adjusted(reader, rows) for measure in measures if rows):
        if known is None:
            return own
        if known.amount.value == own.amount.value:
            return replace(known, measure=own.measure, year_ago=known.year_ago or own.year_ago)
    return known


def tells_another_story(bridges: Sequence[Bridge], period: Period, reader: FactReader) -> bool:
    """Whether adjusted earnings rose while reported ones fell, or the reverse."""
    chosen = _chosen(bridges, period, reader)
    if not (chosen and chosen.before and _named(chosen.now)):
        return False
    now, before = chosen.now, chosen.before
    reported = now.start.amount.value - before.start.amount.value
    return reported * (now.end.amount.value - before.end.amount.value) < 0


def item_names(bridges: Sequence[Bridge], period: Period, reader: FactReader) -> list[str]:
    """Of those that `gap` gives for the period."""
    chosen = _chosen(bridges, period, reader)
    return [_label(item) for item in _named(chosen.now)] if chosen else []


def _chosen(bridges: Sequence[Bridge], period: Period, reader: FactReader) -> OwnEarnings | None:
    """The nearest to net income that names its items."""
    for each in sorted(own_earnings(bridges, period, reader), key=lambda m: not _named(m.now)):
        both = filter(None, (each.now, each.before))
        if any(_size(bridge) > _SLIGHT_GAP * abs(bridge.start.amount.value) for bridge in both):
            return each
    return None


def _size(bridge: Bridge) -> Decimal:
    return abs(bridge.end.amount.value - bridge.start.amount.value)


def _verb(fact: SheetFact) -> str:
    return "were " if re.search(r"earnings(?: per|$)|funds\b", fact.measure) else "was "


def _compared(fact: SheetFact) -> Words:
    change = (" (", *fact.change, ")") if fact.growth is not None else ()
    return (fact.figure, *change)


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


def _label(item: Figure) -> str:
    """Of "(gains) losses", the word that its sign makes true."""
    label = _LEAD_IN.sub("", item.measure.label if item.measure else "")
    is_a_cost = item.amount.value > 0
    groups = (1, 4, 6) if is_a_cost else (2, 3, 5)
    return _EITHER.sub(lambda match: next(filter(None, match.group(*groups))), label)
