"""A company's published page: all that the site, the terminal and the files show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from tieout.filings.models import Company, Filing
from tieout.research.models import QUOTING, Citation, Claim, Piece
from tieout.text.lists import counted, listed


class ChapterKey(StrEnum):
    """In the order of the page."""

    INTRO = "intro"
    FLAGS = "flags"
    RESULTS = "results"
    GUIDANCE = "guidance"
    SEGMENTS = "segments"
    QUALITY = "quality"
    CAPITAL = "capital"
    RISKS = "risks"
    LEGAL = "legal"
    MANAGEMENT = "management"
    INSIDERS = "insiders"
    EVENTS = "events"
    CHANGES = "changes"
    WATCH = "watch"
    PEERS = "peers"
    BUSINESS = "business"
    HISTORY = "history"
    AMENDMENTS = "amendments"
    DISCREPANCIES = "discrepancies"
    """Only in pages that release 0.1.0 published."""


_ON_THE_FIGURES = list(ChapterKey)[: list(ChapterKey).index(ChapterKey.RISKS)]


@dataclass(frozen=True)
class ReportCell:
    text: str
    marks: str
    """Letters that `FinancialTable.note` explains."""
    provenance: str
    citation: Citation | None
    """Its table row, when a stored filing shows this very amount."""


@dataclass(frozen=True)
class FinancialTable:
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[ReportCell | None, ...]], ...]
    note: str
    """Where the figures come from, and what their marks mean."""

    @property
    def citations(self) -> list[Citation]:
        return [cell.citation for _, cells in self.rows for cell in cells if cell and cell.citation]


@dataclass(frozen=True)
class Part:
    """Claims under one heading."""

    claims: tuple[Claim, ...]
    heading: str = ""
    remark: str = ""
    credit: str = ""
    """Which writer made it, and from what."""
    accession: str | None = None
    topic_key: str | None = None
    table: FinancialTable | None = None
    """It stands above the claims."""

    @classmethod
    def of(cls, piece: Piece, heading: str = "") -> "Part":
        credit = f"{piece.byline}." + f" From {listed(piece.made_from)}." * bool(piece.made_from)
        return cls(piece.claims, heading, piece.remark, credit, piece.accession, piece.topic_key)


@dataclass(frozen=True)
class Chapter:
    key: ChapterKey
    """Changes can fill two chapters: the latest quarter's and the latest year's."""
    title: str
    parts: tuple[Part, ...]
    remark: str = ""
    accession: str | None = None
    """The filing whose changes it tells."""


@dataclass(frozen=True)
class Gap:
    accession: str | None
    message: str
    """Names what is missing from the report, and why."""


@dataclass(frozen=True)
class Source:
    """A block that the page cites."""

    number: int
    accession: str
    block_id: int
    parse_id: int
    place: str
    """The filing, the Item and the heading."""
    text: str
    quotes: tuple[str, ...]
    url: str
    """Of the SEC's copy. Where it can, it makes a browser scroll to the passage."""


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
    sources: tuple[Source, ...] = ()
    """What the chapters and the table cite, numbered in reading order."""
    version: int = field(default=0, compare=False)
    published_at: datetime | None = field(default=None, compare=False)

    def filing(self, accession: str) -> Filing:
        return next(filing for filing in self.filings if filing.accession == accession)

    def link(self, source: Source) -> str | None:
        return source.url if self.filing(source.accession).is_on_edgar else None

    def cited(self, *citations: Citation) -> list[Source]:
        """The sources of citations in the chapters or the table, each once."""
        places = dict.fromkeys((c.accession, c.parse_id, c.block_id) for c in citations)
        return [self._by_place[place] for place in places]

    @cached_property
    def _by_place(self) -> dict[tuple[str, int, int], Source]:
        return {(s.accession, s.parse_id, s.block_id): s for s in self.sources}

    @property
    def title(self) -> str:
        tickers = self.company.tickers
        return self.company.name + (f" ({tickers[0]})" if tickers else "")

    def contents(self) -> list[Chapter | FinancialTable]:
        """The chapters, with the table of years after the last of those on the figures."""
        # A chapter of changes whose news has all been told above is kept for `top_changes`.
        chapters = [c for c in self.chapters if c.parts or c.key is not ChapterKey.CHANGES]
        numbered = enumerate(chapters, 1)
        place = max((number for number, c in numbered if c.key in _ON_THE_FIGURES), default=0)
        table = [self.financials] if self.financials else []
        return [*chapters[:place], *table, *chapters[place:]]

    def citations(self) -> Iterator[Citation]:
        """Those of the claims and then those of the tables, each in reading order."""
        yield from (citation for claim in self.claims() for citation in claim.citations)
        tables = [part.table for chapter in self.chapters for part in chapter.parts]
        for table in filter(None, (*tables, self.financials)):
            yield from table.citations

    def top_changes(self) -> list[list[Part]]:
        """Of each filing whose changes are told, with those that the page has said elsewhere."""
        return [
            [Part.of(p, p.title) for p in self.pieces if p.topic_key and p.accession == c.accession]
            if c.accession
            else [part for part in c.parts if part.claims]
            for c in self.chapters
            if c.key is ChapterKey.CHANGES
        ]

    def claims(self, *keys: ChapterKey) -> Iterator[Claim]:
        """Those shown in these chapters, or in all, in reading order."""
        for chapter in self.chapters:
            if not keys or chapter.key in keys:
                for part in chapter.parts:
                    yield from part.claims

    @property
    def gap_notice(self) -> str:
        """For the top of the page, since the gaps themselves come last."""
        return f"This report has {counted(len(self.gaps), 'gap')}, listed under Gaps at the end."

    @property
    def has_model(self) -> bool:
        """Without one, every part has the same writer and the page need say so only once."""
        return any(piece.model for piece in self.pieces)

    @property
    def authorship(self) -> str:
        """Which writer wrote it and, if that was the quoting writer, how to turn a model on."""
        if not self.has_model:
            return (
                "Written by the quoting writer, with no model: code states the figures, and other "
                "sentences are the company's own. To have a model write it, set OPENAI_API_HOST, "
                f"or run “tieout research {self.company.symbol} --model NAME”."
            )
        models = dict.fromkeys(piece.model for piece in self.pieces if piece.model)
        said = [f"Written by {' and '.join(models)}, with each figure checked against the filings."]
        if dropped := sum(piece.dropped for piece in self.pieces):
            said.append(f"Claims dropped by that check: {dropped}.")
        if any(piece.unread and piece.writer != QUOTING for piece in self.pieces):
            said.append("Its input was capped, so it read only the most informative passages.")
        if quoted := sum(piece.writer == QUOTING for piece in self.pieces if piece.claims):
            said.append(f"The quoting writer filled in {quoted} of {len(self.pieces)} pieces.")
        return " ".join(said)
