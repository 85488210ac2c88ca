"""The checker, as it stands between any writer and the page."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tieout import checking
from tieout.parsing.models import ParsedFiling
from tieout.research.models import AS_STATED, Citation, Claim, Tick
from tieout.research.writers.protocol import Assignment

_DIGITS = re.compile(r"\d+")
_IN_ITS_WORDS = "Say what it measures in the passage's own words, in a sentence of its own"
_REMEDIES = {
    checking.Field.SCOPE: "Name the part of the company that the passage gives it for",
    checking.Field.PERIOD: "Give its period just as the passage does, and no other date near it",
    checking.Field.BASIS: "Say that it is GAAP or adjusted only as the passage does",
    checking.Field.NATURE: "Say whether it is an amount or a change, as the passage does",
    checking.Field.STATUS: "Say whether it is a result or a forecast, as the passage does",
    checking.Field.UNIT: "Copy it with the passage's unit",
    checking.Field.SIGN: "Say whether it is a gain or a loss, as the passage does",
    checking.Field.DIRECTION: "Say that it rose or fell only as the passage does",
    checking.Field.PARTY: "Say who paid and who received it, as the passage does",
    checking.Field.VALUE: "Copy it exactly",
}


@dataclass(frozen=True)
class Rejected:
    reasons: tuple[str, ...]
    """What is wrong, worded for a model's repair."""


class Tying:
    """Checks claims against the filings that one assignment may cite."""

    def __init__(self, assignment: Assignment) -> None:
        self._parse = assignment.parse
        cited = [citation for passage in assignment.passages for citation in passage.citations]
        for fact in assignment.facts.facts:
            cited += fact.figure.citations
            cited += fact.year_ago.figure.citations if fact.year_ago else ()
        self._parse_ids = {citation.accession: citation.parse_id for citation in cited}

    @cached_property
    def _parses(self) -> dict[str, ParsedFiling]:
        return {name: self._parse(found) for name, found in self._parse_ids.items()}

    @cached_property
    def _checker(self) -> checking.Checker:
        return checking.Checker(self._parses)

    def tie_out(
        self,
        text: str,
        citations: Iterable[Citation],
        settled: Sequence[Tick] = (),
        settle: Callable[[checking.Mark], checking.Mark] = lambda mark: mark,
    ) -> Claim | Rejected:
        """The claim with a tick on each figure, and citing the table rows that they came from.

        `settled` are the ticks of figures that code printed, or that tied in a lower tier.
        `settle` may tick an unconfirmed figure, whose words a model will go on to judge.
        """
        cited = tuple(dict.fromkeys(citations))
        if not cited or not all(map(self._is_verbatim, cited)):
            return Rejected(("It does not cite a passage of the filing.",))
        passages = [checking.CitedText(c.quote, c.accession, c.block_id) for c in cited]
        check = self._checker.check(text, passages)
        figures = [
            settle(mark) if mark.alternatives else mark
            for mark in check.figures
            if not any(tick.start < mark.end and mark.start < tick.end for tick in settled)
        ]
        faults = [_remedy(mark, cited) for mark in figures if mark.verdict.is_fault]
        faults += (mark.reason for mark in check.quotations if mark.verdict.is_fault)
        if faults:
            return Rejected(tuple(faults))
        blocks = {(c.accession, c.block_id) for c in cited}
        further = dict.fromkeys(
            source
            for mark in figures
            for source in self._sources(mark)
            if (source.accession, source.block_id) not in blocks
        )
        ticks = sorted((*settled, *map(self._tick, figures)), key=lambda tick: tick.start)
        return Claim(text, (*cited, *further), tuple(ticks))

    def quotation(self, text: str, citations: Sequence[Citation], topic: str = "") -> Claim:
        """A claim whose text is its quotes in turn, each of which vouches for its own figures."""
        ticks, done = [], 0
        for c in citations:
            check = self._checker.check(
                c.quote, [checking.CitedText(c.quote, c.accession, c.block_id)]
            )
            for mark in check.figures:
                if (start := text.find(mark.text, done)) >= 0:
                    done = start + len(mark.text)
                    ticks.append(replace(self._tick(mark), start=start, end=done))
        return Claim(text, tuple(citations), tuple(ticks), topic)

    def _is_verbatim(self, citation: Citation) -> bool:
        return citation.quote in self._parses[citation.accession].blocks[citation.block_id].text

    def _tick(self, mark: checking.Mark) -> Tick:
        described = "; ".join(e.description for e in mark.evidence if e.description)
        working = mark.working or described or AS_STATED
        is_derived = mark.verdict is checking.Verdict.DERIVED
        source = next(iter(self._sources(mark)), None)
        return Tick(mark.start, mark.end, working, is_derived, source, mark.kind)

    def _sources(self, mark: checking.Mark) -> list[Citation]:
        return [
            Citation(
                found.source,
                self._parse_ids[found.source],
                found.block_id,
                found.quote,
                found.cell,
                found.characters,
            )
            for found in mark.evidence
            if found.source is not None and found.block_id is not None
        ]


def _remedy(mark: checking.Mark, cited: Sequence[Citation]) -> str:
    """The checker's own reasons name tags and rows that a model was never shown."""
    if checking.Field.DATE in mark.doubts:
        return f"{mark.text} is out of date. Give the later filing's figure, or leave it out."
    if mark.correction:
        return (
            f"For what the claim describes, the filing has {mark.correction} and not {mark.text}. "
            "Copy the right figure with the passage's own words for it, or leave it out."
        )
    digits = _DIGITS.findall(mark.text)
    if not mark.doubts or not any(each in c.quote for c in cited for each in digits):
        return (
            f"The passages that it cites do not give {mark.text}. "
            "Cite the one that does, or leave it out."
        )
    remedy = _REMEDIES.get(mark.doubts[0], _IN_ITS_WORDS)
    return f"{mark.text} could not be confirmed as it is described. {remedy}, or leave it out."
