"""The quoting writer above the first tier: it chooses among lower claims and keeps them whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from tieout.parsing.forms import BaseForm
from tieout.research.excerpts import leans_back, points_away
from tieout.research.figures import Figures
from tieout.research.models import Claim, Subject
from tieout.research.ranking import says_the_same, worth
from tieout.research.writer import ADDED, BEFORE, NOW, REMOVED, Assignment, Passage

_SIDES = {NOW: "Now", BEFORE: "Before", ADDED: "Added", REMOVED: "Removed"}
_NEW_IN_FILING = "New in this filing"
_CHANGES_TO_WEIGH = 4
_UPDATES = {Subject.RISKS: 4, Subject.LEGAL: 4, Subject.RESULTS: 12}
"""How many claims a chapter takes from the 10-Qs before it turns to the 10-K."""
_CLAIMS_OF_A_PAST_FILING = 4


def of_change(assignment: Assignment) -> Iterator[Claim]:
    """The weightiest edit with both its sides, or the weightiest sentences added or removed."""
    passages = assignment.passages
    before = {id(now): old for now, old in pairwise(passages) if old.context == BEFORE}
    changes = [passage for passage in passages if passage.context != BEFORE][:_CHANGES_TO_WEIGH]
    changes.sort(key=lambda passage: not _stands_alone(passage.text, assignment.title))
    first, *rest = changes
    if first.context == NOW:
        second = before.get(id(first))
    else:
        alike = (p for p in rest if p.context != NOW and _stands_alone(p.text, assignment.title))
        second = next(alike, None)
    for passage in filter(None, (first, second)):
        yield Claim(passage.text, passage.citations, (), _SIDES[passage.context], passage.changed)


def _stands_alone(text: str, title: str) -> bool:
    is_sentence = text.rstrip('”")').endswith(".") and text not in title
    return is_sentence and not leans_back(text) and not points_away(text)


def of_filing(assignment: Assignment) -> Iterator[Claim]:
    """Its headline figures, what moved them, and the most telling thing that it says anew."""
    assert assignment.filing is not None
    results = _claims(assignment.passages, Subject.RESULTS)
    prose = [claim for claim in results if not claim.is_from_xbrl]
    added = [c for c in _claims(assignment.passages, Subject.CHANGE) if c.topic == _SIDES[ADDED]]
    news = [replace(c, topic=_NEW_IN_FILING) for c in added if _stands_alone(c.text, "")]
    yield from Figures(assignment.filing, assignment.parse).headline()
    yield from _distinct(
        [
            *prose[:1],
            *sorted(prose[1:], key=lambda claim: -worth(claim.text))[:1],
            *sorted(news, key=lambda claim: -worth(claim.text))[:1],
            *_claims(assignment.passages, Subject.RISKS)[: not prose],
        ]
    )


def of_company(assignment: Assignment) -> Iterator[Claim]:
    by_filing = [
        (filing, _claims(group, assignment.subject))
        for filing, group in groupby(assignment.passages, lambda passage: passage.filing)
    ]
    if assignment.subject is Subject.OVERVIEW:
        yield from _distinct(c for _, cs in by_filing for c in cs[:_CLAIMS_OF_A_PAST_FILING])
        return
    annual = [c for filing, cs in by_filing if filing.base_form is BaseForm.ANNUAL for c in cs]
    since = [c for filing, cs in by_filing if filing.base_form is not BaseForm.ANNUAL for c in cs]
    updates = _distinct(since)[: _UPDATES.get(assignment.subject) if annual else None]
    if assignment.subject is Subject.RESULTS:
        yield from (*updates, *annual)
    else:
        yield from _distinct([*updates, *annual])


def introduction(assignment: Assignment) -> Iterator[Claim]:
    """What the company is, and how its latest year and quarter went."""
    passages = assignment.passages
    yield from _claims(passages, Subject.BUSINESS)[:1]
    reporting = dict.fromkeys(p.filing for p in passages if p.subject is Subject.RESULTS)
    for filing in reversed(reporting):
        own = (passage for passage in passages if passage.filing == filing)
        yield from Figures(filing, assignment.parse).headline() or _claims(own, Subject.RESULTS)[:1]
    yield from _claims(passages, Subject.EARNINGS)[:1]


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
