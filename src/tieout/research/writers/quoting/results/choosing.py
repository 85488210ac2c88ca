"""Chooses one explanation for each line that matters: the whole company's, then each part's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.amounts.prose import measured_in
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import worth
from tieout.research.writers.quoting.results.explanations import (
    Explanation,
    explanations,
)
from tieout.research.writers.quoting.results.movements import IncomeLine, before_its_reasons

_MOST_OF_THE_WHOLE = {IncomeLine.DEMAND: 3, IncomeLine.LENDING: 2}
_FEW_PARTS, _MOST_PARTS = 3, 6
_MOST_DETAILS, _PLENTY = 3, 12
_LEAST_SEGMENT, _LEAST_OTHER_PART = 0.04, 0.08
"""Shares of revenue."""
_FELT = {"revenue": Decimal("0.003"), "operating_income": Decimal("0.008")}
"""The least move of a part, as a share of the company's own figure."""
_A_NOTABLE_COST, _A_LARGE_DETAIL = 0.1, 0.7
"""1.3% and 5% of revenue, as `FilingContext.materiality` measures them."""
_A_NOTABLE_RATE, _A_LARGE_SWING = Decimal("0.05"), Decimal("0.03")
_AT_A_GLANCE = re.compile(r"(?i)overview|highlights|summary|environment|key ")
_OF_TWO_LINES = re.compile(r"(?:revenues?|sales|income|earnings|profit) and ")
_ON_ANOTHER_BASIS = re.compile(r"exclud|constant|neutral|organic|adjusted|\bbasis\b(?! point)")
_ALIKE, _A_REAL_REASON = 0.7, 2


def why_it_moved(candidates: Sequence[Excerpt], context: FilingContext) -> list[Excerpt]:
    found = sorted(explanations(candidates, context), key=_worth, reverse=True)
    chosen: list[Explanation] = []

    def take(explained: Sequence[Explanation], most: int = 1) -> None:
        room = len(chosen) + most
        for each in explained:
            if len(chosen) < room and not any(_repeats(each, other) for other in chosen):
                chosen.append(each)

    whole = [each for each in found if each.part is None]
    for line in IncomeLine:
        take(list(_of_the_whole(whole, line, context)), _MOST_OF_THE_WHOLE.get(line, 1))
    parts = _parts(found, context)
    for part in parts:
        own = [each for each in found if each.part == part and _tells_of_its_part(each, context)]
        sales = [each for each in own if each.movement.line is IncomeLine.SALES]
        take(sales)
        if not sales or len(parts) <= _FEW_PARTS:
            take(
                [each for each in own if each.movement.line is IncomeLine.DEMAND and _is_firm(each)]
            )
        take([each for each in own if _is_its_profit(each, context)])
    # With no parts, these are the nearest thing to them.
    least = _A_LARGE_DETAIL if parts else 0
    details = [each for each in whole if _is_a_telling_detail(each, context, least)]
    details.sort(key=lambda each: -context.materiality(each.excerpt.text))
    take(details, _MOST_DETAILS if len(chosen) < _PLENTY else 0)
    return [_sized(each) for each in chosen]


def _sized(explained: Explanation) -> Excerpt:
    """A reason with no figure leaves the reader to look for it in a table."""
    excerpt, fact = explained.excerpt, explained.fact
    is_as_reported = not _ON_ANOTHER_BASIS.search(before_its_reasons(excerpt.lowered))
    is_of_one_line = not _OF_TWO_LINES.search(explained.movement.subject)
    is_bare = explained.movement.end and is_of_one_line and not _is_sized(explained)
    if fact and explained.part and is_bare and is_as_reported:
        # After "the increase", a sum that came first would be read as the size of the increase.
        said = (*fact.change, ", to ", *fact.value) if fact.growth else fact.value
        against = (", ", *fact.change) if fact.change and not fact.growth else ()
        figure = (" [", *said, *against, "]")
        return replace(excerpt, supplied=(*excerpt.supplied, (explained.movement.end, figure)))
    return excerpt


def _is_sized(explained: Explanation) -> bool:
    return bool(measured_in(before_its_reasons(explained.excerpt.text)))


def _sizes_its_reasons(explained: Explanation) -> bool:
    text = explained.excerpt.text
    return bool(measured_in(text.removeprefix(before_its_reasons(text))))


def _is_firm(demand: Explanation) -> bool:
    """Organic sales are worth a reason without a figure. That more people came is not."""
    is_of_sales = demand.movement.name.endswith(("sale", "revenue"))
    has_a_real_reason = len(demand.causes) >= _A_REAL_REASON
    if demand.part:
        return has_a_real_reason and (is_of_sales or _is_sized(demand))
    return _is_sized(demand) or (is_of_sales and has_a_real_reason)


def _worth(explained: Explanation) -> float:
    excerpt = explained.excerpt
    reasons = min(len(explained.causes), 8) / 2
    return min(worth(excerpt.text), 3) + reasons + 1.5 * excerpt.opens_block + _is_sized(explained)


