"""Finds the exposures that the current reports put a size on, wherever they do."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.core.amounts.prose import measured_in
from tieout.research.models import Claim
from tieout.research.report.essentials.current import CurrentFilings, FilingProse
from tieout.research.report.essentials.exposures.customers import tagged_customers
from tieout.research.report.essentials.exposures.kinds import CUSTOMERS, EXPOSURES, Exposure
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import (
    is_boilerplate,
    says_the_same,
    worth,
)
from tieout.text import sentences


def customers(current: CurrentFilings) -> list[Claim]:
    """From the newest report that sizes them, in a table or in words."""
    for prose in current.reports:
        tagged = [replace(claim, topic=CUSTOMERS.name) for claim in tagged_customers(prose)]
        said = [c for c in _claims(CUSTOMERS, prose) if not (tagged and _is_vague(c.text))]
        told = {amount.value for claim in said for amount in measured_in(claim.text)}
        if found := [c for c in tagged if measured_in(c.text)[0].value not in told] + said:
            return found
    return []


def exposures(current: CurrentFilings) -> Iterator[tuple[Exposure, list[Claim]]]:
    """Each from the newest report that sizes it."""
    for exposure in EXPOSURES:
        if claims := next(filter(None, (_claims(exposure, p) for p in current.reports)), None):
            yield exposure, claims


def _claims(exposure: Exposure, prose: FilingProse) -> list[Claim]:
    return [replace(prose.claim_of(e), topic=exposure.name) for e in _sized(exposure, prose)]


def _sized(exposure: Exposure, prose: FilingProse) -> list[Excerpt]:
    question, context = exposure.question, prose.context

    def merit(excerpt: Excerpt) -> float:
        marks = len(re.findall(question.prefers, excerpt.lowered)) if question.prefers else 0
        return worth(excerpt.text) + 2 * min(marks, 2) - excerpt.leans

    fitting = (
        excerpt
        for excerpt in prose.mentioning(question.needs[0], anywhere=True)
        if question.fits(_itself(excerpt)) and not is_boilerplate(excerpt.text)
        if not context.age(excerpt) and exposure.matters(excerpt, context)
    )
    chosen: list[Excerpt] = []
    for excerpt in sorted(fitting, key=merit, reverse=True):
        if not any(_repeats(excerpt, other) for other in chosen):
            chosen.append(excerpt)
    return chosen[: question.most]


def _is_vague(text: str) -> bool:
    """ "10% or more" adds nothing to a sentence with the shares themselves."""
    return re.search(r"10 ?(?:%|percent) or more|more than 10 ?(?:%|percent)", text) is not None


def _itself(excerpt: Excerpt) -> str:
    """Without the sentences that it leans on."""
    return sentences.split(excerpt.text)[-1].lower() if excerpt.leans else excerpt.lowered


def _repeats(one: Excerpt, other: Excerpt) -> bool:
    ours, theirs = ({a.value for a in measured_in(each.text)} for each in (one, other))
    return (
        _is_vague(one.text)
        or one.overlaps(other)
        or bool(ours & theirs)
        or says_the_same(one.text, other.text)
    )
