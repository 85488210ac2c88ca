"""What is under way, planned or warned of."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, islice, zip_longest

from tieout.core.amounts.prose import measured_in
from tieout.research.models import Claim
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.report.news import pending
from tieout.research.report.news.expectations import assumptions, expectations, warnings
from tieout.research.report.news.prose import is_told
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.informativeness import says_the_same

_MOST_EXPECTATIONS, _LARGEST_RATE = 5, 1


def watch(material: Material, said: Sequence[Claim]) -> Chapter:
    """Only from filings of the latest results, since an earlier one's plans may have changed."""
    released = [release.quarter.end for release in material.record.releases if release.quarter]
    fresh = [
        context
        for context in material.current.contexts
        if material.is_since_the_period(context.filing)
        and all(context.filing.filed > end for end in released)
    ]
    outdated = [
        step.text
        for history in material.record.guidance.histories
        for step in (history.steps if history.is_over else history.steps[:-1])
    ]
    today = material.progress.as_of or date.min
    claims = to_watch(fresh, today, said, outdated)
    return chapter_of(ChapterKey.WATCH, "What to watch", claims)


def to_watch(
    newest_first: Sequence[FilingContext],
    today: date,
    said: Sequence[Claim] = (),
    outdated: Sequence[str] = (),
) -> list[Claim]:
    shown: list[Claim] = []
    for most, found in _matters(newest_first, today):
        room = len(shown) + most
        for claim in found:
            if len(shown) < room and not is_told(claim, [*said, *shown]):
                shown.append(claim)
    plans: dict[str, list[Claim]] = {}
    for measure, claim in expectations(newest_first, today):
        is_known = any(text in claim.text for text in outdated) or _is_guided(claim, said)
        alike = plans.setdefault(measure, [])
        if not (is_known or is_told(claim, shown) or _adds_nothing(claim, alike)):
            alike.append(claim)
    # Each measure has its say before any has a second.
    in_turn = filter(None, chain.from_iterable(zip_longest(*plans.values())))
    return [*shown, *islice(in_turn, _MOST_EXPECTATIONS)]


def _adds_nothing(claim: Claim, of_its_measure: Sequence[Claim]) -> bool:
    """A second plan for one measure needs other numbers, or an event of its own."""
    if len(of_its_measure) != 1:
        return bool(of_its_measure)
    if "tax rate" in claim.text and "tax rate" in of_its_measure[0].text:
        return True
    ours, theirs = _numbers(claim), _numbers(of_its_measure[0])
    is_another = claim.topic not in ("", of_its_measure[0].topic) or (ours and not ours & theirs)
    return not is_another or says_the_same(claim.text, of_its_measure[0].text)


def _numbers(claim: Claim) -> set[Decimal]:
    return {amount.value for amount in measured_in(claim.text)}


def _matters(
    contexts: Sequence[FilingContext], today: date
) -> Iterator[tuple[int, Iterable[Claim]]]:
    """Each kind, weightiest first, with how many of it are told."""
    releases = [context for context in contexts if context.filing.spec.is_current]
    reports = [context for context in contexts if context.filing.spec.is_periodic][:1]
    yield 2, chain.from_iterable(map(warnings, releases))
    yield 1, chain.from_iterable(map(assumptions, releases))
    yield (
        3,
        (c for at, each in enumerate(contexts) for c in pending.deals(each, contexts[:at], today)),
    )
    yield 4, chain.from_iterable(map(pending.since_the_period, reports))
    yield 2, (claim for each in reports for claim in pending.rate_cases(each, today))
    yield 1, (claim for each in reports for claim in pending.proposed_rules(each, today))
    yield 1, (claim for each in contexts for claim in pending.restructuring(each, today))
    yield 1, (claim for each in reports for claim in pending.labor_contracts(each, today))


def _is_guided(claim: Claim, said: Sequence[Claim]) -> bool:
    """Code gives a target in its own words, but with the company's numbers."""
    ours = _numbers(claim)
    targets = (other for other in said if other.is_from_xbrl and "uidance" in other.text)
    guided = {number for other in targets for number in _numbers(other)}
    # One rate of several may agree by chance, but a sum does not.
    is_shared = any(number > _LARGEST_RATE for number in ours & guided) or (ours and ours <= guided)
    return bool(is_shared) or is_told(claim, said)
