"""Which market messages change a symbol's inputs, and which of those call for a note."""

from dataclasses import replace
from decimal import Decimal

from tieout.advisory.messages import Recommendation, Signal
from tieout.advisory.models import Tracked
from tieout.advisory.policy import Policy


def fold(tracked: Tracked, message: Signal | Recommendation, policy: Policy) -> Tracked:
    """The symbol after the message. A replayed or late one leaves it as it was."""
    earlier = tracked.signal if isinstance(message, Signal) else tracked.recommendation
    if earlier and message.ts <= earlier.ts:
        return tracked
    if isinstance(message, Signal):
        calls_for_note = _is_strong(message, policy)
        tracked = replace(tracked, signal=message)
    else:
        calls_for_note = _has_moved(tracked.recommendation, message, policy)
        tracked = replace(tracked, recommendation=message)
    is_news = earlier is None or vars(earlier) | {"ts": message.ts} != vars(message)
    return revised(tracked, is_news=is_news, triggers=calls_for_note and policy.is_event_driven)


def revised(tracked: Tracked, *, is_news: bool, triggers: bool) -> Tracked:
    revision = tracked.revision + is_news
    triggered = revision if triggers else tracked.triggered_revision
    return replace(tracked, revision=revision, triggered_revision=triggered)


def _is_strong(signal: Signal, policy: Policy) -> bool:
    return (
        abs(signal.score) > policy.score_threshold
        and signal.confidence > policy.confidence_threshold
    )


def _has_moved(earlier: Recommendation | None, latest: Recommendation, policy: Policy) -> bool:
    if earlier is None:
        return latest.action != "hold"
    # In decimals, so that a move of exactly the threshold is never over it.
    before, after, threshold = (
        Decimal(str(number or 0))
        for number in (earlier.suggested_qty, latest.suggested_qty, policy.quantity_threshold)
    )
    return latest.action != earlier.action or abs(after - before) > threshold * abs(before)
