"""The passages that a search found."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from tieout.queries.shapes import Shape
from tieout.search.models import Hit, Results


class HitJson(Shape):
    text: str
    """The excerpt with what stands around it."""
    accession: str
    item: str | None
    heading: str
    excerpt: str
    cik: int
    company: str
    form: str
    filed: date
    fiscal_year: int | None
    url: str | None
    parse_id: int
    block_ids: Sequence[int]
    also_in: list[str]
    """The accessions of other filings that repeat the passage."""

    @classmethod
    def of(cls, hit: Hit) -> Self:
        return cls(
            text=hit.text,
            accession=hit.filing.accession,
            item=hit.item,
            heading=hit.heading,
            excerpt=hit.excerpt,
            cik=hit.company.cik,
            company=hit.company.name,
            form=hit.filing.form,
            filed=hit.filing.filed,
            fiscal_year=hit.filing.fiscal_year,
            url=hit.filing.sec_url if hit.filing.is_on_edgar else None,
            parse_id=hit.parse_id,
            block_ids=hit.block_ids,
            also_in=[filing.accession for filing in hit.also_in],
        )


class SearchJson(Shape):
    hits: list[HitJson]
    notice: str

    @classmethod
    def of(cls, results: Results) -> Self:
        return cls(hits=[HitJson.of(hit) for hit in results.hits], notice=results.notice)
