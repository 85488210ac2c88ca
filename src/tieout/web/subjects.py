"""The company and the filing that an address names."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path

from tieout.filings import companies
from tieout.filings import store as filings
from tieout.filings.models import Company, Filing
from tieout.filings.naming import as_accession
from tieout.web.site import Store

LONGEST_NAME = 200


def _company(
    db: Store,
    company: Annotated[str, Path(max_length=LONGEST_NAME, description="A ticker, CIK or name.")],
) -> Company:
    return db.run(companies.find, company)


NamedCompany = Annotated[Company, Depends(_company)]


def stored_filing(db: Store, company: NamedCompany, accession: str) -> Filing:
    if found := db.run(filings.filing, as_accession(accession) or accession, company.cik):
        return found
    raise HTTPException(404, f"{company.name} has no filing {accession[:40]} in the store.")


NamedFiling = Annotated[Filing, Depends(stored_filing)]
