"""Market messages, and the advisory service's worker and orchestrator in this process."""

import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

from tests.support.ledger import eventually, quick_worker, working
from tests.support.model_servers import address_of_a_stopped_server
from tieout.advisory import intake, service, store, tasks
from tieout.advisory.messages import RECOMMENDATIONS, SIGNALS
from tieout.advisory.models import WriteNote
from tieout.advisory.policy import NoteProvider, Policy, TriggerMode
from tieout.advisory.providers import Providers
from tieout.advisory.worker_session import NoteWorker, Patience
from tieout.advisory.writing import InputReader
from tieout.inference import hosts
from tieout.jobs import outbox
from tieout.runtime.processes import orchestrator
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.inference import InferenceSettings, build

ON = Policy(
    enabled=True,
    worker_enabled=True,
    trigger_mode=TriggerMode.EVENT_DRIVEN,
    provider=NoteProvider.MOCK,
    debounce_seconds=0,
)
ON_OLLAMA = replace(ON, provider=NoteProvider.OLLAMA)
ON_VARIABLES = {
    "LLM_ENABLED": "true",
    "LLM_WORKER_ENABLED": "true",
    "LLM_TRIGGER_MODE": "event-driven",
    "LLM_PROVIDER": "mock",
    "LLM_DEBOUNCE_SECONDS": "0",
}
NOON = 1_767_268_800_000
"""2026-01-01 12:00 UTC. Each message that is made is a millisecond later than the last."""
_clock = itertools.count(NOON)


def now():
    return round(time.time() * 1000)


def signal(symbol="ACME", score=0.9, **fields):
    factors = [
        {"name": "value", "weight": 0.2, "contribution": -0.05},
        {"name": "momentum", "weight": 0.5, "contribution": 0.6},
    ]
    direction = "long" if score > 0 else "short"
    made = {"symbol": symbol, "score": score, "direction": direction, "confidence": 0.85}
    return made | {"factors": factors, "ts": next(_clock)} | fields


def recommendation(symbol="ACME", action="buy", quantity=100, **fields):
    made = {"symbol": symbol, "action": action, "suggestedQty": quantity, "confidence": 0.85}
    return made | {"rationale": "Momentum is strong.", "ts": next(_clock)} | fields


def feed(db, *messages, base=ON):
    """Takes them in as one batch, and returns how many notes that asked for."""
    batch = [
        intake.read(RECOMMENDATIONS if "action" in m else SIGNALS, json.dumps(m).encode(), "test")
        for m in messages
    ]
    return db.run(intake.take, base, batch)


def waiting(conn):
    """The symbols of the note jobs that wait or run."""
    query = "SELECT symbol FROM llm_advisory.jobs WHERE finished_at IS NULL ORDER BY id"
    return [symbol for (symbol,) in conn.execute(query)]


def published(conn, topic):
    return [event.payload for event in outbox.read(conn, 0, topics=[topic])]


@contextmanager
def providers(db, ollama_url=None, openai_url=None):
    with (
        closing(hosts.connect(ollama_url or address_of_a_stopped_server())) as ollama,
        closing(hosts.connect(openai_url or address_of_a_stopped_server())) as pinned,
    ):
        yield Providers(build(db, InferenceSettings(), pinned if openai_url else None), ollama)


@contextmanager
def note_worker(db, base=ON, ollama_url=None, openai_url=None, **patience):
    quick = Patience(**{"policy": 0.02, "rest": 0} | patience)
    with (
        providers(db, ollama_url, openai_url) as models,
        closing(NoteWorker(db, base, models, quick)) as note_worker,
    ):
        handlers, gates = (
            [tasks.handler(note_worker, InputReader(db))],
            {WriteNote.type: note_worker.is_open},
        )
        with working(quick_worker(db, handlers, {"lease": 60}, gates=gates)) as worker:
            yield worker


def note_on(db, symbol):
    """Asks for one, and waits until a worker has written it."""
    job = db.run(service.request_now, ON, symbol)
    return eventually(lambda: db.run(store.note_of_job, job.id))


@contextmanager
def orchestrating(db):
    """With the settings of this process's environment."""
    stopping = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(orchestrator.run, Settings(), db, stopping)
        try:
            yield
        finally:
            stopping.set()
        running.result()
