"""Each type of job, with its handler and what follows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from tieout.advisory.models import WriteNote
from tieout.alerts.tasks import DeliverAlert
from tieout.answers.tasks import AnswerQuestion, answer_question
from tieout.changes.tasks import CompareFiling, compare_filing
from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.filings import store as filings
from tieout.filings.tasks import (
    IngestBackgroundFiling,
    IngestFiling,
    ListBackground,
    ingest_filing,
    list_background,
    record_gap,
)
from tieout.financials.earnings.tasks import ReadRelease, read_release
from tieout.financials.figures.tasks import StoreFigures, store_figures
from tieout.financials.tasks import StoreStandardValues, store_standard_values
from tieout.inference.client import Inference
from tieout.jobs.execution import inherited_priority
from tieout.jobs.tasks import Handler, Outcome
from tieout.market.loading.tasks import LoadMarketShard, RefreshFiler, load_shard, refresh_filer
from tieout.ownership.news import announce_cluster
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany, ingest_company
from tieout.pipeline.reconcile import Backfill, FannedOut, Reconcile, reconcile
from tieout.research.tasks import GenerateContent, SummariseChange, generate
from tieout.research.writers.protocol import Writer
from tieout.search import store as search
from tieout.search.embedders import Embedder
from tieout.search.tasks import EmbedFiling, embed_filing

_TASKS = (
    IngestCompany,
    IngestFiling,
    ListBackground,
    IngestBackgroundFiling,
    StoreStandardValues,
    StoreFigures,
    ReadRelease,
    CompareFiling,
    SummariseChange,
    GenerateContent,
    EmbedFiling,
    AnswerQuestion,
    Reconcile,
    Backfill,
    LoadMarketShard,
    RefreshFiler,
    # These two have settings of their own, so the worker process makes their handlers.
    WriteNote,
    DeliverAlert,
)
JOB_TYPES = sorted(task.type for task in _TASKS)


@dataclass(frozen=True)
class Services:
    """What handlers work with. None of it connects or loads before its first use."""

    db: Database
    edgar: Edgar
    writers: Callable[[str | None], Writer]
    embedder: Embedder | None
    inferences: Callable[[str | None], Inference | None] = lambda _: None
    """For the steps that a model takes before it answers a question."""


class _AboutCompany(Protocol):
    @property
    def cik(self) -> int: ...


def handlers(services: Services) -> list[Handler[Any]]:
    db, edgar, writers, embedder = services.db, services.edgar, services.writers, services.embedder

    def read_background(conn: Connection, task: _AboutCompany) -> None:
        flow.read_background(conn, task.cik)

    def advance(conn: Connection, task: _AboutCompany) -> None:
        flow.advance(conn, task.cik, inherited_priority())
        read_background(conn, task)

    def advance_and_embed(conn: Connection, task: _AboutCompany) -> None:
        advance(conn, task)
        flow.hurry_releases(conn, task.cik)
        flow.standardize(conn, task.cik)
        flow.embed(conn, task.cik, embedder.model if embedder else None)

    def index_and_advance(conn: Connection, task: IngestFiling) -> None:
        announce_cluster(conn, task.cik, task.accession)  # an import may be of any form
        search.index(conn, task.cik, task.accession)
        advance_and_embed(conn, task)

    def index_and_read_on(conn: Connection, task: IngestBackgroundFiling) -> None:
        announce_cluster(conn, task.cik, task.accession)
        if search.index(conn, task.cik, task.accession):
            flow.embed(conn, task.cik, embedder.model if embedder else None)
        filing = filings.filing(conn, task.accession, task.cik)
        if filing and (filing.outline or filing.spec.has_pay_table):  # it has news or figures
            advance_and_embed(conn, task)
        read_background(conn, task)

    def answer(task: AnswerQuestion) -> Outcome:
        loading = (*flow.INGESTING.types, *flow.BACKGROUND.types)
        return answer_question(task, db, embedder, writers, services.inferences, loading)

    return [
        Handler(IngestCompany, lambda task: ingest_company(task, db, edgar), advance_and_embed),
        Handler(
            IngestFiling, lambda task: ingest_filing(task, db, edgar), index_and_advance, record_gap
        ),
        Handler(ListBackground, lambda task: list_background(task, db, edgar), read_background),
        Handler(
            IngestBackgroundFiling,
            lambda task: ingest_filing(task, db, edgar),
            index_and_read_on,
            record_gap,
        ),
        Handler(ReadRelease, lambda task: read_release(task, db)),
        Handler(StoreFigures, lambda task: store_figures(task.cik, db)),
        Handler(StoreStandardValues, lambda task: store_standard_values(task.cik, db)),
        Handler(CompareFiling, lambda task: compare_filing(task, db), advance),
        Handler(SummariseChange, lambda task: generate(task, db, writers), advance),
        Handler(GenerateContent, lambda task: generate(task, db, writers), advance),
        Handler(EmbedFiling, lambda task: embed_filing(task, db, embedder)),
        Handler(AnswerQuestion, answer),
        Handler(Reconcile, lambda task: reconcile(task, db, writers), advance_and_embed),
        Handler(Backfill, lambda _: FannedOut()),
        Handler(LoadMarketShard, lambda task: load_shard(task, db)),
        Handler(RefreshFiler, lambda task: refresh_filer(task, db, edgar)),
    ]
