"""Put a parsed filing straight into a store, with no EDGAR and no queue."""

from datetime import date, timedelta

from tieout.filings import companies, parses, store
from tieout.filings.models import Company, Filing

ACME = Company(cik=9_900_001, name="Acme Widgets, Inc.", tickers=("ACME",))


def store_filing(conn, parsed, company=ACME, accession=None, filed=None):
    period_end = parsed.cover.period_end
    filed = filed or (period_end + timedelta(days=35) if period_end else date(2025, 1, 1))
    number = len(store.filings_of(conn, company.cik)) + 1
    accession = accession or f"{company.cik:010d}-{filed:%y}-{number:06d}"
    companies.save(conn, company)
    store.add(conn, [Filing(company.cik, accession, parsed.cover.form, filed, period_end)])
    parse_id = parses.save(conn, parsed)
    store.mark_stored(conn, company.cik, accession, parse_id)
    return store.filing(conn, accession, company.cik)
