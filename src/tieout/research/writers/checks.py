"""The checker, as it stands between any writer and the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tieout import checking
from tieout.parsing.models import ParsedFiling
from tieout.research.models import AS_STATED, Citation, Claim, Tick
from tieout.research.writers.protocol import Assignment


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
        topic: str = "",
        settled: Sequence[Tick] = (),
        is_for_the_judge: Callable[[checking.Mark], bool] = lambda _: False,
    ) -> Claim | Rejected:
        """The claim with a tick on each figure, and citing the table rows that they came from.

        `settled` are the ticks of figures that code printed, or that tied in a lower tier.
        `is_for_the_judge` picks the unconfirmed figures whose words a model will go on to judge.
        """
        cited = tuple(dict.fromkeys(citations))
        if not cited or not all(map(self._is_verbatim, cited)):
            return Rejected(("It does not cite a passage of the filing.",))
        passages = [checking.CitedText(c.quote, c.accession, c.block_id) for c in cited]
        check = self._checker.check(text, passages)
        figures = [
            _as_cited(mark, cited) if mark.alternatives and is_for_the_judge(mark) else mark
            for mark in check.figures
            if not any(tick.start < mark.end and mark.start < tick.end for tick in settled)
        ]
        if faults := [mark for mark in (*figures, *check.quotations) if mark.verdict.is_fault]:
            return Rejected(tuple(fault.reason for fault in faults))
        blocks = {(c.accession, c.block_id) for c in cited}
        further = dict.fromkeys(
            source
            for mark in figures
            for source in self._sources(mark)
            if (source.accession, source.block_id) not in blocks
        )
        ticks = sorted((*settled, *map(self._tick, figures)), key=lambda tick: tick.start)
        return Claim(text, (*cited, *further), tuple(ticks), topic)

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


def _as_cited(mark: checking.Mark, cited: Sequence[Citation]) -> checking.Mark:
    """Tied to the one figure of a cited sentence that has its value and differs in no field."""
    candidates = [
        each
        for each in mark.alternatives
        if each.is_open and not each.working and each.evidence[0].characters
        if any(each.evidence[0].quote in citation.quote for citation in cited)
    ]
    return mark.settled_as(candidates[0]) if len(candidates) == 1 else mark
