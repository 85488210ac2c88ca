"""An answer is a list of checked claims, like any other piece of research."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import Period
from tieout.research.models import QUOTING, Citation, Claim


class Absence(StrEnum):
    """Why there is no answer. None of them means that the filings are silent."""

    NOT_FOUND = "not_found"
    NOT_READ = "not_read"
    NOT_LOADED = "not_loaded"
    NOT_IN_FILINGS = "not_in_filings"
    NOT_UNDERSTOOD = "not_understood"
    NO_FIGURE = "no_figure"


@dataclass(frozen=True)
class SourcedFigure:
    """A figure, and where it comes from."""

    label: str
    text: str
    provenance: str
    accession: str
    citations: tuple[Citation, ...] = ()
    """Empty when no stored filing shows it."""
    cik: int | None = None
    """Of the company that it is about."""


@dataclass(frozen=True)
class AnswerCell:
    amount: Amount
    text: str
    period: Period


@dataclass(frozen=True)
class AnswerRow:
    label: str
    cells: tuple[AnswerCell | None, ...]


@dataclass(frozen=True)
class AnswerTable:
    columns: tuple[str, ...]
    """The labels of its periods, oldest first."""
    rows: tuple[AnswerRow, ...]


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """How code came by the figures of an answer."""

    understood: str
    expressions: tuple[str, ...] = ()
    amount: Amount | None = None
    """When the answer is one figure."""
    table: AnswerTable | None = None
    """When it is several."""
    lead: str = ""
    """What the table shows, when the question was which is greatest or least."""
    working: tuple[str, ...] = ()
    sources: tuple[SourcedFigure, ...] = ()
    remarks: tuple[str, ...] = ()
    """What is missing from the table, and which words were taken for instructions."""


@dataclass(frozen=True)
class Answer:
    question: str
    claims: tuple[Claim, ...]
    byline: str
    """Where it comes from and who wrote it, worded for the reader."""
    figures: tuple[SourcedFigure, ...] = ()
    """Those asked for that no stored filing shows, so that no claim can cite them."""
    writer: str = QUOTING
    model: str | None = None
    dropped: int = 0
    """How many of the model's claims failed the checker."""
    notice: str = ""
    """How the search for passages fell short of a full one, if it did."""
    verdict: str = ""
    """Why there is no answer, when there is none."""
    absence: Absence | None = None
    calculation: Calculation | None = None
    closest: tuple[Claim, ...] = ()
    """Passages on the subject that do not plainly answer."""
    readings: tuple[str, ...] = ()
    """The nearest questions that have a figure for an answer."""
    steps: tuple[str, ...] = ()
    """What a model looked up before it answered."""

    @property
    def is_answered(self) -> bool:
        return bool(self.claims or self.figures)

    @property
    def sentences(self) -> tuple[Claim, ...]:
        """Its claims, without those that its table shows."""
        is_tabled = self.calculation and self.calculation.table
        return tuple(claim for claim in self.claims if not (is_tabled and claim.is_from_xbrl))

    @property
    def value(self) -> Decimal | None:
        """When the answer is one figure: unscaled, with a percentage as a fraction."""
        return self._amount.value if self._amount else None

    @property
    def unit(self) -> Unit | None:
        return self._amount.unit if self._amount else None

    @property
    def currency(self) -> str | None:
        return self._amount.currency if self._amount else None

    @property
    def _amount(self) -> Amount | None:
        return self.calculation.amount if self.calculation else None
