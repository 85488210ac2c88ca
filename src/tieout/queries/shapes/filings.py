"""A stored filing with its text."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from tieout.filings.models import Filing, FilingState, ItemOutline
from tieout.parsing.models import Block, Note, ParsedFiling, Section
from tieout.queries.shapes import Shape


class FilingTextJson(Shape):
    cik: int
    accession: str
    form: str
    filed: date
    period_end: date | None
    document: str
    state: FilingState
    gap: str
    parse_id: int | None
    parser_version: int | None
    fiscal_year: int | None
    fiscal_period: str | None
    outline: Sequence[ItemOutline]
    url: str | None
    warnings: Sequence[str]
    sections: Sequence[Section]
    notes: Sequence[Note]
    blocks: Sequence[Block]
    """Citations and changes point at them by id."""

    @classmethod
    def of(cls, filing: Filing, parsed: ParsedFiling) -> Self:
        return cls(
            **vars(filing),
            url=filing.sec_url if filing.is_on_edgar else None,
            warnings=parsed.warnings,
            sections=parsed.sections,
            notes=parsed.notes,
            blocks=parsed.blocks,
        )
