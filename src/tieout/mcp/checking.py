"""The `check` tool."""

from typing import Annotated

from pydantic import Field

from tieout.checking import DraftClaim, Mark, TickKind, Verdict
from tieout.queries.service import Queries
from tieout.queries.shapes import Shape


class BriefEvidenceJson(Shape):
    accession: str | None
    quote: str


class BriefMarkJson(Shape):
    text: str
    verdict: Verdict
    kind: TickKind | None
    reason: str
    should_be: str
    evidence: list[BriefEvidenceJson]


class BriefSentenceJson(Shape):
    line: int
    text: str
    verdict: Verdict
    marks: list[BriefMarkJson]


class BriefDraftJson(Shape):
    claims: list[BriefSentenceJson]


def check(
    read: Queries,
    draft: Annotated[str, Field(max_length=1_000_000, description="Markdown or plain text.")],
    against: Annotated[str | int, Field(description="A company, or one filing's accession.")],
) -> BriefDraftJson:
    """Ties each figure and quotation in a draft out to the stored filings.

    A sentence's verdict is ties, derived, conflicts, unconfirmed, not-found or no-figure.
    """
    return BriefDraftJson(claims=[_sentence(claim) for claim in read.check(draft, against)])


def _sentence(claim: DraftClaim) -> BriefSentenceJson:
    check = claim.check
    marks = [_mark(mark) for mark in check.figures + check.quotations]
    return BriefSentenceJson(
        line=claim.line, text=check.sentence, verdict=check.verdict, marks=marks
    )


def _mark(mark: Mark) -> BriefMarkJson:
    return BriefMarkJson(
        text=mark.text,
        verdict=mark.verdict,
        kind=mark.kind,
        reason=mark.reason or mark.working,
        should_be=mark.correction,
        evidence=[BriefEvidenceJson(accession=e.source, quote=e.quote) for e in mark.evidence],
    )
