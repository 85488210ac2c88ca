"""The fleet's Prometheus metrics. All are read from the store, so one scrape sees every worker."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tieout.db import Connection
from tieout.filings.edgar import pace
from tieout.inference import store as inference
from tieout.jobs import fleet, records
from tieout.jobs.models import JobStatus
from tieout.pipeline import registry

# Finished jobs are pruned, so their totals could fall. They are given over a window instead.
_WINDOW = timedelta(hours=1)
_QUEUED = (JobStatus.PENDING, JobStatus.BACKOFF, JobStatus.IN_PROGRESS, JobStatus.FAILED)
_FINISHED = (JobStatus.COMPLETED, JobStatus.FAILED, JobStatus.CANCELLED)

_Samples = Mapping[tuple[str, ...], float]


def exposition(conn: Connection) -> bytes:
    return generate_latest(_Snapshot([*_queue(conn), *_outcomes(conn), *_outside_calls(conn)]))


class _Snapshot(Collector):
    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterable[Metric]:
        return self._metrics


def _queue(conn: Connection) -> Iterator[Metric]:
    depth = {(d.type, d.status): d.count for d in records.depth(conn)}
    yield _gauge("queue_jobs", "Jobs by type and status.", _zeros(_QUEUED) | depth, "type status")
    waits = {(kind,): wait for kind, wait in records.longest_waits(conn).items()}
    yield _gauge(
        "queue_age_seconds", "How long the oldest due job has waited.", _zeros() | waits, "type"
    )
    serving = Counter((kind,) for worker in fleet.live_workers(conn) for kind in worker.types)
    yield _gauge("workers", "Live workers that serve the type.", _zeros() | serving, "type")


def _outcomes(conn: Connection) -> Iterator[Metric]:
    finished = records.outcomes(conn, _WINDOW)
    counts = _zeros(_FINISHED) | {(each.type, each.status): each.count for each in finished}
    yield _gauge("jobs_last_hour", "Jobs that finished in the last hour.", counts, "type status")
    for field, name, meaning in (
        ("claims", "claims_published_last_hour", "Claims that were published"),
        ("dropped", "claims_dropped_last_hour", "A model's claims that the checker dropped"),
    ):
        totals: _Samples = {(kind,): n for kind, n in records.totals(conn, field, _WINDOW).items()}
        yield _gauge(name, f"{meaning} in the last hour.", totals, "type")


def _outside_calls(conn: Connection) -> Iterator[Metric]:
    requests = pace.requests_made(conn)
    yield CounterMetricFamily("tieout_edgar_requests", "Requests sent to EDGAR.", requests)
    labels = ["provider", "stage"]
    calls = CounterMetricFamily("tieout_model_calls", "Calls that a model answered.", labels=labels)
    tokens = CounterMetricFamily(
        "tieout_model_tokens", "Tokens that models read and wrote.", labels=[*labels, "direction"]
    )
    for row in inference.usage(conn).rows:
        calls.add_metric([row.provider, row.stage], row.calls)
        tokens.add_metric([row.provider, row.stage, "in"], row.prompt_tokens)
        tokens.add_metric([row.provider, row.stage, "out"], row.output_tokens)
    yield from (calls, tokens)


def _zeros(statuses: Iterable[str] = ()) -> dict[tuple[str, ...], float]:
    """A series that vanishes at zero would keep an alert on it from ever clearing, or firing."""
    endings: list[tuple[str, ...]] = [(status,) for status in statuses] or [()]
    return {(kind, *ending): 0 for kind in registry.JOB_TYPES for ending in endings}


def _gauge(name: str, meaning: str, samples: _Samples, labels: str) -> Metric:
    family = GaugeMetricFamily(f"tieout_{name}", meaning, labels=labels.split())
    for values, sample in sorted(samples.items()):
        family.add_metric(values, sample)
    return family
