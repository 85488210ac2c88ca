"""Keeps a weak model, or one that was shown little, from costing a report its facts."""

from collections.abc import Sequence

from tieout.research.models import Claim
from tieout.research.writers.protocol import Assignment, Draft
from tieout.research.writers.quoting.writer import QuotingWriter

_ENOUGH_CLAIMS = 3
"""Or half of those that were asked for."""


def with_quotations(draft: Draft, assignment: Assignment) -> tuple[tuple[Claim, ...], bool]:
    """The piece's claims, and whether the quoting writer's come first."""
    if not (draft.model or draft.fault) or not assignment.passages:
        return draft.claims, False
    is_short = len(draft.claims) < min(_ENOUGH_CLAIMS, assignment.most_claims // 2)
    is_failing = draft.dropped > sum(claim.is_by_model for claim in draft.claims)
    if not (is_short or is_failing or draft.unread):
        return draft.claims, False
    quoted = QuotingWriter().write(assignment).claims
    has_too_few = is_short and len(quoted) > len(draft.claims)
    is_unproven = not draft.is_proven and (is_failing or draft.unread)
    if quoted and (has_too_few or is_unproven):
        own = [claim for claim in draft.claims if claim.is_by_model]
        return _joined(quoted, own, assignment.most_claims), True
    return _joined(draft.claims, quoted if draft.unread else (), assignment.most_claims), False


def _joined(first: Sequence[Claim], others: Sequence[Claim], most: int) -> tuple[Claim, ...]:
    """All of the first, and as many others on new matters as there is room for."""
    new = [other for other in others if not any(_share_a_source(other, claim) for claim in first)]
    return (*first, *new[: max(most - len(first), 0)])


def _share_a_source(one: Claim, other: Claim) -> bool:
    return any(
        ours.quote in theirs.quote or theirs.quote in ours.quote
        for ours in one.citations
        for theirs in other.citations
    )
