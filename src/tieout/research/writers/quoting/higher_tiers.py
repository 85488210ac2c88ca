"""The quoting writer above the first tier: it chooses among lower claims and keeps them whole."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from tieout.research.models import Claim, Subject
from tieout.research.report.headings import in_ordinary_case, is_telling
from tieout.research.writers.figure_sentences import Figures
from tieout.research.writers.protocol import ADDED, Assignment, Passage
from tieout.research.writers.quoting.analyst_topics import ONE_OFF
from tieout.research.writers.quoting.informativeness import (
    has_happened,
    is_about_the_company,
    says_the_same,
    worth,
)
from tieout.research.writers.quoting.relevance import Setting
from tieout.research.writers.quoting.topic_changes import LABELS

_NEW = "New"
# An environmental penalty must be disclosed however small it is.
_NO_NEWS = re.compile(r"previously (?:reported|disclosed)|environmental", re.I)
_LEAST_NEWS = 0.5
_UPDATES = {Subject.RISKS: 3, Subject.LEGAL: 4, Subject.RESULTS: 13}
"""How many claims a chapter takes from the 10-Qs before it turns to the 10-K."""
_CLAIMS_OF_A_PAST_FILING = 4


def of_filing(assignment: Assignment) -> Iterator[Claim]:
    """Its headline figures, what moved them, and the most telling thing that it says anew."""
    assert assignment.filing is not None
    results = _claims(assignment.passages, Subject.RESULTS)
    prose = [claim for claim in results if not claim.is_from_xbrl]
    figures = Figures(assignment.filing, assignment.parse)
    yield from figures.headline()
    yield from _distinct(
        [
            *prose[:1],
            *sorted(prose[1:], key=lambda claim: -worth(claim.text))[:1],
            *_news(assignment.passages, Setting(assignment.filing, figures.revenue))[:1],
            *_claims(assignment.passages, Subject.RISKS)[: not prose],
        ]
    )


def _news(passages: Iterable[Passage], setting: Setting) -> list[Claim]:
    """The added sentences that tell of an event, the best first, each under its topic's name."""
    scored = []
    for rank, passage in enumerate(p for p in passages if p.subject is Subject.CHANGE):
        claim, name = passage.claim, passage.title.rpartition(": ")[2]
        if claim is None or claim.topic != LABELS[ADDED] or _NO_NEWS.search(f"{name} {claim.text}"):
            continue
        # Under a risk factor's long heading, another company's news would lack its connection.
        if name.endswith(".") and not is_about_the_company(claim.text):
            continue
        size = setting.materiality(claim.text)
        score = worth(claim.text) + size
        if has_happened(claim.text) and size > -1 and score >= _LEAST_NEWS:
            topic = f"{_NEW} ({in_ordinary_case(name)})" if is_telling(name, claim.text) else _NEW
            scored.append((score - rank / 2, replace(claim, topic=topic, changed=())))
    return [claim for _, claim in sorted(scored, key=lambda pair: -pair[0])]


def of_company(assignment: Assignment) -> Iterator[Claim]:
    by_filing = [
        (filing, _claims(group, assignment.subject))
        for filing, group in groupby(assignment.passages, lambda passage: passage.filing)
    ]
    if assignment.subject is Subject.OVERVIEW:
        yield from _distinct(c for _, cs in by_filing for c in cs[:_CLAIMS_OF_A_PAST_FILING])
        return
    annual = [c for filing, cs in by_filing if filing.spec.is_annual for c in cs]
    since = [c for filing, cs in by_filing if not filing.spec.is_annual for c in cs]
    updates = _distinct(since)[: _UPDATES.get(assignment.subject) if annual else None]
    if assignment.subject is Subject.RESULTS:
        yield from (*updates, *annual)
    else:
        yield from _distinct([*updates, *annual])


def introduction(assignment: Assignment) -> Iterator[Claim]:
    """What the company is, how its latest year and quarter went and why, and what is new."""
    passages = assignment.passages
    yield from _claims(passages, Subject.BUSINESS)[:1]
    reporting = dict.fromkeys(p.filing for p in passages if p.subject is Subject.RESULTS)
    figures = {filing: Figures(filing, assignment.parse) for filing in reporting}
    for filing in reversed(reporting):
        yield from figures[filing].headline()
    prose = [
        (p.claim, Setting(p.filing, figures[p.filing].revenue).materiality(p.text))
        for p in passages
        if p.subject is Subject.RESULTS and p.claim and not p.claim.is_from_xbrl
    ]
    reason = [claim for claim, _ in prose[:1]] or _claims(passages, Subject.EARNINGS)[:1]
    one_offs = [claim for claim, size in prose if size > 0 and ONE_OFF.fits(claim.text.lower())]
    news = [c for c in _claims(passages, Subject.OVERVIEW) if c.topic.startswith(_NEW)]
    yield from _distinct([*map(_dated, reason + one_offs[:1]), *news[:1]])


def _dated(claim: Claim) -> Claim:
    """For a place where no heading gives its period."""
    topic = ", ".join(filter(None, (claim.topic, claim.period)))
    return replace(claim, topic=topic if claim.topic else topic[:1].upper() + topic[1:])


def _claims(passages: Iterable[Passage], subject: Subject) -> list[Claim]:
    return [passage.claim for passage in passages if passage.claim and passage.subject is subject]


def _distinct(claims: Iterable[Claim]) -> list[Claim]:
    """Filings repeat one another; the first to say a thing, which is the newest, keeps it."""
    kept: list[Claim] = []
    for claim in claims:
        if claim.is_from_xbrl or not any(_overlap(claim, other) for other in kept):
            kept.append(claim)
    return kept


def _overlap(one: Claim, other: Claim) -> bool:
    return any(
        says_the_same(ours.quote, theirs.quote)
        for ours in one.citations[:2]
        for theirs in other.citations[:2]
    )
