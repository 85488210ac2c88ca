"""EDGAR requests for a quiet poll, by the length of the watchlist.

python -m benchmarks.polling
"""

import time

from benchmarks import corpus
from tests.support.edgar import fake_edgar
from tests.support.pipeline import client_of
from tieout.filings import companies, store, watchlist
from tieout.filings.models import Company, Filing
from tieout.pipeline import schedule
from tieout.runtime.store import open_store

_FORMS = ("10-K", "10-Q", "8-K", "4")


def follow(conn, edgar, ciks):
    """As if each company had been listed already, with one filing that is still in the feed."""
    for cik in ciks:
        edgar.register(cik, f"Company {cik}")
        form = _FORMS[cik % len(_FORMS)]
        accession = edgar.file(cik, form, "2025-02-15")
        companies.save(conn, Company(cik, f"Company {cik}"))
        store.mark_seen(conn, [Filing(cik, accession, form, "2025-02-15", None)])
    watchlist.add(conn, list(ciks))


def main():
    corpus.clear_environment()
    for size in (50, 5000):
        with corpus.new_home() as settings, open_store(settings) as db, fake_edgar() as edgar:
            db.run(follow, edgar, range(1, size + 1))
            client = client_of(edgar)
            schedule.poll_edgar(db, client)
            edgar.requests.clear()
            began = time.monotonic()
            new = schedule.poll_edgar(db, client)
            seconds = time.monotonic() - began
            jobs = db.run(lambda conn: conn.execute("SELECT FROM jobs").rowcount)
            assert (new, jobs) == (0, 0)
            print(f"{size:>5} companies: {len(edgar.requests)} requests, {seconds:.2f} s")
    print("Target: at most 6 requests")


if __name__ == "__main__":
    main()
