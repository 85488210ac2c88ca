"""Finds the parts that add up to a total.

One axis often carries subtotals beside their parts, or two different cuts of the same total.
"""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import Protocol, TypeVar

from tieout.financials.standard.reports import step

_MOST_MEMBERS = 100
_MOST_TO_COMBINE = 10
"""Among more members than this, some would add up to the total by chance."""


class _Valued(Protocol):
    @property
    def value(self) -> Decimal: ...


Member = TypeVar("Member", bound=tuple[object, _Valued])
"""A name, and what has its amount. Members are in the filing's order."""


def partition(members: list[Member], total: Decimal) -> list[Member]:
    """The most members that add up to the total; none when no set surely does."""
    if not 2 <= len(members) <= _MOST_MEMBERS:
        return []
    unit = _unit(members)
    if _add_up(members, total, unit):
        return members
    candidates = [*_stretches(without_subtotals(members)), *_stretches(members)]
    if len(members) <= _MOST_TO_COMBINE:
        sizes = range(2, len(members))
        candidates += [list(some) for size in sizes for some in combinations(members, size)]
    return max((some for some in candidates if _add_up(some, total, unit)), key=len, default=[])


def without_subtotals(members: list[Member]) -> list[Member]:
    """A subtotal is the sum of members that stand together. Inner ones go first."""
    leaves, unit = members, _unit(members)
    for member in sorted(members, key=lambda member: abs(member[1].value)):
        others = [other for other in leaves if other is not member]
        position = next(at for at, leaf in enumerate(leaves) if leaf is member)
        # In a long list, only its neighbours are not there by chance.
        near = (
            _stretches(others)
            if len(leaves) <= _MOST_TO_COMBINE
            else [others[i:position] for i in range(position - 1)]
            + [others[position:j] for j in range(position + 2, len(others) + 1)]
        )
        if any(_add_up(some, member[1].value, unit) for some in near):
            leaves = others
    return leaves


def _unit(members: Sequence[Member]) -> Decimal:
    return min(step(valued.value) for _, valued in members)


def _stretches(members: list[Member]) -> list[list[Member]]:
    count = len(members)
    return [members[i:j] for i in range(count) for j in range(i + 2, count + 1)]


def _add_up(members: Sequence[Member], total: Decimal, unit: Decimal) -> bool:
    gap = abs(sum(valued.value for _, valued in members) - total)
    return gap <= unit * (len(members) // 2) and gap * 500 <= abs(total)
