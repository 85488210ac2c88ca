"""Whether search within one company slows as the store grows, as a ratio within one run.

    python -m benchmarks.search [COMPANIES]

Two stores are built on one temporary PostgreSQL, of 10 companies and of 1,000. Each company has a
copy of the sample company's filings, with passages and 384-dimension vectors of its own. Searches
for random companies then alternate between the stores, so that other load falls on both alike.
The vectors are random: a real model would add the same few milliseconds to both sides.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg

from tieout import demo
from tieout.db import Connection, Database, migrate
from tieout.filings import companies, parses
from tieout.filings import store as filings
from tieout.filings.models import Company, Filing
from tieout.parsing import parse
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings
from tieout.search import store, tasks
from tieout.search.models import Filters
from tieout.search.searcher import Searcher

FEW, MANY = 10, 1000
SEARCHES = 300
QUERIES = (
    "Why did gross margin fall?",
    "Who do they compete with?",
    "foundry fire",
    '"material weakness"',
    "How big is the order book?",
    "revenue",
)

# Company 1 is indexed by the product's own code, and the others are copied from it.
_COPIES = (
    "INSERT INTO companies SELECT n, 'Company ' || n, '' FROM {copies}",
    """INSERT INTO company_aliases (cik, kind, key, alias, position, is_current)
       SELECT n, 'name', 'company ' || n, 'Company ' || n, 0, true FROM {copies}""",
    """INSERT INTO filings (cik, accession, form, filed, period_end, document, state, parse_id)
       SELECT n, accession, form, filed, period_end, document, state, parse_id
       FROM {copies}, filings""",
    """INSERT INTO indexed_filings (cik, accession, parse_id, version, passages, embedded_by)
       SELECT n, accession, parse_id, version, passages, embedded_by
       FROM {copies}, indexed_filings""",
    # Copying the stems and indexing them in one go takes a fraction of the time.
    "ALTER TABLE passages ALTER words DROP EXPRESSION",
    "DROP INDEX passages_by_word",
    f"""INSERT INTO passages (cik, accession, position, digest, words, {store.PASSAGE_COLUMNS})
        SELECT n, accession, position, decode(md5(digest || int4send(n)), 'hex'), words,
               {store.PASSAGE_COLUMNS}
        FROM {{copies}}, passages ORDER BY accession, n, position""",
    "CREATE INDEX passages_by_word ON passages USING gin (words)",
    """INSERT INTO embeddings (digest, model, vector)
       SELECT decode(md5(digest || int4send(n)), 'hex'), model, vector FROM {copies}, embeddings""",
    "ANALYZE",
)


class RandomVectors:
    model = "random"

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        sources = map(random.Random, texts)
        return [[source.gauss() for _ in range(384)] for source in sources]


def store_sample(conn: Connection) -> None:
    companies.save(conn, Company(1, "Company 1"))
    parsed = [parse(content) for content in demo.submissions().values()]
    for filing in (each for each in parsed if each.cover.cik == parsed[0].cover.cik):
        cover = filing.cover
        filings.add(conn, [Filing(1, cover.accession, cover.form, cover.filed)])
        filings.mark_stored(conn, 1, cover.accession, parses.save(conn, filing))


def fill(db: Database, size: int) -> None:
    migrate.upgrade(db)
    db.run(store_sample)
    for task in db.run(tasks.due, 1, RandomVectors.model):
        db.run(tasks.embed_filing(task, db, RandomVectors()).save)
    with psycopg.connect(db.url, autocommit=True) as conn:
        for statement in _COPIES:
            conn.execute(statement.format(copies=f"generate_series(2, {size}) n"))
        conn.execute("CHECKPOINT")
        [(passages,)] = conn.execute("SELECT count(*) FROM passages")
    print(f"{size:,} companies: {passages:,} passages", flush=True)


def measure(searchers: dict[int, Searcher]) -> dict[int, list[float]]:
    chance = random.Random(0)
    times: dict[int, list[float]] = {size: [] for size in searchers}
    for turn in range(SEARCHES):
        for size in chance.sample(list(searchers), len(searchers)):
            filters = Filters(cik=chance.randint(1, size))
            started = time.perf_counter()
            results = searchers[size].search(QUERIES[turn % len(QUERIES)], filters)
            times[size].append((time.perf_counter() - started) * 1000)
            if results.notice or not results.hits:
                raise SystemExit(f"A search fell short, so its time means nothing: {results}")
    return times


def main(many: int) -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tieout-bench-")))
        home.chmod(0o755)  # under root, PostgreSQL runs as another user
        url = stack.enter_context(postgres.running(postgres.cluster_of(Settings(home=home))))
        searchers = {}
        for size in (FEW, many):
            with psycopg.connect(url, autocommit=True) as conn:
                conn.execute(f"CREATE DATABASE of_{size}")
            db = stack.enter_context(closing(Database(url.replace("/postgres?", f"/of_{size}?"))))
            fill(db, size)
            searchers[size] = Searcher(db, RandomVectors())
        times = measure(searchers)
    p95 = {size: statistics.quantiles(taken, n=20)[-1] for size, taken in times.items()}
    for size, taken in times.items():
        print(
            f"{size:,} companies: median {statistics.median(taken):.1f} ms, p95 {p95[size]:.1f} ms"
        )
    print(f"p95 at {many:,} over p95 at {FEW}: {p95[many] / p95[FEW]:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else MANY)
