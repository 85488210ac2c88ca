"""A published report, and the claims that it and an answer are made of."""

from collections.abc import Iterable, Sequence
from typing import Self

from tieout.queries.shapes import Shape
from tieout.research.models import Claim, ClaimKind, Piece, Stage, Subject
from tieout.research.report.models import Chapter, FinancialTable, Report


class CitationJson(Shape):
    accession: str
    quote: str
    """Contiguous text of that filing."""


class TickJson(Shape):
    text: str
    working: str
    heading: str
    """What it rests on: a tagged fact, a table, a sentence, arithmetic, or only a quotation."""


class ClaimJson(Shape):
    text: str
    topic: str
    period: str
    by_model: bool
    kind: ClaimKind
    citations: list[CitationJson]
    figures: list[TickJson]

    @classmethod
    def of(cls, claim: Claim) -> Self:
        ticks = [
            TickJson(text=claim.text[t.start : t.end], working=t.working, heading=t.heading)
            for t in claim.ticks
        ]
        return cls(
            text=claim.text,
            topic=claim.topic,
            period=claim.period,
            by_model=claim.is_by_model,
            kind=claim.kind,
            citations=[CitationJson.model_validate(citation) for citation in claim.citations],
            figures=ticks,
        )

    @classmethod
    def each(cls, claims: Iterable[Claim]) -> list[Self]:
        return [cls.of(claim) for claim in claims]


class DropJson(Shape):
    text: str
    reason: str


class PieceJson(Shape):
    stage: Stage
    level: int
    subject: Subject
    title: str
    accession: str | None
    writer: str
    model: str | None
    made_from: Sequence[str]
    dropped: int
    drops: list[DropJson]
    unread_passages: int
    filled_in: bool
    claims: list[ClaimJson]

    @classmethod
    def of(cls, piece: Piece) -> Self:
        return cls(
            stage=piece.stage,
            level=piece.level,
            subject=piece.subject,
            title=piece.title,
            accession=piece.accession,
            writer=piece.writer,
            model=piece.model,
            made_from=piece.made_from,
            dropped=piece.dropped,
            drops=[DropJson.model_validate(drop) for drop in piece.drops],
            unread_passages=piece.unread,
            filled_in=piece.is_filled_in,
            claims=ClaimJson.each(piece.claims),
        )


class ReportRowJson(Shape):
    label: str
    cells: list[str | None]


class ReportTableJson(Shape):
    unit: str
    columns: Sequence[str]
    rows: list[ReportRowJson]

    @classmethod
    def of(cls, table: FinancialTable) -> Self:
        rows = [
            ReportRowJson(label=label, cells=[cell.text if cell else None for cell in cells])
            for label, cells in table.rows
        ]
        return cls(unit=table.caption, columns=table.columns, rows=rows)


class ChapterPartJson(Shape):
    heading: str
    remark: str
    table: ReportTableJson | None
    claims: list[ClaimJson]


class ChapterJson(Shape):
    title: str
    remark: str
    parts: list[ChapterPartJson]

    @classmethod
    def of(cls, chapter: Chapter) -> Self:
        parts = [
            ChapterPartJson(
                heading=p.heading,
                remark=p.remark,
                table=ReportTableJson.of(p.table) if p.table else None,
                claims=ClaimJson.each(p.claims),
            )
            for p in chapter.parts
        ]
        return cls(title=chapter.title, remark=chapter.remark, parts=parts)


class ReportGapJson(Shape):
    accession: str | None
    message: str


class ReportJson(Shape):
    cik: int
    name: str
    version: int
    authorship: str
    gaps: list[ReportGapJson]
    pieces: list[PieceJson]
    chapters: list[ChapterJson]
    financials: ReportTableJson | None

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(
            cik=report.company.cik,
            name=report.company.name,
            version=report.version,
            authorship=report.authorship,
            gaps=[ReportGapJson.model_validate(gap) for gap in report.gaps],
            pieces=[PieceJson.of(piece) for piece in report.pieces],
            chapters=[ChapterJson.of(chapter) for chapter in report.chapters],
            financials=ReportTableJson.of(report.financials) if report.financials else None,
        )
