"""Revenue by segment, product and geography, from the dimensions of inline facts.

Members are shown only when they add up to the total.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from tieout.core.metrics.income import REVENUE
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Span
from tieout.financials.models import Breakdown, FiledFact, Part, Statements, Value
from tieout.financials.series.partition import partition
from tieout.parsing.models import Block

CONCEPTS = frozenset(r.added[0] for r in REVENUE.recipes if not r.is_stand_in)

Rows = Mapping[tuple[int, int], Block]
"""Table rows, by parse id and block id."""

_AXES = {
    "StatementBusinessSegmentsAxis": "segment",
    "ProductOrServiceAxis": "product",
    "StatementGeographicalAxis": "geography",
}
_CONSOLIDATION_AXIS = "ConsolidationItemsAxis"
_OPERATING_SEGMENTS = "OperatingSegmentsMember"
_STANDARD_MEMBERS = {
    "ReportableSegmentAggregationBeforeOtherOperatingSegmentMember": "Reportable segments",
    "CorporateNonSegmentMember": "Corporate",
    "NonUsMember": "Outside the US",
}
_OVER_EVERY_COLUMN = re.compile(r"^.*\b(?:19|20)\d\d\b|\([^()]*\)")
_NAME_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")

_Members = list[tuple[str, FiledFact]]
"""In the filing's order."""


def find(
    facts: Iterable[FiledFact], statements: Statements, calendar: FiscalCalendar, rows: Rows
) -> tuple[Breakdown, ...]:
    """For each period and axis, from the latest filing whose members add up."""
    by_span: dict[Span | None, dict[str, list[FiledFact]]] = {}
    for fact in sorted((f for f in facts if f.dimensions), key=lambda f: f.filed):
        if fact.concept in CONCEPTS and fact.unit == statements.currency:
            filings = by_span.setdefault(calendar.place(Span(fact.start, fact.end)), {})
            filings.setdefault(fact.accession, []).append(fact)
    found = []
    for revenue in (value for value in statements.values if value.metric is REVENUE):
        filings = by_span.get(Span(revenue.period.start, revenue.period.end), {})
        for axis, by in _AXES.items():
            cuts = (cut for f in reversed(filings.values()) for cut in _cuts(f, axis, revenue))
            if members := next(cuts, None):
                found.append(Breakdown(by, revenue.period, revenue.amount, _parts(members, rows)))
    return tuple(found)


def _members_on(
    axis: str, facts: list[FiledFact]
) -> tuple[list[dict[str, FiledFact]], dict[str, Decimal]]:
    """Members that can be added together, and the items that reconcile segments to the total."""
    groups: dict[tuple[str, bool], dict[str, FiledFact]] = {}
    reconciling: dict[str, Decimal] = {}
    for fact in facts:
        dimensions = {_local(name): member for name, member in fact.dimensions}
        role = _local(dimensions.pop(_CONSOLIDATION_AXIS, ""))
        if role not in ("", _OPERATING_SEGMENTS):
            if not dimensions:
                reconciling.setdefault(role, fact.value)
        elif list(dimensions) == [axis] and fact.value:
            group = groups.setdefault((fact.concept, bool(role)), {})
            known = group.get(dimensions[axis])
            if known is None or (known.block_id is None and fact.block_id is not None):
                group.pop(dimensions[axis], None)
                group[dimensions[axis]] = fact
    return list(groups.values()), reconciling


def _cuts(facts: list[FiledFact], axis: str, revenue: Value) -> Iterator[_Members]:
    """Sets of members that account for revenue, surest first."""
    groups, reconciling = _members_on(axis, facts)
    totals = [revenue.amount]
    if _AXES[axis] == "segment":
        totals += [revenue.amount - item for item in reconciling.values()]
        totals.append(revenue.amount - sum(reconciling.values()))
    for total in totals:
        cuts = [partition(list(group.items()), total) for group in groups]
        if finest := max(cuts, key=len, default=None):
            yield finest
    if _AXES[axis] == "segment":
        # A little corporate revenue often has no tag that says what it is.
        for group in groups:
            left = revenue.amount - sum(fact.value for fact in group.values())
            if len(group) > 1 and 0 <= left * 100 <= revenue.amount:
                yield list(group.items())


def _parts(members: _Members, rows: Rows) -> tuple[Part, ...]:
    """Named by their rows or, where every row is "Net sales", by their columns or their tags."""
    shown = [(rows.get((f.parse_id or 0, f.block_id or 0)), f) for _, f in members]
    labels = [row.label if row else "" for row, _ in shown]
    headers = [_header(row, fact) if row else "" for row, fact in shown]
    tags = [_in_words(member) for member, _ in members]
    names = next(
        (n for n in (labels, _unshared(headers)) if all(n) and len(set(n)) == len(n)), tags
    )
    parts = (
        Part(member, _tidy(name), fact.value, fact)
        for (member, fact), name in zip(members, names, strict=True)
    )
    return tuple(sorted(parts, key=lambda part: part.amount, reverse=True))


def _header(row: Block, fact: FiledFact) -> str:
    digits = f"{abs(fact.value):f}".replace(".", "").strip("0")
    showing = [c for c in row.cells if re.sub(r"\D", "", c.text).strip("0") == digits]
    return showing[0].header if len(showing) == 1 else ""


def _unshared(headers: list[str]) -> list[str]:
    """Without the dates and units that stand over or under every column."""
    names = [" ".join(_OVER_EVERY_COLUMN.sub(" ", header).split()) for header in headers]
    # A heading that spans several columns repeats in theirs: "Optum Optum Rx".
    return [re.sub(r"^(\w+) (?=\1\b)", "", name) for name in names]


def _tidy(label: str) -> str:
    """Without its footnote marks."""
    return re.sub(r"(\s*\(\w\)|[\s:*®™])+$", "", label)


def _in_words(member: str) -> str:
    if _local(member) in _STANDARD_MEMBERS:
        return _STANDARD_MEMBERS[_local(member)]
    name = re.sub(r"(Segments?)?Member$", "", _local(member)) or _local(member)
    words = _NAME_WORDS.findall(name)
    return " ".join(word.lower() if word in ("And", "Of") else word for word in words)


def _local(name: str) -> str:
    return name.rpartition(":")[2]
