"""Whether a claim's words fit some other figure better than the one that has its value."""

from collections.abc import Iterable
from decimal import Decimal

from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.values import are_one, could_be
from tieout.core.figures import Origin

# Lines of one name differ this little where one is before the minority's share, or is accrued.
_A_VARIANT = Decimal("0.06")


def best_of(others: Iterable[Contender], candidate: Contender, sought: Sought) -> Contender | None:
    """`others` have other values, and come closest first."""
    for other in others:
        if other.is_conjecture or other.printed[0].is_unclear or not is_beside(other, candidate):
            continue
        if sought.is_guidance and other.printed[0].source != candidate.printed[0].source:
            continue  # Another filing's guidance comes before or after it.
        is_another = not are_one(other, candidate) and not could_be(sought.stated, other)
        if is_another and _fits_better(other, candidate, sought):
            return other
    return None


def is_beside(one: Contender, other: Contender) -> bool:
    """Whether the two would answer the same question."""
    periods = one.period, other.period
    if periods == (None, None):
        return one.printed[0].periods == other.printed[0].periods
    is_same_span = _length(one) == _length(other) or not (_length(one) and _length(other))
    return periods[0] == periods[1] and is_same_span


def is_a_variant(candidate: Contender, other: Contender) -> bool:
    one, two = abs(candidate.amount.value), abs(other.amount.value)
    if candidate.working and other.working and candidate.amount.is_rate:
        one, two = (abs(each.printed[0].figure.amount.value) for each in (candidate, other))
    return abs(one - two) <= _A_VARIANT * max(one, two)


def _fits_better(other: Contender, candidate: Contender, sought: Sought) -> bool:
    theirs, own = other.likeness, candidate.likeness
    if (
        other.amount.unit is None
        and other.amount.value == candidate.amount.value * other.amount.scale
    ):
        return False  # The same count, in the scale of the money around it.
    says_more = theirs.passed_over < own.passed_over and theirs.ignored <= own.ignored
    if says_more and own.passed_over & other.caption.near:
        return True
    if theirs.rank == own.rank:
        is_open = len(candidate.printed[0].periods) > 1 and sought.is_dated
        return own.is_vague or (is_open and other.caption.is_prose) or _outranks(other, candidate)
    if theirs.rank > own.rank or theirs.ignored > own.ignored:
        return False
    if theirs.missing and _place(other) != _place(candidate):
        return False
    if theirs.rank[:3] < own.rank[:3]:
        return True
    if other.caption.is_prose or is_a_variant(candidate, other):
        return False
    return bool(other.caption.metric) or not (candidate.caption.is_prose or other.caption.above)


def _outranks(other: Contender, candidate: Contender) -> bool:
    """A table that is far from the tags for the same metric is about some part of the company."""
    is_same_line = candidate.caption.metric and candidate.caption.line == other.caption.line
    is_surer = _is_tagged(other) and not _is_tagged(candidate)
    return bool(is_same_line) and is_surer and not is_a_variant(candidate, other)


def _is_tagged(each: Contender) -> bool:
    return all(printed.figure.source.origin is Origin.TAG for printed in each.printed)


def _place(each: Contender) -> tuple[str | None, int | None]:
    return each.printed[0].source, each.printed[0].figure.source.block_id


def _length(each: Contender) -> int:
    periods = each.printed[0].periods
    return periods[0].months if len(periods) == 1 and not each.working else 0
