"""The job that gives a filing's passages their vectors."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.errors import ConfigError
from tieout.jobs.tasks import Outcome, Priority, Result, Skipped, Task
from tieout.search import passages, store
from tieout.search.embedders import Embedder

_BATCH = 64


@dataclass(frozen=True)
class EmbedFiling(Task):
    type: ClassVar[str] = "embed_filing"
    priority: ClassVar[Priority] = Priority.LOW
    deadline: ClassVar[timedelta] = timedelta(hours=1)

    cik: int
    accession: str
    parse_id: int
    model: str | None
    version: int = passages.VERSION

    def describe(self) -> str:
        return f"index filing {self.accession} for search"


@dataclass(frozen=True)
class Embedded:
    task: EmbedFiling
    model: str
    new_vectors: int

    def save(self, conn: Connection) -> Result:
        task = self.task
        store.mark_embedded(conn, task.cik, task.accession, task.parse_id, self.model)
        return {"embedded": self.new_vectors, "model": self.model}


def due(conn: Connection, cik: int, model: str | None) -> list[Task]:
    """`model` is the embedder's, or None when search is by keyword alone."""
    return [
        EmbedFiling(cik, accession, parse_id, model)
        for accession, parse_id in store.unfinished(conn, cik, model)
    ]


def embed_filing(task: EmbedFiling, db: Database, embedder: Embedder | None) -> Outcome:
    db.run(store.index, task.cik, task.accession)
    if task.model is None:
        return Skipped("embeddings are off")
    if embedder is None or embedder.model != task.model:
        raise ConfigError(
            f"The job asks for vectors by {task.model}, which this worker does not make. Give "
            "every process the same TIEOUT_EMBEDDINGS and TIEOUT_EMBEDDING_MODEL."
        )
    # Each batch is committed by itself, so a job that is stopped loses little.
    missing = db.run(store.unembedded, task.cik, task.accession, task.model)
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        vectors = embedder.embed([passage.content for passage in batch])
        db.run(store.save_vectors, task.model, batch, vectors)
    return Embedded(task, task.model, len(missing))
