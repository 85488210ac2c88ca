"""Companies and filings as the store knows them."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tieout.core.forms import FormSpec, form_spec, is_amendment
from tieout.parsing.models import SectionStatus

LOCAL_PREFIX = "local-"
"""Starts the stand-in accession of an imported file that does not say which filing it is."""


@dataclass(frozen=True)
class FormerName:
    name: str
    until: date | None


@dataclass(frozen=True)
class Company:
    """The CIK is the identity; tickers and names are aliases that change."""

    cik: int
    name: str
    tickers: tuple[str, ...] = ()
    former_names: tuple[FormerName, ...] = ()
    former_tickers: tuple[FormerName, ...] = ()
    industry: str = ""
    is_invented: bool = False
    """EDGAR has nothing on it, so it is neither asked nor linked to."""

    @property
    def symbol(self) -> str:
        """What to type to reach the company."""
        return self.tickers[0] if self.tickers else str(self.cik)

    @property
    def edgar_cik(self) -> int | None:
        return None if self.is_invented else self.cik


class FilingState(StrEnum):
    LISTED = "listed"
    STORED = "stored"
    GAP = "gap"
    """EDGAR does not have it, or it cannot be read. `Filing.gap` says which."""
    DUPLICATE = "duplicate"
    """The same document as an earlier filing of the company, which stands for both."""


@dataclass(frozen=True)
class ItemOutline:
    """An Item without its text: enough to plan work on it."""

    item: str
    title: str
    status: SectionStatus
    reason: str
    words: int


@dataclass(frozen=True)
class Filing:
    cik: int
    accession: str
    form: str
    filed: date
    period_end: date | None = None
    document: str = ""
    """The main document's file name on EDGAR; empty before 2001 and for some imports."""
    state: FilingState = FilingState.LISTED
    gap: str = ""
    """What could not be had: the whole filing or, in a stored one, an exhibit or its end."""
    parse_id: int | None = None
    """The newest parse. Block ids mean something only together with it; old parses are kept."""
    parser_version: int | None = None
    fiscal_year: int | None = None
    fiscal_period: str | None = None
    outline: tuple[ItemOutline, ...] = ()
    predecessor: int | None = None
    """The CIK that it was filed under, if that is of a company which this one succeeded."""
    is_on_edgar: bool = True
    """False if its company is invented."""

    @property
    def filer(self) -> int:
        """The CIK under which EDGAR keeps it."""
        return self.predecessor or self.cik

    @property
    def spec(self) -> FormSpec:
        return form_spec(self.form)

    @property
    def is_amendment(self) -> bool:
        return is_amendment(self.form)

    @property
    def form_name(self) -> str:
        """A bare number would not read as a form."""
        return f"Form {self.form}" if self.spec.is_ownership else self.form

    @property
    def label(self) -> str:
        """How a reader would name it: "10-K for fiscal 2025", "8-K filed 2025-01-30"."""
        if not self.spec.is_periodic or self.period_end is None:
            if self.spec.is_letter:
                return f"{self.spec.title} dated {self.filed}"
            return f"{self.form_name} filed {self.filed}"
        if self.fiscal_year is None:
            return f"{self.form} for the period ended {self.period_end}"
        quarter = f"{self.fiscal_period} " if self.fiscal_period in ("Q1", "Q2", "Q3") else ""
        return f"{self.form} for {quarter}fiscal {self.fiscal_year}"

    @property
    def sec_url(self) -> str:
        """The SEC's copy or, when the accession is not known, its list of the company's filings."""
        if self.accession.startswith(LOCAL_PREFIX):
            return f"https://www.sec.gov/edgar/browse/?CIK={self.cik}"
        filer = f"https://www.sec.gov/Archives/edgar/data/{self.filer}"
        folder = f"{filer}/{self.accession.replace('-', '')}"
        return f"{folder}/{self.document or f'{self.accession}-index.htm'}"
