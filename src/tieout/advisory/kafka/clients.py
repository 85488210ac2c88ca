"""librdkafka's clients, set up so that nothing is lost, and with their faults in our log."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer

from tieout.errors import ConfigError
from tieout.logs import log, redact

Config = Mapping[str, str]

# Each of its own lines comes to the error callback as well.
_UNHEARD = logging.Logger("librdkafka", logging.CRITICAL + 1)


def consumer(config: Config, group: str, protocol: str) -> Consumer:
    options = {
        "group.id": group,
        "group.protocol": protocol,
        # Commits stay automatic, but cover only the offsets that we store after our own commit.
        "enable.auto.offset.store": False,
        "auto.commit.interval.ms": 1000,
        "auto.offset.reset": "earliest",
        # A topic may be created after we subscribe, and by default that is seen in five minutes.
        "topic.metadata.refresh.interval.ms": 10_000,
        "queued.max.messages.kbytes": 8192,
    }
    if protocol == "classic":
        # How long a killed bridge keeps its partitions. Under the newer protocol the broker says.
        options["session.timeout.ms"] = 10_000
    with _configuring():
        return Consumer({**_heard(config, _warn), **options})


def producer(config: Config) -> Producer:
    options = {
        "enable.idempotence": True,
        "partitioner": "murmur2_random",  # as Java's clients choose
        # No limit: a batch outwaits an outage, and so keeps its order.
        "message.timeout.ms": 0,
    }
    with _configuring():
        return Producer({**_heard(config, _warn), **options})


def reach(config: Config, patience: float) -> None:
    """Raise a ConfigError that says why, unless a broker answers in time."""
    faults: list[KafkaError] = []
    with _configuring():
        client = Producer(_heard(config, faults.append))
    try:
        client.list_topics(timeout=patience)
    except KafkaException as error:
        client.poll(0)
        causes = (fault for fault in faults if fault.code() != KafkaError._ALL_BROKERS_DOWN)
        raise ConfigError(
            f"Cannot reach Kafka: {redact(next(causes, error.args[0]).str())}. "
            "Check TIEOUT_KAFKA_BROKERS and the TLS and SASL settings."
        ) from None


def _heard(config: Config, on_error: Callable[[KafkaError], None]) -> dict[str, object]:
    return {**config, "error_cb": on_error, "logger": _UNHEARD}


def _warn(error: KafkaError) -> None:
    if error.fatal():
        raise KafkaException(error)
    # That one repeats the others, many times a second.
    if error.code() != KafkaError._ALL_BROKERS_DOWN:
        log.warning("Kafka fault", cause=error.str())


@contextmanager
def _configuring() -> Iterator[None]:
    try:
        yield
    except KafkaException as error:
        raise ConfigError(f"A Kafka setting is wrong: {redact(error.args[0].str())}.") from None
