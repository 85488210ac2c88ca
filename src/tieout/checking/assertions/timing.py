"""Gives each figure of a sentence its period, and the period that it is compared with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tieout.checking.assertions.clauses import Clause, listed
from tieout.checking.assertions.models import Assertion, Subject
from tieout.checking.assertions.terms import METRICS, terms_of
from tieout.core.amounts.prose import HEDGE
from tieout.core.periods.mentions import Mention, periods_in, without
from tieout.core.periods.models import When

COMPARED = (
    r"compare[ds] (?:with|to)|comparison (?:with|to)|versus|vs\.?|against|relative to|from|than"
    r"|since"
)
_COMPARED_PERIOD = re.compile(
    rf"(?i)\b(?:{COMPARED}|(?<!\0 )over|exceeded|above|below|between)"
    r"(?: (?:the|in|at|that|of|its|end|it|was|they|were|start|beginning|as))* $"
)
_RATES = terms_of("dividend; per share")
_SAID_AGAIN = re.compile(r",? or |\s*\(")


def period_of(text: str) -> When | None:
    """The period that the text's last dated line is about, and not one that it compares with."""
    for line in reversed(text.splitlines()):
        for mention in periods_in(line):
            is_compared = _COMPARED_PERIOD.search(line[max(0, mention.start - 50) : mention.start])
            if (mention.when.year or mention.when.quarter) and not is_compared:
                return mention.when
    return None


def is_headed_by(when: When, text: str) -> bool:
    """Whether a line names that period and nothing else, as "FY24 results" does.

    A date may be only when the draft was written, and "FY26 outlook" may speak of earlier years.
    """
    return not when.month and any(
        [mention.when for mention in periods_in(line)] == [when]
        and not terms_of(without(periods_in(line), line))
        for line in text.splitlines()
    )


def with_periods(
    found: list[Assertion], clauses: list[Clause], mentions: Sequence[Mention], text: str
) -> list[Assertion]:
    """Each figure takes the period in its own clause, or else that of a figure beside it."""
    whens: list[When | None] = []
    bases: list[When | None] = []
    for assertion, clause in zip(found, clauses, strict=True):
        own = [m for m in mentions if clause.start <= m.start < clause.end]
        own.sort(key=lambda m: (m.start > clause.said_until, abs(m.start - clause.amount.start)))
        compared = [m for m in own if _is_compared(m, assertion, text)]
        whens.append(next((m.when for m in own if m not in compared), None))
        bases.append(next((m.when for m in compared), None))
    dated = []
    for at, assertion in enumerate(found):
        kin = [n for n, other in enumerate(found) if other.subject.terms == assertion.subject.terms]
        # "$37 million, or 5%, in 2007" dates both.
        twin = [n for n in kin if n == at + 1 and _SAID_AGAIN.fullmatch(clauses[n].lead)]
        order = [at, *twin, *sorted(kin, key=lambda n: abs(n - at)), *range(at, -1, -1)]
        when = next(filter(None, (whens[n] for n in [*order, *range(at, len(found))])), None)
        base = next(filter(None, (bases[n] for n in order if n in kin)), None)
        dated.append(_without_annual(replace(assertion, when=when, base=base)))
    return dated


def _without_annual(assertion: Assertion) -> Assertion:
    """Of a whole year, "annual revenue" is just revenue. An annual dividend is a rate."""
    when, terms = assertion.when, assertion.subject.terms
    if when and when == When(when.year) and terms & METRICS and not terms & _RATES:
        return replace(assertion, subject=replace(assertion.subject, terms=terms - {"annual"}))
    return assertion


def _is_compared(mention: Mention, assertion: Assertion, text: str) -> bool:
    if assertion.is_base:
        opens_sentence = mention.start < assertion.amount.start
        return not opens_sentence or bool(_COMPARED_PERIOD.search(text[: mention.start]))
    if mention.when.quarters_back and (assertion.is_change or assertion.direction):
        return True
    before = text[max(0, mention.start - 50) : mention.start]
    return bool(_COMPARED_PERIOD.search(before)) and not before.endswith("over the ")


def paired_in_order(
    found: list[Assertion], clauses: list[Clause], mentions: Sequence[Mention]
) -> list[Assertion]:
    """Reads "$5 and $4 in 2025 and 2024, respectively", and the like with a list of subjects."""
    paired = list(found)
    for run in _runs(clauses):
        first, last = found[run[0]], found[run[-1]]
        own = [m for m in mentions if clauses[run[0]].start <= m.start < clauses[run[-1]].end]
        periods = _one_each(len(run), own, mentions)
        terms = first.subject.terms | last.subject.terms
        subject = replace(first.subject, terms=terms, whole=last.subject.whole)
        parts = (first.subject.parts or last.subject.parts)[-len(run) :]
        wholes = listed(clauses[run[-1]].tail) if last.subject.whole else []
        for place, at in enumerate(run):
            amount = found[at].amount
            is_loss = amount.value < 0 or (first.is_loss and not first.amount.has_sign)
            one = replace(first, amount=amount, subject=subject, is_loss=is_loss)
            if periods:
                one = replace(one, when=periods[place], is_base=False)
            elif len(wholes) == len(run):
                one = replace(one, subject=replace(subject, whole=terms_of(wholes[place])))
            elif len(parts) == len(run):
                one = replace(one, subject=Subject(parts[place], nearby=terms, whole=subject.whole))
            elif place:
                # Whatever it is paired with, it is not what the first figure is.
                one = replace(one, is_base=True, base=When(quarters_back=4 * place))
            paired[at] = one
    for at, when in _named_apart(found, clauses, mentions):
        paired[at] = replace(paired[at], when=when, is_base=False)
    return paired


def _named_apart(
    found: list[Assertion], clauses: list[Clause], mentions: Sequence[Mention]
) -> Iterator[tuple[int, When]]:
    """The periods of "net income of $5 and a net loss of $4 in 2025 and 2024, respectively"."""
    dates = [[m.when for m in mentions if c.amount.end <= m.start < c.end] for c in clauses]
    for at, (first, second) in enumerate(pairwise(found)):
        metrics = first.subject.terms & METRICS
        is_alike = metrics and metrics == second.subject.terms & METRICS
        is_said_again = terms_of(clauses[at + 1].lead) & METRICS
        if is_alike and is_said_again and not dates[at] and len(dates[at + 1]) == 2:
            yield from enumerate(dates[at + 1], at)


def _runs(clauses: list[Clause]) -> list[list[int]]:
    runs: list[list[int]] = []
    for at, clause in enumerate(clauses):
        before = clauses[at - 1]
        is_listed = re.fullmatch(r"[\s,]*(?:and )?", HEDGE.sub("", clause.lead))
        if (
            runs
            and is_listed
            and clause.amount.unit is before.amount.unit
            and not before.tail.strip()
        ):
            runs[-1].append(at)
        else:
            runs.append([at])
    return [run for run in runs if len(run) > 1]


def _one_each(count: int, own: list[Mention], mentions: Sequence[Mention]) -> list[When]:
    """In "$2 and $1 for the quarter, and … of 2026 and 2025", the years come at the very end."""
    if len(own) == count:
        return [mention.when for mention in own]
    years = [mention.when for mention in mentions if mention.when.year][-count:]
    part = next((mention.when for mention in own if not mention.when.year), None)
    if part and len(years) == count:
        return [w if w.month else replace(part, year=w.year) for w in years]
    return [mention.when for mention in mentions] if len(mentions) == count else []
