"""A number that a company reports, with everything that gives it its meaning.

A field that could not be read is None. It is never defaulted, so that what is unknown cannot
agree with anything.
"""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from tieout.core.amounts.models import Amount, Hedge
from tieout.core.periods.models import Period

GAAP = "GAAP"
"""The basis of the financial statements, under whichever standards the company follows."""


@dataclass(frozen=True, slots=True)
class LineItem:
    """What is measured."""

    metric: str | None = None
    """Its key in the metric catalogue, if it has one."""
    label: str = ""
    """The company's own words."""
    parents: tuple[str, ...] = ()
    """The labels above it in its table, outermost first."""
    concept: str | None = None
    """Its XBRL concept, if it is tagged."""

    @property
    def identity(self) -> tuple[str, ...]:
        """The most standard name that it has."""
        if standard := self.metric or self.concept:
            return (standard,)
        return tuple(label.casefold() for label in (*self.parents, self.label))


class ScopeKind(StrEnum):
    SEGMENT = "segment"
    PRODUCT = "product"
    GEOGRAPHY = "geography"
    SHARE_CLASS = "share_class"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class ScopePart:
    """A part of the company. Two are equal when their names are."""

    name: str
    kind: ScopeKind | None = field(default=None, compare=False)
    member: str | None = field(default=None, compare=False)
    """Its XBRL member, if it is tagged."""


Scope = tuple[ScopePart, ...]
WHOLE_COMPANY: Scope = ()


class Nature(StrEnum):
    LEVEL = "level"
    CHANGE = "change"
    SHARE = "share"


class FigureStatus(StrEnum):
    ACTUAL = "actual"
    PRELIMINARY = "preliminary"
    GUIDANCE = "guidance"
    AUTHORISED = "authorised"


class Origin(StrEnum):
    """Most trusted first."""

    TAG = "tag"
    TABLE = "table"
    SENTENCE = "sentence"

    @property
    def rank(self) -> int:
        return list(Origin).index(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class FigureSource:
    origin: Origin
    accession: str | None = None
    form: str | None = None
    filed: date | None = None
    parse_id: int | None = None
    """None for a filing that is not stored."""
    block_id: int | None = None
    cell: int | None = None
    """In a table's row, the index of the cell."""
    characters: tuple[int, int] | None = None
    """In a sentence, where it starts and ends in the block's text."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    amount: Amount
    """Of a range, the low end."""
    source: FigureSource
    high: Amount | None = None
    """The high end of a range."""
    hedge: Hedge | None = None
    measure: LineItem | None = None
    scope: Scope | None = None
    period: Period | None = None
    basis: str | None = None
    """`GAAP`, or the company's own name for another: "adjusted", "core", "constant currency"."""
    nature: Nature | None = None
    changed_from: Period | None = None
    share_of: LineItem | None = None
    status: FigureStatus | None = None

    @property
    def series(self) -> tuple[tuple[str, ...], Scope, str] | None:
        """What it shares with the same line in other filings. None when any of that is unknown."""
        if self.measure is None or self.scope is None or self.basis is None:
            return None
        return self.measure.identity, self.scope, self.basis.casefold()
