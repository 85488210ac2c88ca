"""Raising an alert, and the jobs that deliver it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tieout.alerts import store
from tieout.alerts.models import RAISED, Alert, Channel, Fault
from tieout.db import Connection, Database
from tieout.jobs import outbox, queue
from tieout.jobs.tasks import Outcome, Priority, Result, Skipped, Task
from tieout.logs import log, redact

Senders = Mapping[Channel, Callable[[Alert], str]]
"""The channels that are configured. Each returns a receipt."""


@dataclass(frozen=True)
class DeliverAlert(Task):
    type = "alert_delivery"
    priority = Priority.HIGH
    max_retries = 8

    alert_id: int
    channel: Channel

    def describe(self) -> str:
        return f"send alert {self.alert_id} to {self.channel}"


def report(conn: Connection, fault: Fault, detail: str) -> None:
    """Record one failure. The first that outlasts the fault's patience raises an alert."""
    detail = redact(detail)
    if store.count_failure(conn, fault) < fault.patience or store.recur(conn, fault, detail):
        return
    alert_id = store.add(conn, fault, detail)
    # Only the workers hold the channels' secrets, so only they know which are configured.
    queue.enqueue_all(conn, [DeliverAlert(alert_id, channel) for channel in Channel])
    outbox.publish(conn, RAISED, {"id": alert_id, "severity": fault.severity, "title": fault.title})
    log.critical(fault.title, alert=alert_id, detail=detail)


def deliver(task: DeliverAlert, db: Database, senders: Senders) -> Outcome:
    if task.channel not in senders:
        return Skipped(f"{task.channel} is not configured")
    alert = db.run(store.get, task.alert_id)
    if alert is None or task.channel in alert.deliveries:
        return Skipped("nothing is left to deliver")
    return _Delivered(task, senders[task.channel](alert))


@dataclass(frozen=True)
class _Delivered:
    task: DeliverAlert
    receipt: str

    def save(self, conn: Connection) -> Result:
        store.mark_delivered(conn, self.task.alert_id, self.task.channel, self.receipt)
        return {"receipt": self.receipt}
