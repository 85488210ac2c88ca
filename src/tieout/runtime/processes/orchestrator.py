"""The orchestrator process: the advisory service's triggers, its scan and its Kafka bridge."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from functools import partial
from uuid import uuid4

from psycopg.errors import DeadlockDetected

from tieout.advisory import policy, rounds, sessions
from tieout.advisory.policy import Policy
from tieout.db import Database, StoreUnavailableError
from tieout.errors import BusyError
from tieout.jobs import outbox
from tieout.logs import log
from tieout.runtime.settings import kafka
from tieout.runtime.settings.advisory import background_connections, base_policy
from tieout.runtime.settings.general import Settings, read

_SCAN_EVERY = 60
_LOOK_EVERY = 10
_POLL_EVERY = 2
_AFTER_A_FAULT = 10
# Events that come this close together are handled as one batch.
_GATHER = 0.05

_Duty = Callable[[], None]


def run(settings: Settings, db: Database, stopping: threading.Event) -> None:
    """If one duty breaks, all stop, so that the process is restarted and never half alive."""
    base = base_policy()
    with ExitStack() as stack:
        background = stack.enter_context(
            closing(Database(db.url, background_connections(settings)))
        )
        loops = _Loops(background, stopping)
        duties = [*_rounds(loops, base), *_bridge(loops, base, stack)]
        in_force = db.run(policy.in_force, base)
        log.info("orchestrator started", enabled=in_force.enabled, mode=in_force.trigger_mode)
        with ThreadPoolExecutor(len(duties)) as threads:
            running = [threads.submit(duty) for duty in duties]
            try:
                wait(running, return_when=FIRST_COMPLETED)
            finally:
                stopping.set()
                loops.wake()
        for duty in running:
            duty.result()


class _Loops:
    def __init__(self, db: Database, stopping: threading.Event) -> None:
        self.db = db
        self.stopping = stopping
        self._wakes: list[threading.Event] = []

    def every(self, seconds: float, step: Callable[[], object]) -> _Duty:
        return partial(self._repeat, step, lambda: self.stopping.wait(seconds))

    def on_events(self, step: Callable[[], object]) -> _Duty:
        woken = threading.Event()
        self._wakes.append(woken)

        def pause() -> None:
            woken.wait(_POLL_EVERY)
            woken.clear()
            self.stopping.wait(_GATHER)

        def duty() -> None:
            with self.db.listening(outbox.CHANNEL, woken.set):
                self._repeat(step, pause)

        return duty

    def wake(self) -> None:
        for woken in self._wakes:
            woken.set()

    def _repeat(self, step: Callable[[], object], pause: Callable[[], object]) -> None:
        while not self.stopping.is_set():
            try:
                step()
            except (BusyError, DeadlockDetected) as error:
                log.warning("will try again", cause=error)
                self.stopping.wait(_AFTER_A_FAULT)
            else:
                pause()


def _rounds(loops: _Loops, base: Policy) -> Iterator[_Duty]:
    db = loops.db

    def scan() -> None:
        if stale := db.run(rounds.scan, base):
            log.info("stale advisory notes enqueued", count=stale)
        db.run(sessions.prune)

    yield loops.every(_SCAN_EVERY, scan)
    yield loops.every(_LOOK_EVERY, rounds.SessionMonitor(db, base).look)
    yield loops.on_events(lambda: db.run(rounds.follow_research, base))


def _bridge(loops: _Loops, base: Policy, stack: ExitStack) -> Iterator[_Duty]:
    configured = read(kafka.KafkaSettings)
    if configured.brokers is None:
        return
    config = kafka.client_config(configured)
    from tieout.advisory.kafka import clients, inbound, outbound

    holder = uuid4().hex
    senders = [
        outbound.OutboxSender(topic, clients.producer(config), loops.db, loops.stopping, holder)
        for topic in outbound.KEYS
    ]
    consumer = clients.consumer(config, configured.group, configured.group_protocol)
    log.info("Kafka bridge on", brokers=configured.brokers, group=configured.group)

    @stack.callback
    def resign() -> None:
        # Without the database, the lease lapses by itself.
        with suppress(StoreUnavailableError):
            senders[0].resign()

    yield partial(inbound.consume, consumer, loops.db, base, loops.stopping)
    yield from (loops.on_events(sender.send) for sender in senders)
