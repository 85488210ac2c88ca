"""An answer with no model: the passages that come close enough to the question, word for word.

Nothing here understands the question, so it errs toward saying that the filings do not answer it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.core.amounts.words import MARKED
from tieout.core.periods.mentions import years_in
from tieout.parsing.models import Block, BlockKind
from tieout.research.models import Citation, Claim
from tieout.research.writers.checks import Tying
from tieout.research.writers.protocol import Assignment
from tieout.search.models import Hit, Match, Results

_MOST_CLAIMS = 3
_LEAST_COVERAGE = 0.25
_LEAST_CLOSENESS = 0.95
_FURTHEST_BEHIND = 0.1
_COSINE_WITHOUT_VECTORS = 0.35

_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
# After a plain word or in a cell, so that "Model 3" and "March 4" are no counts.
_COUNT = r"(?:\b[a-z]+|\|) (?:\d{1,3}(?:,\d{3})*|\d+\.\d+)(?: [A-Za-z|]|$)"
# What a passage must have to answer each kind of question.
_NEEDS = {
    r"\bhow many\b": rf"{_COUNT}|\b(?:no|one|two|three|four|five|six|seven|eight|nine|ten) [a-z]",
    r"\bhow (much|big|large)\b|\bwhat (share|percent)": rf"{MARKED}|percent|{_COUNT}",
    r"\bwhy\b|\bwhat (drove|caused)\b": r"due to|dri(?:ven|ver)|result(?:ed)? (?:of|from)|because"
    r"|reflect|attribut|in order to",
}


@dataclass(frozen=True)
class _Quotation:
    citations: tuple[Citation, ...]
    topic: str
    filed: date
    closeness: float
    """The passage's share of the question's words, plus its cosine."""

    @property
    def text(self) -> str:
        return " ".join(citation.quote for citation in self.citations)


def claims(results: Results, assignment: Assignment) -> tuple[Claim, ...]:
    needs = [need for kind, need in _NEEDS.items() if re.search(kind, assignment.title, re.I)]
    fitting = [
        quotation
        for quotation in _close_ones(results, assignment)
        if all(re.search(need, quotation.text) for need in needs)
    ]
    if not fitting:
        return ()
    tying = Tying(assignment)
    best = [each for each in fitting if each.closeness >= fitting[0].closeness - _FURTHEST_BEHIND]
    newest_first = sorted(best[:_MOST_CLAIMS], key=lambda each: each.filed, reverse=True)
    return tuple(tying.quotation(each.text, each.citations, each.topic) for each in newest_first)


def _close_ones(results: Results, assignment: Assignment) -> Iterator[_Quotation]:
    for hit in results.hits:
        needed = _particulars(assignment.title, hit.filing.fiscal_year)
        for match in hit.matches:
            cosine = _COSINE_WITHOUT_VECTORS if match.cosine is None else match.cosine
            closeness = match.coverage + cosine
            if (
                match.coverage >= _LEAST_COVERAGE
                and closeness >= _LEAST_CLOSENESS
                and needed.isdisjoint(match.lacking)
                and (citations := _citations(hit, match, assignment.parse(hit.parse_id).blocks))
            ):
                # A sentence says "this year" and a row has bare numbers, so each shows its place.
                topic = ", ".join(filter(None, [hit.filing.label, match.passage.columns]))
                yield _Quotation(citations, topic, hit.filing.filed, closeness)


def _particulars(question: str, fiscal_year: int | None) -> set[str]:
    """Its names, and years other than the filing's. A passage that lacks one is off the point."""
    is_title_case = not re.search(r" [a-z]", question)
    names = [] if is_title_case else _NAME.findall(question)
    years = [word for word in re.findall(r"\w+", question) if years_in(word)]
    return {word.lower() for word in (*names, *years) if years_in(word) != [fiscal_year]}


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
