"""A checked draft, and what a filing's XBRL contradicts in its own MD&A."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Self

from tieout.checking.drafts.models import DraftClaim
from tieout.checking.models import Discrepancy, Field, Verdict
from tieout.core.ticks import TickKind
from tieout.queries.shapes import DecimalText, Shape


class FactJson(Shape):
    concept: str
    value: DecimalText
    unit: str
    start: date | None
    end: date
    dimensions: Sequence[tuple[str, str]]
    decimals: int | None
    block_id: int | None
    cell: int | None


class EvidenceJson(Shape):
    source: str | None
    block_id: int | None
    quote: str
    description: str
    fact: FactJson | None
    cell: int | None
    """In a table's row, the index of the cell."""
    characters: tuple[int, int] | None
    """In prose, where the figure starts and ends in the block's text."""
    header: str
    """The headers of the cell's column."""


class AlternativeJson(Shape):
    """A figure that an unconfirmed one may mean."""

    evidence: list[EvidenceJson]
    doubts: list[Field]
    working: str


class MarkJson(Shape):
    """The verdict on one figure or quotation."""

    start: int
    end: int
    text: str
    verdict: Verdict
    evidence: list[EvidenceJson]
    working: str
    correction: str
    reason: str
    kind: TickKind | None
    """What a tick rests on."""
    doubts: list[Field]
    """When it is unconfirmed, the fields that could not be matched."""
    alternatives: list[AlternativeJson]


class CheckedSentenceJson(Shape):
    line: int
    """The line that it starts on or, in a format without lines, its paragraph or row."""
    where: str
    """Such as "line 3", "paragraph 4" or "Model!B7"."""
    text: str
    verdict: Verdict
    evidence: list[EvidenceJson]
    figures: list[MarkJson]
    quotations: list[MarkJson]

    @classmethod
    def of(cls, claim: DraftClaim) -> Self:
        check = claim.check
        marks = check.figures + check.quotations
        evidence = dict.fromkeys(each for mark in marks for each in mark.evidence)
        return cls(
            line=claim.line,
            where=claim.where,
            text=check.sentence,
            verdict=check.verdict,
            evidence=[EvidenceJson.model_validate(each) for each in evidence],
            figures=[MarkJson.model_validate(mark) for mark in check.figures],
            quotations=[MarkJson.model_validate(mark) for mark in check.quotations],
        )


class CheckedDraftJson(Shape):
    claims: list[CheckedSentenceJson]
    unread: list[str]
    """What the draft also holds that may show numbers, such as "2 charts"."""

    @classmethod
    def of(cls, claims: Iterable[DraftClaim], unread: Iterable[str] = ()) -> Self:
        return cls(claims=[CheckedSentenceJson.of(claim) for claim in claims], unread=list(unread))


class DiscrepancyJson(Shape):
    source: str
    block_id: int
    text: str
    figure: MarkJson


class DiscrepanciesJson(Shape):
    discrepancies: list[DiscrepancyJson]

    @classmethod
    def of(cls, by_source: Mapping[str, Sequence[Discrepancy]]) -> Self:
        rows = [
            DiscrepancyJson(
                source=source,
                block_id=each.block_id,
                text=each.sentence,
                figure=MarkJson.model_validate(each.figure),
            )
            for source, found in by_source.items()
            for each in found
        ]
        return cls(discrepancies=rows)
