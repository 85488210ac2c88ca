"""From the outbox to the broker. The cursor passes an event only once the broker has it."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from confluent_kafka import KafkaError, Producer

from tieout.advisory import store
from tieout.advisory.messages import READY, WORKER_STATUS
from tieout.db import Connection, Database
from tieout.errors import BusyError
from tieout.jobs import outbox
from tieout.jobs.models import Event

KEYS = {READY: "symbol", WORKER_STATUS: "sessionId"}
"""The topics that go out, each with the field that keys its records."""
_LEASE = timedelta(seconds=10)
_WAIT_FOR_BROKER = 1.0


@dataclass(frozen=True)
class OutboxSender:
    """Of one topic, so that a topic that the broker refuses holds up no other."""

    topic: str
    producer: Producer
    db: Database
    stopping: threading.Event
    holder: str
    """This process. Of several orchestrators, only the one that holds the lease sends."""

    @property
    def _reader(self) -> str:
        return f"kafka:{self.topic}"

    def send(self) -> None:
        """Everything that waits. Raises a BusyError if the broker refuses an event."""
        self.producer.poll(0)
        while not self.stopping.is_set() and (events := self.db.run(self._unsent)):
            if self._deliver(events):
                self.db.run(outbox.advance, self._reader, events[-1].position)

    def resign(self) -> None:
        self.db.run(store.hold_sender_lease, self.holder, timedelta())

    def _unsent(self, conn: Connection) -> list[Event]:
        end = outbox.latest_position(conn)
        after = outbox.cursor(conn, self._reader)
        if after >= end:
            return []
        events = outbox.read(conn, after, topics=[self.topic])
        # Past the other topics' events, so that this cursor holds back no pruning.
        outbox.advance(conn, self._reader, events[0].position - 1 if events else end)
        return events if events and self._holds_lease(conn) else []

    def _holds_lease(self, conn: Connection) -> bool:
        return store.hold_sender_lease(conn, self.holder, _LEASE)

    def _deliver(self, events: Sequence[Event]) -> bool:
        receipts: dict[int, KafkaError | None] = {}

        def receive(position: int, error: KafkaError | None, _: object) -> None:
            receipts[position] = error

        for event in events:
            self.producer.produce(
                self.topic,
                json.dumps(event.payload).encode(),
                key=event.payload[KEYS[self.topic]],
                on_delivery=partial(receive, event.position),
            )
        try:
            while self.producer.flush(_WAIT_FOR_BROKER):
                if self.stopping.is_set() or not self.db.run(self._holds_lease):
                    return False
        finally:
            # What is still queued would otherwise be sent beside its next attempt.
            if len(self.producer):
                self.producer.purge()
        for event in events:
            if error := receipts[event.position]:
                self.db.run(outbox.advance, self._reader, event.position - 1)
                raise BusyError(f"Kafka refused an event for {self.topic}: {error.str()}.")
        return True
