"""Takes in a batch of messages, from Kafka or HTTP, in a fixed number of statements."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence

from pydantic import ValidationError

from tieout.advisory import policy, sessions, store, triggers
from tieout.advisory.messages import (
    INCOMING,
    Message,
    Recommendation,
    Signal,
    WorkerStatus,
    reason_for,
)
from tieout.advisory.models import Rejection, Tracked, WriteNote
from tieout.advisory.policy import Policy
from tieout.db import Connection
from tieout.jobs import queue
from tieout.logs import redact

LARGEST_MESSAGE = 64 * 1024
_EXCERPT = 500


def read(topic: str, body: bytes, origin: str) -> Message | Rejection:
    reason = f"the message is over the limit of {LARGEST_MESSAGE // 1024} KB"
    if len(body) <= LARGEST_MESSAGE:
        try:
            return INCOMING[topic].model_validate_json(body.removeprefix(BOM_UTF8))
        except ValidationError as error:
            reason = reason_for(error)
    excerpt = body[:_EXCERPT].decode(errors="replace").replace("\0", "\ufffd")
    return Rejection(topic, origin, reason, redact(excerpt))


def take(conn: Connection, base: Policy, batch: Sequence[Message | Rejection]) -> int:
    """Returns how many notes it asked for. Messages are kept even while the service is off."""
    market = [each for each in batch if isinstance(each, Signal | Recommendation)]
    enqueued = _take_market(conn, policy.in_force(conn, base), market) if market else 0
    for status in batch:
        if isinstance(status, WorkerStatus):
            sessions.merge(conn, status)
    store.reject(conn, [each for each in batch if isinstance(each, Rejection)])
    return enqueued


def apply(
    conn: Connection, in_force: Policy, locked: Mapping[str, Tracked], revised: Iterable[Tracked]
) -> int:
    """Store the symbols that changed, and enqueue a note for each that was triggered just now."""
    changed = [now for now in revised if now is not locked[now.symbol]]
    if changed:
        store.save(conn, changed)
    tasks = [
        WriteNote(now.symbol)
        for now in changed
        if now.is_owed_a_note and now.triggered_revision > locked[now.symbol].triggered_revision
    ]
    return queue.enqueue_all(conn, tasks, delay=in_force.debounce)


def _take_market(
    conn: Connection, in_force: Policy, messages: Sequence[Signal | Recommendation]
) -> int:
    keyed = [(message.key, message) for message in sorted(messages, key=lambda each: each.ts)]
    locked = store.lock(conn, {key for key, _ in keyed})
    latest = dict(locked)
    for key, message in keyed:
        latest[key] = triggers.fold(latest[key], message, in_force)
    return apply(conn, in_force, locked, latest.values())
