"""Companies and their timelines."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Self

from tieout.changes.models import Summary
from tieout.filings.models import Company, Filing, FormerName
from tieout.queries.companies import CompanyMatch, Standing
from tieout.queries.shapes import Shape
from tieout.queries.timeline import TimelineEvent
from tieout.research.store import Publication


class BriefCompanyJson(Shape):
    cik: int
    name: str
    tickers: Sequence[str]


class CompanyJson(BriefCompanyJson):
    former_names: Sequence[FormerName]
    former_tickers: Sequence[FormerName]
    industry: str


class StandingJson(CompanyJson):
    watched: bool
    changes: Summary | None
    """Of its latest 10-K or 10-Q."""
    page: Publication | None


class CompaniesJson(Shape):
    companies: list[StandingJson]
    next: str | None = None
    """The address of the next page. Null on the last, and when no `limit` was given."""

    @classmethod
    def of(cls, standings: Iterable[Standing], next_page: str | None = None) -> Self:
        listed = [
            StandingJson(
                **vars(it.company), watched=it.is_watched, changes=it.latest, page=it.publication
            )
            for it in standings
        ]
        return cls(companies=listed, next=next_page)


class CompanyMatchesJson(Shape):
    matches: list[CompanyMatch]


class TimelineEventJson(Shape):
    day: date
    title: str
    filing: Filing | None
    """Null for a change of name or ticker."""
    changes: Summary | None


class CompanyTimelineJson(CompanyJson):
    timeline: list[TimelineEventJson]

    @classmethod
    def of(cls, company: Company, events: Iterable[TimelineEvent]) -> Self:
        timeline = [
            TimelineEventJson(day=it.day, title=it.title, filing=it.filing, changes=it.summary)
            for it in events
        ]
        return cls(**vars(company), timeline=timeline)
