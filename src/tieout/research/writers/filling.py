"""Keeps a weak model, or one that was shown little, from costing a report its facts."""

from tieout.research.models import Claim
from tieout.research.writers.protocol import Assignment, Draft
from tieout.research.writers.quoting.writer import QuotingWriter

_ENOUGH_CLAIMS = 3
"""Or half of those that were asked for."""


def with_quotations(draft: Draft, assignment: Assignment) -> tuple[tuple[Claim, ...], bool]:
    """The piece's claims, and whether the quoting writer's have taken the place of the model's."""
    if not (draft.model or draft.fault) or not assignment.passages:
        return draft.claims, False
    is_short = len(draft.claims) < min(_ENOUGH_CLAIMS, assignment.most_claims // 2)
    is_weak = not draft.is_proven and _is_in_doubt(draft, assignment)
    if not (is_short or is_weak or draft.unread):
        return draft.claims, False
    quoted = QuotingWriter().write(assignment).claims
    if is_weak or (is_short and len(quoted) > len(draft.claims)):
        return quoted, True
    untold = [q for q in quoted if not any(_share_a_source(q, claim) for claim in draft.claims)]
    room = assignment.most_claims - len(draft.claims) if draft.unread else 0
    return (*draft.claims, *untold[:room]), False


def _is_in_doubt(draft: Draft, assignment: Assignment) -> bool:
    """It saw only part, or most of its claims gave way, here or in the tier below."""
    below = [p.claim for p in assignment.passages if p.claim and not p.claim.is_from_xbrl]
    own, own_below = (sum(c.is_by_model for c in claims) for claims in (draft.claims, below))
    return bool(draft.unread) or draft.dropped > own or len(below) > 2 * own_below


def _share_a_source(one: Claim, other: Claim) -> bool:
    return any(
        ours.quote in theirs.quote or theirs.quote in ours.quote
        for ours in one.citations
        for theirs in other.citations
    )
