"""The company and the filing that an address names."""

from typing import Annotated

from fastapi import Depends, Path

from tieout.filings.models import Company, Filing
from tieout.web.site import Read

LONGEST_NAME = 200


def _company(
    read: Read,
    company: Annotated[str, Path(max_length=LONGEST_NAME, description="A ticker, CIK or name.")],
) -> Company:
    return read.company(company)


NamedCompany = Annotated[Company, Depends(_company)]


def _filing(read: Read, company: NamedCompany, accession: str) -> Filing:
    return read.filing(company, accession)


NamedFiling = Annotated[Filing, Depends(_filing)]
