"""The quoting writer above the first tier: it chooses among lower claims and keeps them whole."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from tieout.core import metrics
from tieout.filings.models import Filing
from tieout.research.facts.sheets import HEADLINE
from tieout.research.facts.wording import named
from tieout.research.models import Claim, Subject
from tieout.research.report.headings import in_ordinary_case, is_telling
from tieout.research.writers.protocol import ADDED, Assignment, Passage
from tieout.research.writers.quoting.business import is_of_its_trade
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.informativeness import (
    gives_a_reason,
    has_happened,
    is_about_the_company,
    says_the_same,
    worth,
)
from tieout.research.writers.quoting.parts import letters
from tieout.research.writers.quoting.questions import GUIDANCE
from tieout.research.writers.quoting.results.movements import (
    IncomeLine,
    LineMovement,
    movement_in,
    movement_of,
)
from tieout.research.writers.quoting.topic_changes import LABELS

_NEW = "New"
# An environmental penalty must be disclosed however small it is. Credit lines are resized often.
_NO_NEWS = re.compile(
    r"previously (?:reported|disclosed)|environmental|credit facilit|commercial paper", re.I
)
_LEAST_NEWS = 0.5
_UPDATES = {Subject.RISKS: 4, Subject.LEGAL: 5}
"""How many claims a chapter takes from the 10-Qs before it turns to the 10-K."""
_CLAIMS_OF_A_PAST_FILING = 4
_OF_THE_YEAR = 2
"""How many claims explain the last year, where little is said of the latest quarter."""
_BESIDE_A_REPORT = 3
"""How many claims a release adds to a report on the same period."""


def of_filing(assignment: Assignment) -> Iterator[Claim]:
    """Its headline figures, what moved them, and the most telling thing that it says anew."""
    assert assignment.filing is not None
    prose = _prose(assignment.passages, Subject.RESULTS)
    yield from assignment.facts.sentence(HEADLINE)
    yield from _distinct(
        [
            *prose[:1],
            *sorted(prose[1:], key=lambda claim: -worth(claim.text))[:1],
            *_news(assignment.passages, FilingContext(assignment.filing, assignment.facts))[:1],
            *_prose(assignment.passages, Subject.RISKS)[: not prose],
        ]
    )


def _news(passages: Iterable[Passage], context: FilingContext) -> list[Claim]:
    """The added sentences that tell of an event, the best first, each under its topic's name."""
    scored = []
    for rank, passage in enumerate(p for p in passages if p.subject is Subject.CHANGE):
        claim, name = passage.claim, passage.title.rpartition(": ")[2]
        if claim is None or claim.topic != LABELS[ADDED] or _NO_NEWS.search(f"{name} {claim.text}"):
            continue
        # Under a risk factor's long heading, another company's news would lack its connection.
        if name.endswith(".") and not is_about_the_company(claim.text):
            continue
        size = context.materiality(claim.text)
        score = worth(claim.text) + size
        if has_happened(claim.text) and size > -1 and score >= _LEAST_NEWS:
            topic = f"{_NEW} ({in_ordinary_case(name)})" if is_telling(name, claim.text) else _NEW
            scored.append((score - rank / 2, replace(claim, topic=topic, changed=())))
    return [claim for _, claim in sorted(scored, key=lambda pair: -pair[0])]


def of_company(assignment: Assignment) -> Iterator[Claim]:
    by_filing = [
        (filing, [passage.claim for passage in group if passage.claim])
        for filing, group in groupby(assignment.passages, lambda passage: passage.filing)
    ]
    if assignment.subject is Subject.OVERVIEW:
        yield from _distinct(c for _, cs in by_filing for c in cs[:_CLAIMS_OF_A_PAST_FILING])
    elif assignment.subject is Subject.RESULTS:
        yield from _results(assignment, by_filing)
    else:
        annual = [c for filing, cs in by_filing if filing.spec.is_annual for c in cs]
        since = [c for filing, cs in by_filing if not filing.spec.is_annual for c in cs]
        updates = _distinct(since)[: _UPDATES.get(assignment.subject) if annual else None]
        yield from _distinct([*updates, *annual])


