"""A company's published page: all that the site, the terminal and the files show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from tieout.filings.models import Company, Filing
from tieout.research.models import QUOTING, Citation, Claim, Piece


class ChapterKey(StrEnum):
    """In the order of the page. The table of financials follows the results."""

    INTRO = "intro"
    FLAGS = "flags"
    BUSINESS = "business"
    RESULTS = "results"
    CHANGES = "changes"
    RISKS = "risks"
    EVENTS = "events"
    HISTORY = "history"
    AMENDMENTS = "amendments"
    DISCREPANCIES = "discrepancies"


@dataclass(frozen=True)
class Part:
    """Claims under one heading. No sentence is shown in two parts of a page."""

    claims: tuple[Claim, ...]
    heading: str = ""
    remark: str = ""
    credit: str = ""
    """Which writer made it, and from what."""
    accession: str | None = None
    topic_key: str | None = None


@dataclass(frozen=True)
class Chapter:
    key: ChapterKey
    """Changes can fill two chapters: the latest quarter's and the latest year's."""
    title: str
    parts: tuple[Part, ...]
    remark: str = ""


@dataclass(frozen=True)
class Figure:
    text: str
    marks: str
    """Letters that `FinancialTable.legend` explains."""
    provenance: str
    citation: Citation | None
    """Its table row, when a stored filing shows this very amount."""


@dataclass(frozen=True)
class FinancialTable:
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Figure | None, ...]], ...]
    legend: str


@dataclass(frozen=True)
class Gap:
    accession: str | None
    message: str
    """Names what is missing from the report, and why."""


@dataclass(frozen=True)
class Report:
    company: Company
    basis: str
    """Which filings it rests on, in a sentence."""
    filings: tuple[Filing, ...]
    """Every filing that is covered or cited, oldest first, without its outline."""
    chapters: tuple[Chapter, ...]
    financials: FinancialTable | None
    gaps: tuple[Gap, ...]
    pieces: tuple[Piece, ...]
    """Of all four tiers, whether or not a chapter shows them."""
    version: int = field(default=0, compare=False)
    published_at: datetime | None = field(default=None, compare=False)

    def filing(self, accession: str) -> Filing:
        return next(filing for filing in self.filings if filing.accession == accession)

    def claims(self, *keys: ChapterKey) -> Iterator[Claim]:
        """Those shown in these chapters, or in all, in reading order."""
        for chapter in self.chapters:
            if not keys or chapter.key in keys:
                for part in chapter.parts:
                    yield from part.claims

    @property
    def authorship(self) -> str:
        """Which writer wrote it and, if that was the quoting writer, how to turn a model on."""
        models = dict.fromkeys(piece.model for piece in self.pieces if piece.model)
        if not models:
            return (
                "Written by the quoting writer, with no model: sentences are the company's own "
                "words, and figures come from its XBRL. To have a model write it, set "
                "OPENAI_API_HOST to your model server, or run "
                f"`tieout research {self.company.symbol} --model NAME`."
            )
        said = [f"Written by {' and '.join(models)}, with each figure checked against the filings."]
        if dropped := sum(piece.dropped for piece in self.pieces):
            said.append(f"Claims dropped by that check: {dropped}.")
        if quoted := sum(piece.writer == QUOTING for piece in self.pieces if piece.claims):
            said.append(f"The quoting writer filled in {quoted} of {len(self.pieces)} pieces.")
        return " ".join(said)
