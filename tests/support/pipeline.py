"""The real pipeline in this process, with the quoting writer and an unpaced loopback EDGAR."""

from contextlib import closing

from tests.support.edgar import IDENTITY, Unpaced
from tieout.edgar.client import Edgar
from tieout.jobs import queue
from tieout.jobs.policy import Timing
from tieout.jobs.worker import Worker
from tieout.pipeline import registry
from tieout.research.writers.quoting.writer import QuotingWriter


def client_of(edgar, pace=None):
    return Edgar(IDENTITY, pace or Unpaced(), edgar.url)


def work(db, edgar, *tasks, types=None, writer=None, pace=None):
    """Enqueue the tasks, and work until no job is due."""
    db.run(queue.enqueue_all, tasks)
    with closing(client_of(edgar, pace)) as client:
        services = registry.Services(db, client, lambda _: writer or QuotingWriter(), None)
        served = [h for h in registry.handlers(services) if not types or h.task.type in types]
        timing = Timing(first_retry=0.01, first_backoff=60, linger=1)
        Worker(db, served, slots=3, timing=timing).run(until_idle=True)