def _results(assignment: Assignment, by_filing: list[tuple[Filing, list[Claim]]]) -> list[Claim]:
    """Why the latest period moved, from its report and its release; then why the last year did."""
    latest: list[Claim] = []
    year: list[Claim] = []
    reports = (filing for filing, _ in by_filing if filing.spec.is_periodic)
    has_a_report = any(_is_of_the_latest_period(assignment, filing) for filing in reports)
    period = assignment.facts.period
    for filing, claims in by_filing:
        said = (claim for claim in claims if not re.search(GUIDANCE, claim.text.lower()))
        prose = [claim for claim in said if not claim.is_from_xbrl]
        if not _is_of_the_latest_period(assignment, filing):
            year += filter(_explains, prose if filing.spec.is_annual else ())
            continue
        # Code states the standard figures, so a sentence is wanted for its reason.
        wanted = [c for c in prose if period is None or _explains(c) or not _of_sales(c)]
        if has_a_report and filing.spec.is_current:
            # A year's last release tells of its last quarter too.
            wanted = [c for c in wanted if period is None or c.period in ("", named(period))]
            del wanted[_BESIDE_A_REPORT:]
        latest += wanted
    return [*_distinct(latest), *([] if latest[1:] else year[:_OF_THE_YEAR])]


def introduction(assignment: Assignment) -> Iterator[Claim]:
    """Why sales and profit moved, what is new, and what the company sells."""
    passages, name = assignment.passages, assignment.company.name
    latest = [p for p in passages if _is_of_the_latest_period(assignment, p.filing)]
    prose = _prose(latest, Subject.RESULTS) or _prose(latest, Subject.EARNINGS)
    context = FilingContext(latest[0].filing, assignment.facts) if latest else None
    moved = [(movement_in(claim.text), claim) for claim in prose if _explains(claim)]

    def first(*lines: IncomeLine, of_the_whole: bool = True) -> list[Claim]:
        found = (
            claim
            for line in lines
            for movement, claim in moved
            if movement and movement.line is line
            if not (of_the_whole and _is_of_a_part(claim, movement, name, context))
        )
        return list(islice(found, 1))

    # The weightiest part comes first, and stands in for the whole.
    of_sales = first(IncomeLine.SALES, IncomeLine.DEMAND) or first(
        IncomeLine.SALES, IncomeLine.DEMAND, of_the_whole=False
    )
    if assignment.facts.period is None:  # Code has no figures to state.
        of_sales = of_sales or [claim for claim in prose if _of_sales(claim)][:1]
    of_profit = first(IncomeLine.NET_INCOME, IncomeLine.PROFIT, IncomeLine.GROSS_MARGIN)
    news = [c for c in _prose(latest, Subject.OVERVIEW) if c.topic.startswith(_NEW) and c.ticks]
    yield from _distinct([*of_sales, *of_profit, *news[:1]])
    opening = _prose(passages, Subject.BUSINESS)[:1]
    yield from (
        c for c in opening if c.is_by_model or (is_of_its_trade(c.text, name) and not c.topic)
    )


def _is_of_a_part(
    claim: Claim, movement: LineMovement, company: str, context: FilingContext | None
) -> bool:
    subject = f"{claim.topic} {claim.text[: movement.end]}"
    is_narrowed = any(term not in letters(company) for term in movement.qualifiers)
    is_narrowed = is_narrowed or bool(claim.topic and not movement_of(claim.topic, ""))
    return is_narrowed or bool(context and context.parts.named(subject))


def _is_of_the_latest_period(assignment: Assignment, filing: Filing) -> bool:
    if period := assignment.facts.period:
        return filing.filed > period.end
    reporting = (p.filing for p in assignment.passages if p.subject is not Subject.BUSINESS)
    return filing.filed >= max((each.filed for each in reporting), default=filing.filed)


def _explains(claim: Claim) -> bool:
    return gives_a_reason(claim.text)


def _of_sales(claim: Claim) -> bool:
    return any(each.metric.key == "revenue" for each in metrics.mentions(claim.text))


def _prose(passages: Iterable[Passage], subject: Subject) -> list[Claim]:
    claims = (passage.claim for passage in passages if passage.subject is subject)
    return [claim for claim in claims if claim and not claim.is_from_xbrl]


def _distinct(claims: Iterable[Claim]) -> list[Claim]:
    """Filings repeat one another; the first to say a thing, which is the newest, keeps it."""
    kept: list[Claim] = []
    for claim in claims:
        if claim.is_from_xbrl or not any(_overlap(claim, other) for other in kept):
            kept.append(claim)
    return kept


def _overlap(one: Claim, other: Claim) -> bool:
    """Under two segments, or in two paragraphs of one filing, like words are two facts."""
    here, there = one.citations[0], other.citations[0]
    is_parallel = bool(one.period and other.period) and one.topic != other.topic
    is_parallel |= here.accession == there.accession and here.quote[:30] != there.quote[:30]
    return not is_parallel and any(
        says_the_same(ours.quote, theirs.quote)
        for ours in one.citations[:2]
        for theirs in other.citations[:2]
    )
