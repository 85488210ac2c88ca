"""The store as programs use it: the Python API's client, behind the MCP server too."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog
from pydantic import SecretStr

from tieout import logs
from tieout.answers import store as answers
from tieout.answers.models import Answer
from tieout.answers.queries import CalculatingQueries
from tieout.answers.tasks import AnswerQuestion
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.jobs import queue
from tieout.runtime import market
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.settings.search import embedder
from tieout.runtime.store import open_store
from tieout.search.searcher import Searcher


class StoreClient(CalculatingQueries):
    """Every query, and the requests that need a worker."""

    def __init__(self, settings: Settings, db: Database, searcher: Searcher) -> None:
        super().__init__(db, searcher)
        self._settings = settings

    def ask(self, company: str | int, question: str) -> Answer:
        """Waits for a worker to answer, and starts one in this process if none is running."""
        from tieout.runtime.processes.foreground import (
            foreground_work,  # every job's code, which would slow each search
        )

        task = AnswerQuestion.of(self.company(company).cik, question)
        with foreground_work(self._settings, self._db, [task.type]) as workers:
            job = workers.wait_for_job(self._db.run(queue.enqueue, task).id)
        if answer := self._db.run(answers.of_job, job):
            return answer
        raise TieoutError(job.error or f"Job {job.id} was cancelled.")

    def fetch_figures(self, *companies: str | int) -> None:
        """Fetch from EDGAR those of the companies that the market lacks, to `compare` them."""
        if absent := market.absent(self._db, list(map(str, companies))):
            market.fetch(self._settings, self._db, absent)


@contextmanager
def client_of(settings: Settings, db: Database) -> Iterator[StoreClient]:
    with embedder(settings) as model:
        yield StoreClient(settings, db, Searcher(db, model))


@contextmanager
def connected(home: Path | None, url: str | None) -> Iterator[StoreClient]:
    """For another program's process, whose standard output is not ours to log on."""
    settings = read(Settings)
    if home:
        home = home.expanduser().resolve()
        settings = settings.model_copy(update={"home": home, "database_url": None})
    if url:
        settings = settings.model_copy(update={"database_url": SecretStr(url)})
    if not structlog.is_configured():
        logs.configure(settings.log_level or "error")
    with open_store(settings) as db, client_of(settings, db) as store:
        yield store
