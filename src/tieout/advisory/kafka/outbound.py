"""From the outbox to the broker. The cursor passes an event only once the broker has it."""

import json
import threading
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from uuid import uuid4

from confluent_kafka import KafkaError, Producer

from tieout.advisory import store
from tieout.advisory.messages import READY, WORKER_STATUS
from tieout.db import Connection, Database
from tieout.errors import BusyError
from tieout.jobs import outbox
from tieout.jobs.models import Event

READER = "kafka"
_KEYS = {READY: "symbol", WORKER_STATUS: "sessionId"}
_BATCH = 500
_LEASE = timedelta(seconds=10)
_WAIT_FOR_BROKER = 1.0


class Sender:
    """Of several orchestrators, the one that holds the lease sends."""

    def __init__(self, producer: Producer, db: Database, stopping: threading.Event) -> None:
        self._producer = producer
        self._db = db
        self._stopping = stopping
        self._name = uuid4().hex

    def send(self) -> None:
        """Everything that waits. Raises a BusyError if the broker refuses an event."""
        self._producer.poll(0)
        while not self._stopping.is_set() and (events := self._db.run(self._unsent)):
            if self._deliver(events):
                self._db.run(outbox.advance, READER, events[-1].position)

    def resign(self) -> None:
        self._db.run(store.hold_sender_lease, self._name, timedelta())

    def _unsent(self, conn: Connection) -> list[Event]:
        after = outbox.cursor(conn, READER)
        if outbox.latest_position(conn) <= after or not self._holds_lease(conn):
            return []
        # Of every topic, so that the cursor moves on and holds back no pruning. Read again, since
        # the last holder may have moved it just before it let go.
        return outbox.read(conn, outbox.cursor(conn, READER), limit=_BATCH)

    def _holds_lease(self, conn: Connection) -> bool:
        return store.hold_sender_lease(conn, self._name, _LEASE)

    def _deliver(self, events: Sequence[Event]) -> bool:
        receipts: dict[int, KafkaError | None] = {}
        outgoing = [event for event in events if event.topic in _KEYS]

        def receive(position: int, error: KafkaError | None, _: object) -> None:
            receipts[position] = error

        for event in outgoing:
            self._producer.produce(
                event.topic,
                json.dumps(event.payload).encode(),
                key=event.payload[_KEYS[event.topic]],
                on_delivery=partial(receive, event.position),
            )
        try:
            while self._producer.flush(_WAIT_FOR_BROKER):
                if self._stopping.is_set() or not self._db.run(self._holds_lease):
                    return False
        finally:
            # What is still queued would otherwise be sent beside its next attempt.
            if len(self._producer):
                self._producer.purge()
        for event in outgoing:
            if error := receipts[event.position]:
                self._db.run(outbox.advance, READER, event.position - 1)
                raise BusyError(f"Kafka refused an event for {event.topic}: {error.str()}.")
        return True
