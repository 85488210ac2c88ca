"""What a check says about a sentence, and the evidence that it rests on."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tieout.core.periods.models import Period
from tieout.core.ticks import TickKind
from tieout.parsing.models import Fact


class Verdict(StrEnum):
    TIES = "ties"
    DERIVED = "derived"
    CONFLICTS = "conflicts"
    UNCONFIRMED = "unconfirmed"
    """The filing prints the value, but its meaning could not be matched."""
    NOT_FOUND = "not-found"
    NO_FIGURE = "no-figure"

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.CONFLICTS, Verdict.UNCONFIRMED, Verdict.NOT_FOUND)


class Field(StrEnum):
    """What may be in doubt about a figure."""

    MEASURE = "measure"
    SCOPE = "scope"
    PERIOD = "period"
    BASIS = "basis"
    NATURE = "nature"
    STATUS = "status"
    UNIT = "unit"
    SIGN = "sign"
    DIRECTION = "direction"
    PARTY = "party"
    """Who paid, bought or sold."""
    VALUE = "value"
    DATE = "date"
    """A later filing restated it or, if it is guidance, superseded it."""


@dataclass(frozen=True, slots=True)
class CitedText:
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
    cell: int | None = None
    """In a table's row, the index of the cell."""
    characters: tuple[int, int] | None = None
    """In prose, where the figure starts and ends in the block's text."""
    header: str = ""
    """The headers of the cell's column."""


@dataclass(frozen=True, slots=True)
class Alternative:
    """A figure that an unconfirmed one may mean."""

    evidence: tuple[Evidence, ...]
    doubts: tuple[Field, ...]
    working: str = ""
    is_open: bool = False
    """Only its words are in doubt: no field was found to differ."""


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
    kind: TickKind | None = None
    """Set when it ties or is derived."""
    doubts: tuple[Field, ...] = ()
    """When it is unconfirmed, the fields that could not be matched."""
    alternatives: tuple[Alternative, ...] = ()
    """When it is unconfirmed, the figures that have its value, the closest first."""
    choices: tuple[Alternative, ...] = ()
    """The open ones, and those of other values that its words might mean. The best fit is first."""
    span: Period | None = None
    """When it is ticked, the period of its figure, unless that is a day or is left open."""

    def in_doubt(self, field: Field, reason: str) -> "Mark":
        """With its tick taken back."""
        return replace(self, verdict=Verdict.UNCONFIRMED, kind=None, doubts=(field,), reason=reason)

    def settled_as(self, chosen: Alternative) -> "Mark":
        """Ticked, once a model has matched its words with those of an open alternative."""
        verdict = Verdict.DERIVED if chosen.working else Verdict.TIES
        place = (self.start, self.end, self.text)
        return Mark(*place, verdict, chosen.evidence, chosen.working, kind=TickKind.MODEL)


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
class Discrepancy:
    """A figure in a filing's own MD&A that its XBRL contradicts."""

    block_id: int
    sentence: str
    figure: Mark
