"""Whether a search of every company slows as the store grows, and what it gives up not to.

    python -m benchmarks.search_across CORPUS [COMPANIES]

Two stores are built on one temporary PostgreSQL, of 2,000 companies and of a tenth as many. Each
company has one filing of 200 passages, a fifth of a long annual report. A passage is two real ones
from the corpus's annual reports, drawn at random and joined, so that no two are alike and words
are as common as they really are. It has the random vector of its first half.

The queries are the questions of `search_questions.yaml` and a few keywords, and alternate between
the stores. Recall is the share of the first ten hits of ranking every passage that are among the
first ten of the search, in the larger store and by keyword, since the vectors mean nothing.
"""

import gzip
import random
import statistics
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

import psycopg
import yaml

from benchmarks.corpus import clear_environment, new_home
from benchmarks.search import RandomVectors
from tieout.db import Connection, Database, migrate
from tieout.filings import companies, parses
from tieout.filings import store as filings
from tieout.filings.models import Company, Filing
from tieout.parsing import parse
from tieout.runtime.embedded import postgres
from tieout.search import retrieval, store, tasks
from tieout.search.models import Filters
from tieout.search.searcher import Searcher

COMPANIES, PASSAGES = 2000, 200
KEYWORDS = ("tariffs", "ransomware attack", '"material weakness"', "supply chain risks", "revenue")
LABELLED = yaml.safe_load(Path(__file__).with_name("search_questions.yaml").read_bytes())
QUESTIONS = [
    question for filing in LABELLED for question, phrases in filing["questions"].items() if phrases
]
RECALLED = [*KEYWORDS, *QUESTIONS[::4]]

# Company 1 has the real filings, indexed by the product's own code, and is then emptied.
_MIXED = (
    "INSERT INTO companies SELECT n, 'Company ' || n, '' FROM {others}",
    """INSERT INTO company_aliases (cik, kind, key, alias, position, is_current)
       SELECT n, 'name', 'company ' || n, 'Company ' || n, 0, true FROM {others}""",
    """INSERT INTO filings (cik, accession, form, filed, document, state, parse_id)
       SELECT n, 'mixed', form, date '2025-01-01' + n % 365, document, state, parse_id
       FROM {others}, (SELECT * FROM filings LIMIT 1) one""",
    f"""INSERT INTO indexed_filings (cik, accession, parse_id, version, passages, embedded_by)
        SELECT n, 'mixed', parse_id, version, {PASSAGES}, embedded_by
        FROM {{others}}, (SELECT * FROM indexed_filings LIMIT 1) one""",
    "CREATE TEMP TABLE real AS SELECT row_number() OVER (ORDER BY id) AS n, * FROM passages",
    "TRUNCATE passages",
    "DELETE FROM indexed_filings WHERE cik = 1",
    "ALTER TABLE passages ALTER words DROP EXPRESSION",
    "DROP INDEX passages_by_word",
    "SELECT setseed(0)",
    f"""WITH drawn AS MATERIALIZED (
            SELECT n AS cik, position, 1 + floor(random() * reals)::int AS first,
                   1 + floor(random() * reals)::int AS second
            FROM {{others}}, generate_series(0, {PASSAGES - 1}) position,
                 (SELECT count(*) AS reals FROM real) counted)
        INSERT INTO passages (cik, accession, position, digest, words, {store.PASSAGE_COLUMNS})
        SELECT drawn.cik, 'mixed', drawn.position, a.digest, a.words || b.words, a.item, a.heading,
               ARRAY[drawn.position], replace(a.text || ' ' || b.text, E'\\n', ' '), a.columns
        FROM drawn JOIN real a ON a.n = first JOIN real b ON b.n = second""",
    "SET maintenance_work_mem = '512MB'",
    "CREATE INDEX passages_by_word ON passages USING gin (words)",
    "VACUUM ANALYZE",
    "CHECKPOINT",
)


def real_filings(corpus: Path) -> list:
    folders = (next(corpus.rglob(filing["accession"].replace("-", ""))) for filing in LABELLED)
    largest = (max(folder.iterdir(), key=lambda file: file.stat().st_size) for folder in folders)
    return [parse(gzip.decompress(file.read_bytes())) for file in largest]


def store_real(conn: Connection, parsed: list) -> None:
    companies.save(conn, Company(1, "Company 1"))
    for number, filing in enumerate(parsed):
        filings.add(conn, [Filing(1, str(number), "10-K", filing.cover.period_end)])
        filings.mark_stored(conn, 1, str(number), parses.save(conn, filing))


def mix(db: Database, size: int) -> None:
    with psycopg.connect(db.url, autocommit=True) as conn:
        for statement in _MIXED:
            conn.execute(statement.format(others=f"generate_series(2, {size + 1}) n"))
    print(f"{size:,} companies: {size * PASSAGES:,} passages", flush=True)


def times_of(stores: dict[int, Database]) -> dict[int, list[float]]:
    chance, times = random.Random(0), {size: [] for size in stores}
    for query in [*KEYWORDS, *QUESTIONS]:
        for size in chance.sample(list(stores), len(stores)):
            started = time.perf_counter()
            results = Searcher(stores[size], RandomVectors()).search(query, Filters())
            times[size].append((time.perf_counter() - started) * 1000)
            if not results.hits:
                raise SystemExit(f"Nothing was found for {query}, so its time means nothing.")
    return times


def recall_in(db: Database) -> dict[str, float]:
    def first_ten(query: str) -> set[tuple[int, int]]:
        hits = Searcher(db, None).search(query, Filters()).hits
        return {(hit.company.cik, hit.block_id) for hit in hits}

    kept = {}
    for query in RECALLED:
        found = first_ten(query)
        with patch.object(retrieval, "MOST_PASSAGES", sys.maxsize):
            best = first_ten(query)
        kept[query] = len(found & best) / len(best)
    return kept


def main(corpus: Path, many: int) -> None:
    clear_environment()
    few = many // 10
    with ExitStack() as stack:
        cluster = postgres.cluster_of(stack.enter_context(new_home()))
        url = stack.enter_context(postgres.running(cluster))

        def made(name: str, like: str = "template1") -> Database:
            with psycopg.connect(url, autocommit=True) as conn:
                conn.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
            return stack.enter_context(closing(Database(url.replace("/postgres?", f"/{name}?"))))

        with closing(made("sources")) as db:
            migrate.upgrade(db)
            db.run(store_real, real_filings(corpus))
            for task in db.run(tasks.due, 1, RandomVectors.model):
                db.run(tasks.embed_filing(task, db, RandomVectors()).save)
        stores = {size: made(f"of_{size}", like="sources") for size in (few, many)}
        for size, db in stores.items():
            mix(db, size)
        times_of(stores)  # so that both are read from memory
        times = times_of(stores)
        median = {size: statistics.median(taken) for size, taken in times.items()}
        p95 = {size: statistics.quantiles(taken, n=20)[-1] for size, taken in times.items()}
        for size in stores:
            print(f"{size:,} companies: median {median[size]:.0f} ms, p95 {p95[size]:.0f} ms")
        print(f"{many:,} over {few}: {median[many] / median[few]:.2f}, and at p95", end=" ")
        print(f"{p95[many] / p95[few]:.2f}", flush=True)
        kept = recall_in(stores[many])
    for query in (query for query in kept if kept[query] < 1):
        print(f"  {kept[query]:.0%} of {query}")
    print(f"recall over {len(kept)} queries: {statistics.mean(kept.values()):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else COMPANIES)
