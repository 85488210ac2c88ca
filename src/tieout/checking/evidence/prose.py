"""Reads running text into entries, with the XBRL facts that are tagged inside it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from tieout.checking.assertions.clauses import before_causes
from tieout.checking.assertions.models import Assertion, Subject
from tieout.checking.assertions.reader import assertions_in
from tieout.checking.assertions.terms import METRICS, SIGNED, Terms, names_in, terms_of, verbs_in
from tieout.checking.assertions.timing import period_of
from tieout.checking.evidence import facts
from tieout.checking.evidence.entries import Entry, Meaning, Origin
from tieout.checking.evidence.quarters import Viewpoint
from tieout.core.periods.models import When
from tieout.parsing.models import Fact
from tieout.text import sentences

_NUMBER = re.compile(r"\d[\d,.]*")
# A sentence is read again for each of its numbers. One far beyond this is a flattened table.
_MOST_READING = 500_000
_SUPPOSED = re.compile(
    r"(?i)\bwould\b|\bhypothetical\b|^\W*(?:the )?(?:\w+ )?(?:impact|effect)s? of"
)


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    calendar: Viewpoint
    source: str | None = None
    block_id: int | None = None
    headings: tuple[str, ...] = ()
    scope: tuple[tuple[Terms, ...], ...] = ()
    facts: Sequence[Fact] = ()
    segments: Mapping[Terms, tuple[Terms, ...]] = field(default_factory=dict)
    """Each name of one of the company's segments, with all of that segment's names."""


def count_numbers(text: str) -> int:
    return len(_NUMBER.findall(text))


def entries_of(paragraph: Paragraph) -> Iterator[Entry]:
    unused = list(paragraph.facts)
    for _, statements in groupby(statements_in(paragraph), lambda statement: statement[0]):
        for entry in _told_apart([_entry(paragraph, *statement) for statement in statements]):
            if fact := next((fact for fact in unused if _shows(entry, fact)), None):
                unused.remove(fact)
                yield _tagged(entry, fact, paragraph.calendar)
            yield entry


def statements_in(paragraph: Paragraph) -> Iterator[tuple[str, Assertion, Terms, When | None]]:
    """Each figure with its sentence, the words around that, and the period last named."""
    headings = terms_of(" ; ".join(paragraph.headings[-3:]))
    assumed = period_of("\n".join(paragraph.headings))
    all_sentences = [
        sentence
        for sentence in sentences.split(paragraph.text)
        if count_numbers(sentence) * len(sentence) <= _MOST_READING
    ]
    subject = Subject()
    for at, sentence in enumerate(all_sentences):
        if any(character.isdigit() for character in sentence) or " percent" in sentence:
            earlier = [all_sentences[0], all_sentences[at - 1]] if at else []
            before = terms_of(" ; ".join(earlier))
            for assertion in assertions_in(sentence):
                # "The increase of $32 million" is about what the sentence before was.
                subject = assertion.subject if assertion.subject.terms else subject
                # What caused a figure is not what it measures.
                around = headings | before | terms_of(before_causes(sentence, assertion.amount.end))
                yield sentence, replace(assertion, subject=subject), around, assumed
            assumed = period_of(sentence) or assumed


def _entry(
    paragraph: Paragraph, sentence: str, assertion: Assertion, around: Terms, assumed: When | None
) -> Entry:
    amount, subject, calendar = assertion.amount, assertion.subject, paragraph.calendar
    when = assertion.when or assumed
    period = calendar.resolve(when) if when else calendar.current
    if assertion.is_base:
        period = calendar.earlier(period, assertion.base)[-1 if assertion.base is None else 0]
    is_negative = assertion.is_loss and bool(subject.terms & (SIGNED | {"income_tax"}))
    if assertion.is_change:
        is_negative = assertion.direction < 0
    implied = frozenset() if subject.terms & METRICS else subject.nearby & METRICS
    terms = subject.terms | terms_of("impact") if _SUPPOSED.search(sentence) else subject.terms
    terms |= terms_of(sentence[: amount.start]) & terms_of("expect")
    names = (terms, *(terms | {metric} for metric in sorted(implied)))
    if assertion.part_of:
        names = (terms | assertion.part_of, *names)
    scope = _scope(paragraph, subject.terms, sentence)
    return Entry(
        Origin.PROSE,
        -abs(amount.value) if is_negative else amount.value,
        amount.unit,
        period,
        Meaning(names, scope, around, part_of=assertion.part_of, whole=subject.whole or Terms()),
        f"“{amount.text}” in the text",
        (paragraph.source, sentence, subject.terms, amount.unit),
        paragraph.source,
        paragraph.block_id,
        sentence,
        step=amount.step,
        currency=amount.currency or "USD",
        is_change=assertion.is_change,
        direction=assertion.direction,
        base=assertion.base,
        is_period_assumed=assertion.when is None and not assertion.is_base,
    )


def _scope(paragraph: Paragraph, terms: Terms, sentence: str) -> tuple[tuple[Terms, ...], ...]:
    """A name confines a figure as a segment's heading does: "sales in the Nordic region"."""
    capitalised = names_in(sentence)
    may_be_names = capitalised | terms_of(sentence.partition(" ")[0])
    named = [name for name in paragraph.segments if name <= terms and name & may_be_names]
    # "Garden U.S." is not the segment that is called "U.S.", and two segments are neither one.
    longest = [name for name in named if len(name) == max(map(len, named))]
    segment = longest[0] if len(longest) == 1 else frozenset()
    places = tuple(frozenset({place}) for place in sorted(capitalised & terms - METRICS - segment))
    parts = (*paragraph.scope, paragraph.segments.get(segment), places)
    return tuple(dict.fromkeys(filter(None, parts)))


def _told_apart(entries: list[Entry]) -> Iterator[Entry]:
    """In "56% came from government and 44% from commercial", the 44% is not government's."""
    for entry in entries:
        name = entry.meaning.names[0]
        peers = [e.meaning for e in entries if e.unit is entry.unit and e.meaning.names[0] != name]
        shared = (entry.meaning.part_of or (), verbs_in(entry.quote), *(p.names[0] for p in peers))
        own = name.difference(*shared)
        others = (p.names[0] - name - (METRICS if p.part_of is None else Terms()) for p in peers)
        meaning = replace(entry.meaning, own=own, others=tuple(filter(None, others)))
        yield replace(entry, meaning=meaning)


def _shows(entry: Entry, fact: Fact) -> bool:
    return abs(fact.value) == abs(entry.value)


def _tagged(entry: Entry, fact: Fact, calendar: Viewpoint) -> Entry:
    """The same figure as its tag describes it, which settles its period."""
    scope = tuple(facts.member_names(member) for member in facts.members_of(fact))
    names = (facts.name_of(fact), *entry.meaning.names)
    return replace(
        entry,
        period=calendar.spanning(fact.start, fact.end),
        meaning=replace(entry.meaning, names=names, scope=scope),
        title=facts.title_of(fact, ""),
        series=(fact.concept, fact.dimensions, fact.unit),
        fact=fact,
        is_period_assumed=False,
    )
