"""With no model: the passages closest to a question, and a sentence that plainly answers it.

Nothing here understands the question, so it errs toward offering passages and claiming no answer.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tieout.core import metrics
from tieout.core.amounts.prose import measured_in
from tieout.core.amounts.words import MARKED
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import When
from tieout.filings.models import Filing
from tieout.parsing.models import Block, BlockKind, ParsedFiling
from tieout.research.models import Citation
from tieout.search.models import Hit, Match, Results
from tieout.text import sentences
from tieout.text.direction import MOVEMENT, direction_of
from tieout.text.words import STOP_WORDS, plain_words, stems, word_set

_A_YEAR = 4
_MOST_OFFERED = 3
_LEAST_COVERAGE = 0.25
_FURTHEST_BEHIND = 0.1
_ASKING = STOP_WORDS | word_set(
    "why how many much big large where when who what company drove caused change changed total "
    "behind driving explains explain led happened go went so lot reason reasons sharply"
)
_OF_THE_WHOLE = word_set("the our total consolidated net company")
_SUPPOSED = re.compile(r"\b(?:may|might|could|would|if|expect\w*|will)\b")
_COMPARED = re.compile(r"\b(?:(?:up|down) from|compared (?:to|with))\b.*")
_COUNT = r"\b(?:\d{1,3}(?:,\d{3})*|\d+\.\d+)\b(?!%)"
_IT_HAS = r"\b(?:[Ww]e|[Cc]ompany) (?:had|has|have|employ\w*|operat\w+)\b"
_WHY = (
    r"\bwhy\b|\bwhat(?:['’]s| is| was| were)? (?:drove|caused|behind|driving|explains|led to"
    r"|the reasons? for)\b"
)
_CAUSE = (
    r"due (?:\w+ )?to|driven (?:\w+ )?by|because|attributable to|result(?:ed)? (?:\w+ )?(?:of|from)"
    r"|reflect|(?<!such )(?<!well )\bas our\b"
    r"|(?:(?<=sequentially )|(?<=ago )|(?<=creased )|(?<=declined ))as the\b"
)
_AS_A_NOUN = r"(?:increase|decrease|decline|growth)s? in "
_VERB = re.compile(
    rf"(?<=\w\w\w )(?<!The )(?!{_AS_A_NOUN}){MOVEMENT.pattern}|\b(?:was|were|is|reflected)\b"
)
_BY_SO_MUCH = r"(?: of \$?[\d.,]+(?:%| [mb]illion| basis points))?"
_LEVEL = re.compile(r"\b(?:of|at) \$?[\d.,]+(?:%| [mb]illion)")
_REFERS_BACK = re.compile(
    rf"(?:The|This|These) (?=(?:[\w-]+ )?{MOVEMENT.pattern}{_BY_SO_MUCH} "
    r"(?:was|were|reflect|resulted))"
)
# What a sentence must have to answer each kind of question. Other kinds need a reader.
_NEEDS = {
    r"^how many\b": rf"{_IT_HAS}\D{{1,40}}{_COUNT}",
    r"^how (much|big|large)\b": MARKED,
    _WHY: _CAUSE,
    rf"^(?=.*{MOVEMENT.pattern}).*\bwhat happened\b": _CAUSE,
    r"^where\b": r"\b(?:in|at) [A-Z][a-z]",
}


@dataclass(frozen=True, kw_only=True)
class Quotation:
    citations: tuple[Citation, ...]
    filing: Filing
    columns: str
    """For a table's row, its headers."""
    heading: str
    closeness: float
    """The passage's share of the question's words, plus its cosine."""

    @property
    def text(self) -> str:
        return " ".join(citation.quote for citation in self.citations)

    @property
    def topic(self) -> str:
        """A sentence says "this year" and a row has bare numbers, so each shows its place."""
        return ", ".join(filter(None, [self.filing.label, self.heading, self.columns]))


def near(results: Results, parse: Callable[[int], ParsedFiling]) -> list[Quotation]:
    """In the search's order."""
    return [
        Quotation(
            citations=citations,
            filing=hit.filing,
            columns=match.passage.columns,
            heading=hit.heading.rpartition(" › ")[2],
            closeness=match.coverage + (match.cosine or 0),
        )
        for hit in results.hits
        for match in hit.matches
        if match.coverage >= _LEAST_COVERAGE
        if (citations := _citations(hit, match, parse(hit.parse_id).blocks))
    ]


def closest(question: str, quotations: Sequence[Quotation]) -> list[Quotation]:
    """Of those about as close as the best, the newest, unless the question names a period."""
    best = max((each.closeness for each in quotations), default=0) - _FURTHEST_BEHIND
    if periods_in(question):
        return list(quotations[:_MOST_OFFERED])
    newest = sorted(quotations, key=lambda each: each.filing.filed, reverse=True)
    leading = [each for each in newest if each.closeness >= best]
    return [*leading, *(each for each in quotations if each not in leading)][:_MOST_OFFERED]


