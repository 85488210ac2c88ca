"""Whether the site slows as the store grows, as ratios within one run.

    python -m benchmarks.site [COMPANIES]          # a company's page, at 1,000 over 10
    python -m benchmarks.site lists [COMPANIES]    # `/` and `/api/companies`, at 8,000 over 100

Two stores are built on one temporary PostgreSQL. The pipeline researches the sample company, and
each other company gets a copy of its rows in every table that the pages read, and is followed.
Requests then alternate between the stores, so that other load falls on both alike. Statements are
never kept between requests, since only the small store's would fit.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest import mock

import psycopg
from fastapi.testclient import TestClient

from tieout import demo, logs
from tieout.cli.research import write_report
from tieout.db import Database, migrate
from tieout.filings import companies, importing, watchlist
from tieout.queries.figures import financials as financial_queries
from tieout.research.store import Coverage
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings
from tieout.web.app import create_app
from tieout.web.site import Site

FEW, MANY = 10, 1000
REQUESTS = 300
CIK = 9900101
FEW_LISTED, MANY_LISTED = 100, 8000
LIST_REQUESTS = 60
LISTS = {"/": "Top change in the latest report", "/api/companies?limit=100": '"share"'}

# For each table, the columns that differ in copy number `n`.
_OWN = {"cik": "cik + n"}
_PARSE = {"parse_id": "parse_id + 100 * n"}
_COPIES = {
    "companies": _OWN,
    "company_aliases": _OWN | {"key": "key || n", "alias": "alias || n"},
    "watchlist": _OWN,
    "parses": {"id": "id + 100 * n", "digest": "digest || n"},
    "blocks": _PARSE,
    "facts": _PARSE,
    "filings": _OWN | _PARSE,
    "comparisons": _OWN,
    "standings": _OWN | {"share": "share * random()"},
    "releases": _OWN,
    "seen_accessions": _OWN,
    "pages": _OWN,
    "jobs": _OWN
    | {"id": "id + 1000 * n", "key": "key || n", "idempotency_key": "gen_random_uuid()"},
}


def research_sample(settings: Settings, db: Database) -> None:
    migrate.upgrade(db)
    for accession, content in demo.submissions().items():
        if accession.startswith(f"{CIK:010d}"):
            db.run(importing.identify(Path(f"{accession}.txt"), content, db).save)
    db.run(watchlist.add, [CIK])
    write_report(settings, db, db.run(companies.find, str(CIK)), Coverage(), ask_edgar=False)


def multiply(url: str, size: int, left_out: Collection[str]) -> None:
    with psycopg.connect(url, autocommit=True) as conn:
        conn.execute("SET session_replication_role = replica")  # no check of each foreign key
        for table, differing in _COPIES.items():
            if table in left_out:
                continue
            columns = conn.execute(f"SELECT * FROM {table} LIMIT 0").description or ()
            values = ", ".join(differing.get(column.name, column.name) for column in columns)
            conn.execute(
                f"""INSERT INTO {table} OVERRIDING SYSTEM VALUE
                    SELECT {values} FROM generate_series(1, {size - 1}) n, {table} ORDER BY n"""
            )
        conn.execute("ANALYZE")
        conn.execute("CHECKPOINT")
        [counts] = conn.execute("SELECT (SELECT count(*) FROM blocks), count(*) FROM facts")
    print("{:,} companies: {:,} blocks, {:,} facts".format(size, *counts))


@contextmanager
def stores(sizes: tuple[int, int], left_out: Collection[str] = ()) -> Iterator[dict[int, Database]]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tieout-bench-")))
        home.chmod(0o755)  # under root, PostgreSQL runs as another user
        settings = Settings(home=home)
        url = stack.enter_context(postgres.running(postgres.cluster_of(settings)))
        server = stack.enter_context(psycopg.connect(url, autocommit=True))

        def create(name: str, template: str) -> Database:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            return Database(url.replace("/postgres?", f"/{name}?"))

        with closing(create("one", "template1")) as db:
            research_sample(settings, db)
        made = {size: stack.enter_context(closing(create(f"of_{size}", "one"))) for size in sizes}
        for size, db in made.items():
            multiply(db.url, size, left_out)
        yield made


def fetch(client: TestClient, cik: int) -> float:
    financial_queries._read.cache_clear()
    started = time.perf_counter()
    reply = client.get(f"/companies/{cik}")
    taken = (time.perf_counter() - started) * 1000
    assert "The bottom line" in reply.text and "<rect" in reply.text  # noqa: PT018
    return taken


def queries(client: TestClient) -> int:
    execute = psycopg.Cursor.execute
    with mock.patch.object(psycopg.Cursor, "execute", autospec=True, side_effect=execute) as spy:
        fetch(client, CIK)
    return sum(not call.args[1].startswith("BEGIN") for call in spy.call_args_list)


def main(many: int) -> None:
    logs.configure("error")
    chance = random.Random(0)
    with stores((FEW, many)) as made:
        apps = {size: create_app(Site(db, "no action is taken")) for size, db in made.items()}
        clients = {size: TestClient(app, "http://localhost") for size, app in apps.items()}
        counts = {size: queries(client) for size, client in clients.items()}
        times: dict[int, list[float]] = {size: [] for size in clients}
        for _ in range(REQUESTS):
            for size in chance.sample(list(clients), len(clients)):
                times[size].append(fetch(clients[size], CIK + chance.randrange(size)))
    p95 = {size: statistics.quantiles(taken, n=20)[-1] for size, taken in times.items()}
    for size, taken in times.items():
        print(
            f"{size:,} companies: {counts[size]} queries, "
            f"median {statistics.median(taken):.1f} ms, p95 {p95[size]:.1f} ms"
        )
    print(f"p95 at {many:,} over p95 at {FEW}: {p95[many] / p95[FEW]:.2f}")


def lists(many: int) -> None:
    logs.configure("error")
    # No list reads the text of a filing, and copying it would take most of the run.
    with stores((FEW_LISTED, many), left_out=("blocks", "facts")) as made:
        apps = {size: create_app(Site(db, "no action is taken")) for size, db in made.items()}
        clients = {size: TestClient(app, "http://localhost") for size, app in apps.items()}
        for address, expected in LISTS.items():
            times: dict[int, list[float]] = {size: [] for size in clients}
            for _ in range(LIST_REQUESTS):
                for size, client in clients.items():
                    started = time.perf_counter()
                    reply = client.get(address)
                    times[size].append((time.perf_counter() - started) * 1000)
                    assert expected in reply.text
            few_ms, many_ms = (statistics.median(taken) for taken in times.values())
            print(
                f"{address}: median {few_ms:.1f} ms at {FEW_LISTED}, {many_ms:.1f} ms and "
                f"{len(reply.content) / 1000:.0f} kB at {many:,}: {many_ms / few_ms:.2f}"
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["lists", *size]:
            lists(int(size[0]) if size else MANY_LISTED)
        case size:
            main(int(size[0]) if size else MANY)