def _of_the_whole(
    found: Sequence[Explanation], line: IncomeLine, context: FilingContext
) -> Iterator[Explanation]:
    for each in (each for each in found if each.movement.line is line):
        if line in (IncomeLine.DEMAND, IncomeLine.LENDING):
            # No table has these, so a figure is news even with no reason.
            is_named = not each.qualifiers or _stands_out(each)
            yield from [each] if is_named and each.movement.direction and _is_firm(each) else ()
        elif each.qualifiers:
            continue
        elif line is IncomeLine.COSTS:
            yield from [each] if each.causes and _is_notable(each, context) else ()
        elif line is IncomeLine.SALES and not each.causes:
            yield from [each] if each.places and _is_sized(each) else ()
        elif each.causes and (_is_sized(each) or not each.movement.name.endswith("ratio")):
            yield each


def _is_notable(cost: Explanation, context: FilingContext) -> bool:
    """By how much it moved, which is the least of the sums before its reasons, or else by rate."""
    amounts = measured_in(before_its_reasons(cost.excerpt.text))
    if sums := sorted((a for a in amounts if a.currency), key=lambda a: abs(a.value)):
        is_a_share = "as a percent" in cost.excerpt.lowered
        return is_a_share or context.materiality(sums[0].text) >= _A_NOTABLE_COST
    return any(a.unit is Unit.POINTS or a.value >= _A_NOTABLE_RATE for a in amounts)


def _parts(found: Sequence[Explanation], context: FilingContext) -> list[str]:
    """Those that are large enough: segments first, and then by size and by how far they moved."""
    told = {each.part for each in found if _tells_of_its_part(each, context)}
    least = {True: _LEAST_SEGMENT, False: _LEAST_OTHER_PART}

    def weight(part: str) -> tuple[bool, float]:
        return context.parts.is_a_segment(part), context.parts.weights[part] + 2 * (
            context.parts.share_of(part) or 0
        )

    said = (part for part in context.parts.weights if part in told)
    large = [
        part
        for part in said
        if not context.parts.is_slight(part, least[context.parts.is_a_segment(part)])
    ]
    return sorted(large, key=weight, reverse=True)[:_MOST_PARTS]


def _tells_of_its_part(explained: Explanation, context: FilingContext) -> bool:
    """It gives a reason for the whole of the part, whose move the company would feel."""
    fact = explained.fact
    whole = context.facts.of(fact.metric or "") if fact and not fact.amount.is_rate else None
    # Sales that stood still may hide prices up and volume down.
    is_broken_down = explained.movement.line is IncomeLine.SALES and _sizes_its_reasons(explained)
    if fact and fact.year_ago and whole and not is_broken_down:
        moved = abs(fact.amount.value - fact.year_ago.amount.value)
        if moved < _FELT.get(fact.metric or "", 0) * abs(whole.amount.value):
            return False
    return bool(explained.causes) and not explained.qualifiers


def _is_its_profit(explained: Explanation, context: FilingContext) -> bool:
    """A segment's tax is allotted to it, and can hide how its business did."""
    line = explained.movement.line
    if line is IncomeLine.NET_INCOME:
        profits = (f.metric for f in context.facts.facts if f.part)
        return not {"operating_income", "pretax_income"}.intersection(profits)
    is_a_product = not context.parts.is_a_segment(explained.part or "")
    # With no figure, "gross margin" may be dollars that rose while the rate fell.
    return line is IncomeLine.PROFIT or (
        line is IncomeLine.GROSS_MARGIN and is_a_product and _is_sized(explained)
    )


def _is_a_telling_detail(explained: Explanation, context: FilingContext, least: float) -> bool:
    """A kind of sales that no table has, if the company gives it a size and a place of its own."""
    if not (explained.qualifiers and explained.movement.line is IncomeLine.SALES):
        return False
    text = explained.excerpt.text
    if not explained.causes:
        return _is_a_large_swing(text, context)
    is_large = context.materiality(text) > least
    is_sized = is_large or (measured_in(text) and _is_at_a_glance(explained))
    return bool(is_sized) and _stands_out(explained)


def _is_a_large_swing(text: str, context: FilingContext) -> bool:
    """This year's sum and last year's, so far apart that they are a reason in themselves."""
    sums, whole = [a.value for a in measured_in(text) if a.currency], context.facts.of("revenue")
    if whole is None or len(sums) < 2 or "respectively" not in text:
        return False
    return abs(sums[0] - sums[1]) >= max(_A_LARGE_SWING * whole.amount.value, min(sums[:2]))


def _stands_out(explained: Explanation) -> bool:
    """Further on in a paragraph, it is a detail of whatever the paragraph is about."""
    return explained.excerpt.opens_block or _is_at_a_glance(explained)


def _is_at_a_glance(explained: Explanation) -> bool:
    return bool(_AT_A_GLANCE.search("".join(explained.excerpt.block.path[-1:])))


def _repeats(one: Explanation, other: Explanation) -> bool:
    """Two lines of one part that moved for the same reasons need them once."""
    if one.excerpt.overlaps(other.excerpt):
        return True
    if one.part != other.part:
        return False
    if (one.movement.name, one.qualifiers) == (other.movement.name, other.qualifiers):
        return True
    is_explained = len(one.causes & other.causes) >= _ALIKE * len(one.causes) > 0
    return is_explained and one.movement.line is not IncomeLine.DEMAND
