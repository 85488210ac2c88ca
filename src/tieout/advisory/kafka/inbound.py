"""From the broker into the database. An offset is stored only after the commit that covers it."""

import threading
from contextlib import suppress

from confluent_kafka import Consumer, KafkaError, KafkaException, Message
from psycopg.errors import DeadlockDetected

from tieout.advisory import intake
from tieout.advisory.messages import INCOMING
from tieout.advisory.models import Rejection
from tieout.advisory.policy import Policy
from tieout.db import Database, StoreUnavailableError
from tieout.logs import log

_BATCH = 1000
_GATHER = 0.1


def consume(consumer: Consumer, db: Database, base: Policy, stopping: threading.Event) -> None:
    consumer.subscribe(list(INCOMING))
    try:
        while not stopping.is_set():
            records = [r for r in consumer.consume(_BATCH, _GATHER) if _is_message(r)]
            if records and _commit(records, db, base, stopping):
                _store_offsets(consumer, records)
    finally:
        consumer.close()


def _is_message(record: Message) -> bool:
    if (error := record.error()) is None:
        return True
    if error.fatal():
        raise KafkaException(error)
    is_awaited = error.code() == KafkaError.UNKNOWN_TOPIC_OR_PART
    log.warning("waiting for a topic" if is_awaited else "Kafka fault", cause=error.str())
    return False


def _commit(records: list[Message], db: Database, base: Policy, stopping: threading.Event) -> bool:
    """Sees the batch through a database outage. False if the process had to stop first."""
    batch = [
        intake.read(
            str(r.topic()), r.value() or b"", f"partition {r.partition()} offset {r.offset()}"
        )
        for r in records
    ]
    if rejected := [each for each in batch if isinstance(each, Rejection)]:
        first = rejected[0]
        log.warning("messages skipped", count=len(rejected), topic=first.topic, reason=first.reason)
    while not stopping.is_set():
        try:
            db.run(intake.take, base, batch)
        except (StoreUnavailableError, DeadlockDetected) as error:
            log.warning("waiting for the database", cause=error)
        else:
            return True
    return False


def _store_offsets(consumer: Consumer, records: list[Message]) -> None:
    for last in {(record.topic(), record.partition()): record for record in records}.values():
        # The partition has gone to another consumer, for which these will be harmless replays.
        with suppress(KafkaException):
            consumer.store_offsets(last)
