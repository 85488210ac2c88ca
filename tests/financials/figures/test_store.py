from tests.support.figures import quarters, release
from tests.support.stored import ACME, store_filing
from tieout.financials.figures import store, tasks

RELEASE = release(quarters("Results", ["Revenue", "$9,412", "$8,137"]))


def test_the_job_stores_figures_that_are_then_read_without_the_filings_blocks(db):
    filing = db.run(store_filing, RELEASE)
    assert len(db.run(tasks.due, ACME.cik)) == 1
    db.run(tasks.store_figures(ACME.cik, db).save)
    assert db.run(tasks.due, ACME.cik) == []
    db.run(lambda conn: conn.execute("DELETE FROM blocks"))
    latest, _ = db.run(store.figures, ACME.cik)
    assert latest.amount.value == 9_412_000_000
    assert (latest.source.accession, latest.source.parse_id) == (filing.accession, filing.parse_id)


def test_figures_that_no_job_has_read_are_read_when_asked_for_and_kept(db):
    db.run(store_filing, RELEASE)

    def read_only(conn):
        with conn.transaction():
            conn.execute("SET TRANSACTION READ ONLY")
            return store.figures(conn, ACME.cik)

    assert len(db.run(read_only)) == 2
    assert db.run(tasks.due, ACME.cik)
    assert len(db.run(store.figures, ACME.cik)) == 2
    assert db.run(tasks.due, ACME.cik) == []


def test_figures_of_an_older_reader_are_due_again(db):
    db.run(store_filing, RELEASE)
    db.run(store.figures, ACME.cik)
    db.run(lambda conn: conn.execute("UPDATE figures SET reader = 'older'"))
    assert len(db.run(tasks.due, ACME.cik)) == 1
