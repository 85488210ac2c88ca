"""A search as an address states it, for the page and the API alike."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from tieout.filings import companies
from tieout.search.models import Filters, QueryError, Results
from tieout.search.searcher import Searcher
from tieout.web.site import Site
from tieout.web.subjects import LONGEST_NAME


class Terms(BaseModel):
    """All are text, since a form sends its empty fields too."""

    q: str = Field("", description="Words, and phrases in quotation marks.")
    company: str = Field("", max_length=LONGEST_NAME, description="A ticker, CIK or name.")
    form: str = Field("", description="Such as 10-K.")
    item: str = Field("", description="Such as 1A.")
    year: str = Field("", description="The fiscal year.")
    accession: str = ""
    limit: int = 20

    def run(self, site: Site) -> Results:
        named, year = self.company.strip(), self.year.strip()
        if year and not (len(year) == 4 and year.isdecimal()):
            raise QueryError(f"{year[:40]!r} is no year. Write it like 2025.")
        cik = site.db.run(companies.find, named).cik if named else None
        filters = Filters(cik, self.accession, self.form, self.item, int(year) if year else None)
        return (site.searcher or Searcher(site.db, None)).search(self.q, filters, self.limit)


SearchTerms = Annotated[Terms, Query()]