def plainly_answers(question: str, quotation: Quotation) -> bool:
    """One sentence of it states a fact, has every word of the question and is of its kind."""
    needs = [need for kind, need in _NEEDS.items() if re.search(kind, question, re.I)]
    asked = _subject(question)
    if not needs or not asked or quotation.columns:
        return False
    on_the_subject = [s for s in _standing_alone(quotation.text) if asked <= _subject(s)]
    return all(_has_its_subject(question, sentence) for sentence in on_the_subject[:1]) and any(
        all(re.search(need, sentence) for need in needs)
        and (MARKED not in needs or len(measured_in(_COMPARED.sub("", sentence))) == 1)
        and not _SUPPOSED.search(sentence)
        and (_CAUSE not in needs or asked <= _subject(_effect(sentence)))
        and _has_its_subject(question, sentence)
        and _moves_alike(question, sentence)
        and _is_as_long(question, sentence, quotation.heading)
        for sentence in on_the_subject
    )


def _standing_alone(text: str) -> Iterator[str]:
    """Its sentences, with "The increase was due to" given the subject and period that it means."""
    subject, periods = "", ""
    for sentence in sentences.split(text):
        if opening := _REFERS_BACK.match(sentence):
            yield f"{subject}{sentence[opening.end() :]} {periods}"
            continue
        yield sentence
        subject = _before_its_verb(sentence) if len(MOVEMENT.findall(sentence)) < 2 else ""
        periods = "; ".join(
            sentence[m.start : m.end] for m in periods_in(sentence) if m.when.months
        )


def _effect(sentence: str) -> str:
    """What it explains. "Sales rose due to prices" does not say why prices did."""
    return re.split(_CAUSE, sentence)[0]


def _before_its_verb(sentence: str) -> str:
    verb = _VERB.search(sentence)
    return sentence[: verb.start()] if verb else sentence


def _subject(text: str) -> set[str]:
    """Its words, with one for every name of a metric, and none for a period or a movement."""
    text = MOVEMENT.sub(" ", without(periods_in(text), text))
    for mention in reversed(metrics.mentions(text)):
        text = f"{text[: mention.start]}{mention.metric.key.replace('_', '')}{text[mention.end :]}"
    return set(stems(text, _ASKING))


def _has_its_subject(question: str, sentence: str) -> bool:
    """Why revenue rose is not told by why one product's did."""
    if not metrics.mentions(question):
        # A part that grows does so in revenue, and not in margin.
        told = {mention.metric.key for mention in metrics.mentions(_before_its_verb(sentence))}
        return told <= {"revenue", "revenue_growth"} or not MOVEMENT.search(question)
    subject, asked = _subject(_LEVEL.sub(" ", _before_its_verb(sentence))), _subject(question)
    return asked <= subject <= asked | set(stems(" ".join(_OF_THE_WHOLE)))


def _moves_alike(question: str, sentence: str) -> bool:
    """Nor by why it fell, or by why it rose from another period than the one meant."""
    statement = _effect(sentence)
    asked, told = list(_directions(question)), list(_directions(sentence))
    bases, its_bases = _bases(question), _bases(statement) or {_A_YEAR}
    _, than, base = statement.partition(" than ")
    if asked and than and not periods_in(base):  # lower than a statutory rate has not fallen
        return False
    if len(its_bases) > 1 and len(set(_directions(statement))) > 1:
        return False
    return set(asked) <= set(told[:1]) and bases <= its_bases


def _bases(text: str) -> set[int]:
    """How many quarters back each comparison goes."""
    whens = (mention.when for mention in periods_in(text) if is_a_base(mention.when))
    found = {when.quarters_back or _A_YEAR for when in whens}
    quarters = {mention.when.quarter for mention in periods_in(text)} - {None}
    return found | {1} if len(quarters) > 1 or "quarter ago" in text else found


def is_a_base(when: When) -> bool:
    """As "year over year" is: it says what a period is compared with, and not which is meant."""
    return (when.quarters_back or 0) > 0 and not when.is_last


def _is_as_long(question: str, sentence: str, heading: str) -> bool:
    """A report tells of its quarter, and of the year so far, in the same words."""
    asked, told, above = (
        {mention.when.months for mention in periods_in(text)} - {None}
        for text in (question, sentence, heading)
    )
    return not asked or asked <= (told or above or asked)


def _directions(text: str) -> Iterator[int]:
    return filter(None, map(direction_of, plain_words(text)))


def _citations(hit: Hit, match: Match, blocks: Sequence[Block]) -> tuple[Citation, ...]:
    """The passage less its heading and, of a table, only the row most to the point."""
    passage = match.passage
    lines = [
        (blocks[block_id], text)
        for block_id, text in zip(passage.block_ids, passage.text.split("\n"), strict=True)
        if blocks[block_id].kind is not BlockKind.HEADING
    ]
    if all(text.endswith(":") for _, text in lines):  # it only introduces what follows
        return ()
    if lines[0][0].kind is BlockKind.TABLE_ROW:
        marked = {hit.excerpt[start:end].lower() for start, end in hit.marks}
        named = {line: sum(word in line[0].label.lower() for word in marked) for line in lines}
        lines = sorted(filter(named.get, lines), key=lambda line: -named[line])[:1]
    return tuple(Citation(hit.filing.accession, hit.parse_id, b.id, text) for b, text in lines)
