"""Follow a company that reorganised under a new CIK to the filings and facts of its predecessor.

EDGAR does not link the two. But the successor's first statements print the predecessor's figures
as their own prior periods, so the predecessor is the one filer whose figures tie out to those.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from tieout.db import Connection
from tieout.edgar.client import Edgar
from tieout.filings import companies
from tieout.filings.edgar.history import FilingHistory
from tieout.filings.edgar.listing import readable
from tieout.filings.models import Filing
from tieout.financials import companyfacts
from tieout.financials.models import FiledFact

_ASSETS = "us-gaap:Assets"
_MOST_CANDIDATES = 6
_FEWEST_FIGURES = 5
# A few prior figures are always reclassified.
_LEAST_AGREEMENT = 0.9

_Figures = dict[tuple[str, str, date | None, date], set[Decimal]]


def succession(own: FilingHistory) -> Filing | None:
    """The notice that it succeeds another issuer, unless it had been reporting under this CIK."""
    for filing in sorted(readable(own.entries), key=lambda filing: filing.filed):
        if filing.form in filing.spec.succession_variants:
            return filing
        if filing.spec.is_periodic:
            break
    return None


def handover(own: FilingHistory) -> date:
    """The predecessor's filings count until this day, though it may file on as a subsidiary."""
    if notice := succession(own):
        return notice.filed
    return min((f.filed for f in readable(own.entries) if f.spec.is_periodic), default=date.max)


def facts_before(edgar: Edgar, cik: int, day: date) -> list[FiledFact]:
    content = edgar.company_facts(cik)
    return [fact for fact in companyfacts.read(content) if fact.filed < day] if content else []


def find(edgar: Edgar, own: FilingHistory, facts: Sequence[FiledFact]) -> int | None:
    """The predecessor's CIK, if the figures of exactly one filer leave no doubt."""
    day = handover(own)
    prior = [fact for fact in facts if fact.end < day]
    figures = _figures(prior)
    if len(figures) < _FEWEST_FIGURES:
        return None
    tied = [
        cik
        for cik in _candidates(edgar, own, prior)
        if _tie_out(figures, _figures(facts_before(edgar, cik, day)))
    ]
    return tied[0] if len(tied) == 1 else None


def linked(conn: Connection, cik: int) -> list[int] | None:
    """The one predecessor; none where the user said so; None where it is not settled."""
    row = conn.execute("SELECT predecessor FROM predecessors WHERE cik = %s", [cik]).fetchone()
    return None if row is None else list(filter(None, row))


def settle(conn: Connection, cik: int, predecessor: int) -> None:
    """Record what was found, unless the user has spoken meanwhile."""
    query = "INSERT INTO predecessors (cik, predecessor) VALUES (%s, %s) ON CONFLICT DO NOTHING"
    conn.execute(query, [cik, predecessor])


def link(conn: Connection, cik: int, predecessor: int | None) -> None:
    """Take the user's word, and drop what an earlier link brought in."""
    companies.lock(conn, cik)
    if linked(conn, cik) not in (None, [], [predecessor]):
        _disown(conn, cik)
    conn.execute(
        """INSERT INTO predecessors (cik, predecessor) VALUES (%s, %s)
           ON CONFLICT (cik) DO UPDATE SET predecessor = excluded.predecessor""",
        [cik, predecessor],
    )


def _disown(conn: Connection, cik: int) -> None:
    """All facts and comparisons go, since they mix the two. The next listing restores its own."""
    for table in ("company_facts", "comparisons", "standings", "listing_gaps"):
        conn.execute(f"DELETE FROM {table} WHERE cik = %s", [cik])
    inherited = "SELECT cik, accession FROM filings WHERE cik = %s AND predecessor IS NOT NULL"
    for table in ("passages", "indexed_filings", "filings"):
        conn.execute(f"DELETE FROM {table} WHERE (cik, accession) IN ({inherited})", [cik])


def _candidates(edgar: Edgar, own: FilingHistory, prior: Iterable[FiledFact]) -> list[int]:
    """Those who reported the same total assets, then those who sent in its first filings."""
    found = []
    balances = [fact for fact in prior if fact.concept == _ASSETS and fact.value]
    # The oldest is a year's end, which the predecessor has reported; it may not have the newest.
    if assets := min(balances, key=lambda fact: fact.end, default=None):
        reported = edgar.frame(_ASSETS, assets.end)
        found += [cik for cik, value in reported.items() if value == assets.value]
    first = sorted(readable(own.entries), key=lambda filing: filing.filed)
    found += [int(filing.accession.partition("-")[0]) for filing in first]
    return [cik for cik in dict.fromkeys(found) if cik != own.submissions.cik][:_MOST_CANDIDATES]


def _figures(facts: Iterable[FiledFact]) -> _Figures:
    figures: _Figures = defaultdict(set)
    for fact in facts:
        if fact.value:
            figures[fact.concept, fact.unit, fact.start, fact.end].add(fact.value)
    return figures


def _tie_out(ours: _Figures, theirs: _Figures) -> bool:
    shared = ours.keys() & theirs.keys()
    agreeing = sum(not ours[key].isdisjoint(theirs[key]) for key in shared)
    return agreeing >= max(_FEWEST_FIGURES, _LEAST_AGREEMENT * len(shared))
