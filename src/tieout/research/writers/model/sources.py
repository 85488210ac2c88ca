"""What a model is given to cite: a filing's sentences, a lower tier's claims, and facts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.parsing.models import BlockKind
from tieout.research.models import Citation, Subject
from tieout.research.writers.protocol import BEFORE, REMOVED, Assignment, Passage
from tieout.research.writers.quoting.excerpts import sentence_spans
from tieout.research.writers.quoting.standalone import leans_back
from tieout.text import sentences

_MOST_SOURCES = 3
_LONGEST_LEAD = 2
"""In sentences."""


def by_sentence(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Prose is cut into its sentences, so that a claim names the one that it rests on."""
    for passage in passages:
        block = passage.block
        if block is None or block.kind in (BlockKind.HEADING, BlockKind.TABLE_ROW):
            yield passage
            continue
        for start, end in sentence_spans(passage.text):
            text = passage.text[start:end]
            yield replace(
                passage, text=text, citations=(replace(passage.citations[0], quote=text),)
            )


def in_filing_order(assignment: Assignment, sides: Iterable[Passage]) -> list[Passage]:
    """Of a change: the earlier text and then the later. Out of order, a cause changes its owner."""

    def place(side: Passage) -> tuple[bool, int, int, int]:
        cited = side.citations[0]
        within = assignment.parse(cited.parse_id).blocks[cited.block_id].text.find(cited.quote)
        return side.context not in (BEFORE, REMOVED), cited.parse_id, cited.block_id, within

    return sorted(sides, key=place)


def source_sentences(passage: Passage) -> list[str]:
    """The filing's prose behind a lower tier's claim, where the claim is not that prose itself."""
    # A change's old side would pass for what the filing says now.
    if passage.claim is None or passage.subject is Subject.CHANGE:
        return []
    quotes = dict.fromkeys(citation.quote for citation in passage.citations)
    prose = [quote for quote in quotes if " | " not in quote and quote not in passage.text]
    widest = [quote for quote in prose if sum(quote in other for other in prose) == 1]
    return widest[:_MOST_SOURCES]


def opening_of(passage: Passage) -> str:
    """What its paragraph says before it."""
    return passage.block.text.partition(passage.text)[0] if passage.block else ""


def nearby(passage: Passage) -> list[str]:
    return sentences.split(passage.block.text) if passage.block else []


def whole_thought(passage: Passage) -> Citation:
    """A sentence, from where it can be understood: "The rise was due to…" needs the one before."""
    opening, first = opening_of(passage), passage.text
    start = len(opening)
    for span in reversed(sentence_spans(opening)[-_LONGEST_LEAD:]):
        if not leans_back(first):
            break
        start, first = span[0], opening[slice(*span)]
    return replace(passage.citations[0], quote=opening[start:] + passage.text)


def citations_of(passages: Sequence[Passage]) -> Iterator[Citation]:
    for passage in passages:
        yield from (whole_thought(passage),) if passage.block else passage.citations
