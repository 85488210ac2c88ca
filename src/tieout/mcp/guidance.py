"""The `guidance` tool."""

from tieout.core.amounts.formatting import in_full
from tieout.financials.guidance.history import GuidanceHistory
from tieout.financials.guidance.outcomes import TrackRecord
from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes import Shape

_MOST_TARGETS = 25
_MOST_REMARKS = 6


class BriefTargetJson(Shape):
    measure: str
    period: str
    latest: str
    accession: str | None
    superseded: list[str]
    """Oldest first. None of these stands."""
    actual: str | None


class BriefGuidanceJson(Shape):
    ahead: list[BriefTargetJson]
    reported: list[BriefTargetJson]
    record: list[TrackRecord]
    in_words: list[str]
    left_out: int


def guidance(read: Queries, company: CompanyName) -> BriefGuidanceJson:
    """Guidance as it now stands, each earlier version, and the actuals against past guidance."""
    found = read.guidance(company)
    ahead = sorted(found.open, key=lambda history: bool(history.guided.figure.scope))
    return BriefGuidanceJson(
        ahead=[_brief(history) for history in ahead[:_MOST_TARGETS]],
        reported=[_brief(history) for history in found.settled[:_MOST_TARGETS]],
        record=found.records,
        in_words=[remark.text for remark in found.remarks[:_MOST_REMARKS]],
        left_out=len(ahead[_MOST_TARGETS:]) + len(found.settled[_MOST_TARGETS:]),
    )


def _brief(history: GuidanceHistory) -> BriefTargetJson:
    outcome = history.outcome
    return BriefTargetJson(
        measure=history.guided.title,
        period=history.guided.period.label,
        latest=str(history.last),
        accession=history.last.source.accession,
        superseded=[str(step) for step in history.steps[:-1]],
        actual=f"{in_full(outcome.actual.amount)}, {outcome}" if outcome else None,
    )
