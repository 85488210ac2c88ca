"""librdkafka's mock cluster, which speaks the real protocol, and a bridge that dies on cue.

The cluster has a process of its own, so that a test can freeze it.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

from confluent_kafka import Consumer, Producer, TopicPartition

from tieout.advisory import intake
from tieout.advisory.kafka import inbound, outbound
from tieout.advisory.messages import INCOMING, READY
from tieout.cli import main


class Cluster:
    def __init__(self, process, brokers):
        self.env = {"TIEOUT_KAFKA_BROKERS": brokers, "TIEOUT_KAFKA_GROUP_PROTOCOL": "consumer"}
        self._process = process
        self._producer = Producer({"bootstrap.servers": brokers, "log_level": 0})
        group = {"group.id": "tieout-orchestrator", "enable.auto.commit": False, "log_level": 0}
        self._consumer = Consumer({"bootstrap.servers": brokers, **group})
        self._partitions = {
            topic: list(self._producer.list_topics(topic, 60).topics[topic].partitions)
            for topic in (*INCOMING, READY)
        }
        self._consumer.assign([TopicPartition(READY, p, 0) for p in self._partitions[READY]])
        self._ready = []

    def send(self, topic, *messages):
        for message in messages:
            is_raw = message is None or isinstance(message, bytes)
            self._producer.produce(topic, message if is_raw else json.dumps(message).encode())
        assert self._producer.flush(60) == 0

    def ready(self):
        """Every `llm.advisory.ready` event so far."""
        self._ready += [m for m in self._consumer.consume(1000, 0.05) if not m.error()]
        return [json.loads(m.value()) | {"key": m.key().decode()} for m in self._ready]

    def lag(self, topic):
        """How many of the topic's messages the orchestrator's committed offsets do not cover."""
        places = [TopicPartition(topic, number) for number in self._partitions[topic]]
        return sum(
            self._consumer.get_watermark_offsets(place, 60)[1] - max(place.offset, 0)
            for place in self._consumer.committed(places, 60)
        )

    @contextmanager
    def away(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def close(self):
        self._consumer.close()


_SERVE = """
import sys
from confluent_kafka import Producer
holder = Producer({"test.mock.num.brokers": 1, "log_level": 0})
[broker] = holder.list_topics(timeout=60).brokers.values()
print(f"{broker.host}:{broker.port}", flush=True)
sys.stdin.read()
"""


@contextmanager
def mock_cluster():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _SERVE], **pipes) as process:
        cluster = Cluster(process, process.stdout.readline().strip())
        try:
            yield cluster
        finally:
            cluster.close()


def _has_a_note(events):
    return any(event.topic == READY for event in events)


def _die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def _dying_before_the_commit():
    def take(*arguments, take=intake.take):
        take(*arguments)
        # Long enough for an automatic commit of offsets, had any been stored too early.
        signal.sigtimedwait([], 2.5)
        _die()

    return patch.object(intake, "take", take)


def _dying_in_delivery(is_delivered):
    def deliver(sender, events, deliver=outbound.OutboxSender._deliver):
        result = (is_delivered or not _has_a_note(events)) and deliver(sender, events)
        return _die() if _has_a_note(events) else result

    return patch.object(outbound.OutboxSender, "_deliver", deliver)


DEATHS = {
    "before-the-database-commit": _dying_before_the_commit,
    "before-the-offset-is-stored": lambda: patch.object(inbound, "_store_offsets", _die),
    "before-the-event-is-sent": lambda: _dying_in_delivery(is_delivered=False),
    "before-the-cursor-moves": lambda: _dying_in_delivery(is_delivered=True),
}

if __name__ == "__main__":
    with DEATHS[sys.argv.pop()]():
        main()
