"""Putting the invented companies in a store."""

from pathlib import Path

from tieout.db import Database
from tieout.demo import sample_companies, submissions, supplements
from tieout.filings import companies, importing
from tieout.financials import tasks as financials
from tieout.market.loading import refreshing, store
from tieout.market.loading.building import CompanyUpdate
from tieout.market.loading.profiles import FilerProfile


def import_filings(db: Database) -> list[int]:
    """Returns the companies' CIKs."""
    for accession, content in (submissions() | supplements()).items():
        db.run(importing.identify(Path(f"{accession}.txt"), content, db).save)
    ciks = [company.cik for company in sample_companies()]
    db.run(companies.mark_invented, ciks)
    return ciks


def make_market(db: Database) -> None:
    """Once their filings are read, they stand for the whole market, with peers by industry."""
    for company in sample_companies():
        if db.run(financials.due, company.cik):
            db.run(financials.store_standard_values(company.cik, db).save)
        industry = company.industry.partition(" [")[0].capitalize()
        profile = FilerProfile(company.name, (company.ticker,), company.sic, industry)
        db.run(store.save, [CompanyUpdate(company.cik, profile=profile)])
    refreshing.take_in_stored(db)
    db.run(refreshing.begin)
