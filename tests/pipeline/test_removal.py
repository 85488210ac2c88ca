from contextlib import closing
from dataclasses import replace

from tests.support.pipeline import client_of, work
from tests.support.site import Visitor, said
from tieout.db import fetch_value, migrate
from tieout.filings import companies, parses, store
from tieout.filings.models import Company
from tieout.jobs import records
from tieout.pipeline import removal, schedule

NOT_ITS_OWN = {"model_calls", "market_companies", "market_values", "market_lapses", "market_staged"}
BOOKKEEPING = {"events", "edgar_state", "edgar_pace", "workers"}


def rows_by_table(conn):
    tables = (
        t for t in migrate.stored_tables(conn) if t.removeprefix("public.") not in BOOKKEEPING
    )
    return {table: fetch_value(conn, f"SELECT count(*) FROM {table}") for table in tables}


def research(db, edgar, cik, name, ticker, *years):
    edgar.register(cik, name, ticker)
    for year in years:
        edgar.file_annual(cik, year)
    db.run(schedule.follow, [Company(cik, name)])
    work(db, edgar)
    return db.run(companies.company, cik)


def test_every_table_that_names_a_company_is_provided_for(conn):
    query = """SELECT attrelid::regclass::text FROM pg_attribute JOIN pg_class ON oid = attrelid
               WHERE attname = 'cik' AND relkind = 'r'"""
    assert {table for (table,) in conn.execute(query)} == {*removal.OWN_TABLES, *NOT_ITS_OWN}


def test_removing_a_company_leaves_the_store_as_it_was_and_it_can_be_added_again(db, edgar):
    research(db, edgar, 1, "Kept Corp", "KPT", 2024)
    before = db.run(rows_by_table)
    added = research(db, edgar, 2, "Example Corp", "EXM", 2023, 2024)
    with closing(client_of(edgar)) as client:
        admin = Visitor(db, edgar=client).sign_in()
        admin.press(admin.page("/companies/EXM/status"), "Check EDGAR")

        asked = admin.page("/companies/EXM/remove")
        assert "2 filings, 0 answers, 0 advisory notes and 1 waiting job" in said(asked)
        home = admin.press(asked, "Remove EXM")

        assert ("EXM" in said(home), "KPT" in said(home)) == (False, True)
        assert db.run(rows_by_table) == before
        db.run(schedule.follow, [added])
        work(db, edgar)
        assert "garden tools" in said(admin.page("/companies/EXM"))


def test_a_filing_that_two_companies_made_together_stays_with_the_other(db, edgar):
    parent = research(db, edgar, 1, "Parent Corp", "PAR", 2024)
    [joint] = db.run(store.filings_of, 1)
    db.run(companies.add, Company(2, "Subsidiary LLC"))
    db.run(store.add, [replace(joint, cik=2)])
    db.run(store.mark_stored, 2, joint.accession, joint.parse_id)
    documents = db.run(fetch_value, "SELECT count(*) FROM documents")

    db.run(removal.remove, parent)

    assert db.run(parses.load, joint.parse_id).blocks
    assert db.run(fetch_value, "SELECT count(*) FROM documents") == documents > 0


def parse_again(db, filing):
    """As a newer parser does, which reads one block more."""
    old = db.run(parses.load, filing.parse_id)
    blocks = (*old.blocks, replace(old.blocks[-1], id=len(old.blocks)))
    newer = db.run(parses.save, replace(old, blocks=blocks))
    db.run(store.mark_stored, filing.cik, filing.accession, newer)


def test_the_parse_that_the_other_cites_stays_though_it_has_a_newer_one(db, edgar):
    parent = research(db, edgar, 1, "Parent Corp", "PAR", 2024)
    [joint] = db.run(store.filings_of, 1)
    cited = db.run(parses.load, joint.parse_id)
    db.run(companies.add, Company(2, "Subsidiary LLC"))
    db.run(store.add, [replace(joint, cik=2)])
    db.run(store.mark_stored, 2, joint.accession, joint.parse_id)
    parse_again(db, replace(joint, cik=2))

    db.run(removal.remove, parent)

    assert db.run(parses.load, joint.parse_id) == cited


def test_the_parses_that_newer_ones_replaced_go_too(db, edgar):
    company = research(db, edgar, 1, "Example Corp", "EXM", 2024)
    parse_again(db, *db.run(store.filings_of, 1))
    db.run(lambda conn: conn.execute("DELETE FROM passages; DELETE FROM indexed_filings"))

    db.run(removal.remove, company)

    assert db.run(fetch_value, "SELECT count(*) FROM parses") == 0


def test_a_ticker_that_passed_to_another_company_stays_with_it(conn):
    delisted = Company(1, "Delisted Corp", ("EXM", "OLD"))
    companies.add(conn, delisted)
    companies.add(conn, Company(2, "Example Corp", ("EXM",)))
    conn.execute("INSERT INTO llm_advisory.symbols (symbol) VALUES ('EXM'), ('OLD')")

    removal.remove(conn, delisted)

    assert conn.execute("SELECT symbol FROM llm_advisory.symbols").fetchall() == [("EXM",)]


def test_the_command_deletes_nothing_until_it_is_told_to(tieout, db):
    db.run(schedule.follow, [Company(2, "Example Corp", ("EXM",))])

    refused = tieout("remove", "exm", TIEOUT_DATABASE_URL=db.url)
    assert "1 waiting job. To go ahead, add --yes." in refused.stderr
    assert db.run(companies.companies)

    tieout("remove", "exm", "--yes", TIEOUT_DATABASE_URL=db.url)
    assert (db.run(companies.companies), db.run(records.listing)) == ([], [])
