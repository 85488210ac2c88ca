"""What a check says about a sentence, and the evidence that it rests on."""

from dataclasses import dataclass
from enum import StrEnum

from tieout.parsing.models import Fact


class Verdict(StrEnum):
    TIES = "ties"
    DERIVED = "derived"
    CONFLICTS = "conflicts"
    NOT_FOUND = "not-found"
    NO_FIGURE = "no-figure"

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.CONFLICTS, Verdict.NOT_FOUND)


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that a sentence cites: all or part of a block, or text that is from no filing."""

    text: str
    source: str | None = None
    """The key of its filing among the checker's sources."""
    block_id: int | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str | None
    block_id: int | None
    """None, like `source`, for a cited passage that is from no filing."""
    quote: str
    """Contiguous text of that block or passage: a sentence, or a whole table row."""
    description: str = ""
    """The figure as it was read there, such as "Net sales, iPhone, FY2025: $209,586 million"."""
    fact: Fact | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on one figure or quotation, which is `sentence[start:end]`."""

    start: int
    end: int
    text: str
    verdict: Verdict
    evidence: tuple[Evidence, ...] = ()
    working: str = ""
    """The arithmetic, when the figure or its correction is derived."""
    correction: str = ""
    """The right figure in the writer's own unit and rounding, when it conflicts."""
    reason: str = ""
    """What is wrong with a fault, worded for the reader or for a model's repair."""


@dataclass(frozen=True, slots=True)
class Check:
    sentence: str
    verdict: Verdict
    """The worst verdict among the figures and quotations."""
    figures: tuple[Mark, ...] = ()
    quotations: tuple[Mark, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.verdict.is_fault

    @property
    def faults(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.figures + self.quotations if mark.verdict.is_fault)


@dataclass(frozen=True, slots=True)
class DraftClaim:
    line: int
    """Where the sentence starts in the draft, counting from 1."""
    check: Check


@dataclass(frozen=True, slots=True)
class Discrepancy:
    """A figure in a filing's own MD&A that its XBRL contradicts."""

    block_id: int
    sentence: str
    figure: Mark
