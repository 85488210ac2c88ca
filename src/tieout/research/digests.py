"""The quoting writer above the first tier: it chooses among lower claims and keeps them whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from tieout.parsing.forms import BaseForm
from tieout.research.cues import is_boilerplate, says_the_same, worth
from tieout.research.excerpts import is_whole, leans_back, points_away
from tieout.research.figures import Figures
from tieout.research.models import Claim, Subject
from tieout.research.tying import Tying
from tieout.research.writer import ADDED, BEFORE, NOW, REMOVED, Assignment, Passage

_SIDES = {NOW: "Now", BEFORE: "Before", ADDED: "Added", REMOVED: "Removed"}
_NEW_IN_FILING = "New in this filing"
_LEAST_SECOND = -1.5
_LEAST_NEWS = 1
_UPDATES = {Subject.RISKS: 3, Subject.LEGAL: 4, Subject.RESULTS: 13}
"""How many claims a chapter takes from the 10-Qs before it turns to the 10-K."""
_CLAIMS_OF_A_PAST_FILING = 4


def of_change(assignment: Assignment) -> Iterator[Claim]:
    """The weightiest edit with both its sides, or the weightiest sentences added or removed."""
    passages = assignment.passages
    before = {id(now): old for now, old in pairwise(passages) if old.context == BEFORE}
    changes = [passage for passage in passages if passage.context != BEFORE]
    # They come ranked by weight. A later one goes first only if it reads much better alone.
    scores = [
        min(worth(p.text), 3) - 0.75 * rank - 6 * (not _stands_alone(p.text, assignment.title))
        for rank, p in enumerate(changes)
    ]
    (_, first), *rest = sorted(zip(scores, changes, strict=True), key=lambda pair: -pair[0])
    shown = [first]
    if first.context == NOW:
        shown += filter(None, [before.get(id(first))])
    else:
        shown += [p for score, p in rest if p.context != NOW and score > _LEAST_SECOND][:1]
    tying = Tying(assignment)
    for passage in shown:
        claim = tying.quotation(passage.text, passage.citations, _SIDES[passage.context])
        yield replace(claim, changed=passage.changed)


def _stands_alone(text: str, title: str = "") -> bool:
    is_title = title and text.startswith(title.removesuffix(" …"))
    is_flawed = leans_back(text) or points_away(text) or is_boilerplate(text)
    return is_whole(text) and not is_title and not is_flawed


def of_filing(assignment: Assignment) -> Iterator[Claim]:
    """Its headline figures, what moved them, and the most telling thing that it says anew."""
    assert assignment.filing is not None
    results = _claims(assignment.passages, Subject.RESULTS)
    prose = [claim for claim in results if not claim.is_from_xbrl]
    added = [c for c in _claims(assignment.passages, Subject.CHANGE) if c.topic == _SIDES[ADDED]]
    news = [
        replace(c, topic=_NEW_IN_FILING)
        for c in added
        if _stands_alone(c.text) and worth(c.text) >= _LEAST_NEWS
    ]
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
    """What the company is, how its latest year and quarter went, and the main reason."""
    passages = assignment.passages
    yield from _claims(passages, Subject.BUSINESS)[:1]
    reporting = dict.fromkeys(p.filing for p in passages if p.subject is Subject.RESULTS)
    for filing in reversed(reporting):
        yield from Figures(filing, assignment.parse).headline()
    prose = [claim for claim in _claims(passages, Subject.RESULTS) if not claim.is_from_xbrl]
    yield from map(_dated, prose[:1] or _claims(passages, Subject.EARNINGS)[:1])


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
