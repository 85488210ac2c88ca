"""A search as an address states it, for the page and the API alike."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from tieout.queries.service import Queries
from tieout.search.models import QueryError, Results
from tieout.web.path_parameters import LONGEST_NAME


class SearchParameters(BaseModel):
    """All are text, since a form sends its empty fields too."""

    q: str = Field("", description="Words, and phrases in quotation marks.")
    company: str = Field("", max_length=LONGEST_NAME, description="A ticker, CIK or name.")
    form: str = Field("", description="Such as 10-K.")
    item: str = Field("", description="Such as 1A.")
    year: str = Field("", description="The fiscal year.")
    accession: str = ""
    limit: int = 20

    def run(self, read: Queries) -> Results:
        named, year = self.company.strip(), self.year.strip()
        if year and not (len(year) == 4 and year.isdecimal()):
            raise QueryError(f"{year[:40]!r} is no year. Write it like 2025.")
        return read.search(
            self.q,
            named,
            form=self.form,
            item=self.item,
            year=int(year) if year else None,
            accession=self.accession,
            limit=self.limit,
        )


SearchTerms = Annotated[SearchParameters, Query()]
