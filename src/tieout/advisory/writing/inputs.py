"""What a note is written from: the latest messages, and what the store knows of the company."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, zip_longest

from tieout.advisory import store
from tieout.advisory.models import Tracked
from tieout.advisory.writing.results import newest_results
from tieout.db import Connection, Database
from tieout.filings import companies, parses
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.naming import ticker_key
from tieout.filings.store import filing as filing_with
from tieout.filings.store import filings_of
from tieout.ownership import news, wording
from tieout.parsing.models import ParsedFiling
from tieout.research import store as research
from tieout.research.facts.sheets import sheet_of
from tieout.research.models import Claim
from tieout.research.plan.pieces import recency
from tieout.research.report.insiders import claim_of
from tieout.research.report.models import ChapterKey, Part, Report
from tieout.research.writers.protocol import ADDED, NOW, REMOVED
from tieout.research.writers.quoting.topic_changes import LABELS

# An amendment often has no statements, so the filing or two before it are tried as well.
_FILINGS_TRIED = 3
_MOST_CHANGES, _MOST_REASONS = 4, 3
_MOST_BUYERS_CITED = 3
_SIDES = {
    LABELS[ADDED]: "Added to {}",
    LABELS[REMOVED]: "Removed from {}",
    LABELS[NOW]: "Reworded in {}",
}


@dataclass(frozen=True)
class FilingChange:
    claim: Claim
    """Its topic says where the change is, and whether the text came or went."""
    heading: str
    is_removal: bool


@dataclass(frozen=True)
class Inputs:
    tracked: Tracked
    parse: Callable[[int], ParsedFiling]
    company: Company | None = None
    filings: Mapping[str, Filing] = field(default_factory=dict)
    """By accession."""
    financials: Claim | None = None
    flags: tuple[Claim, ...] = ()
    """The filing's own words, each with its kind as the topic."""
    insider_buying: Claim | None = None
    """A recent cluster of buys."""
    changes: tuple[FilingChange, ...] = ()
    """Most important first."""
    reasons: tuple[Claim, ...] = ()
    """What the company says moved its latest results."""
    is_researched: bool = False

    @property
    def name(self) -> str:
        return self.company.name if self.company else self.tracked.symbol


class InputReader:
    def __init__(self, db: Database) -> None:
        self._db = db
        # A parse never changes, and loading one costs more than all the rest of a note.
        self._headline = lru_cache(maxsize=1024)(self._read_headline)

    def inputs(self, symbol: str) -> Inputs:
        found = self._db.run(_stored, symbol, self._parse)
        if results := self._db.run(newest_results, list(found.filings.values())):
            return replace(found, financials=results)
        periodic = [
            filing
            for filing in found.filings.values()
            if filing.state is FilingState.STORED and filing.spec.is_periodic
        ]
        newest = sorted(periodic, key=recency, reverse=True)[:_FILINGS_TRIED]
        return replace(found, financials=next(filter(None, map(self._headline, newest)), None))

    def _read_headline(self, filing: Filing) -> Claim | None:
        assert filing.parse_id is not None
        sheet = sheet_of(filing, self._parse(filing.parse_id))
        return next(iter(sheet.sentence(["revenue", "net_income"])), None)

    def _parse(self, parse_id: int) -> ParsedFiling:
        return self._db.run(parses.load, parse_id)


def _stored(conn: Connection, symbol: str, parse: Callable[[int], ParsedFiling]) -> Inputs:
    tracked = store.tracked(conn, symbol)
    company = companies.matching(conn, symbol)
    # Only a present ticker counts: 7203 is a share in Tokyo and not a CIK, and tickers get reused.
    if company is None or symbol not in map(ticker_key, company.tickers):
        return Inputs(tracked, parse)
    filings = {filing.accession: filing for filing in filings_of(conn, company.cik)}
    buying = _insider_buying(conn, company.cik)
    for citation in buying.citations if buying else ():
        if cited := filing_with(conn, citation.accession, company.cik):
            filings[cited.accession] = cited
    report = research.report(conn, company.cik)
    if report is None:
        return Inputs(tracked, parse, company, filings, insider_buying=buying)
    flags = chain.from_iterable(_parts(report, ChapterKey.FLAGS))
    # The top change of the latest quarter, that of the latest year, and then the second of each.
    ranked = chain.from_iterable(zip_longest(*report.top_changes()))
    results = next(chain.from_iterable(_parts(report, ChapterKey.RESULTS)), Part(()))
    return Inputs(
        tracked,
        parse,
        company,
        filings,
        flags=tuple(replace(part.claims[0], topic=part.heading) for part in flags),
        insider_buying=buying,
        changes=tuple(map(_change, filter(None, ranked)))[:_MOST_CHANGES],
        reasons=tuple(claim for claim in results.claims if not claim.is_from_xbrl)[:_MOST_REASONS],
        is_researched=True,
    )


def _insider_buying(conn: Connection, cik: int) -> Claim | None:
    if (cluster := news.recent_cluster(conn, cik)) is None:
        return None
    claim = claim_of(conn, wording.of_cluster(cluster))
    return replace(claim, citations=claim.citations[:_MOST_BUYERS_CITED])


def _parts(report: Report, key: ChapterKey) -> Iterator[list[Part]]:
    """Of each such chapter, those that say something."""
    for chapter in report.chapters:
        if chapter.key is key:
            yield [part for part in chapter.parts if part.claims]


def _change(part: Part) -> FilingChange:
    claim, place = part.claims[0], part.remark.rpartition(" · ")[2] or "the filing"
    topic = _SIDES.get(claim.topic, "Changed in {}").format(place)
    return FilingChange(replace(claim, topic=topic), part.heading, claim.topic == LABELS[REMOVED])
