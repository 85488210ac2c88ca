"""The market's companies, and what screens and comparisons say of them."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tieout.core.amounts.models import Amount
from tieout.core.periods.models import Period
from tieout.financials.models import FiledFact, Value

_BANKS_AND_INSURERS = range(6000, 6500)


@dataclass(frozen=True, slots=True)
class MarketCompany:
    """Its name, ticker and industry are today's: EDGAR keeps no history of the last two."""

    cik: int
    name: str
    ticker: str | None = None
    sic: int | None = None
    """The SEC's code for its industry."""
    industry: str = ""
    currency: str = "USD"
    is_bank: bool = False
    """By its statements, whatever its code."""
    is_invented: bool = False

    @property
    def symbol(self) -> str:
        return self.ticker or str(self.cik)

    @property
    def is_financial(self) -> bool:
        return self.is_bank or (self.sic or 0) in _BANKS_AND_INSURERS


class LapseKind(StrEnum):
    LATE_NOTICE = "late notice"
    NON_RELIANCE = "non-reliance"
    LATE_REPORT = "late report"
    RESTATED = "restated"


@dataclass(frozen=True, slots=True)
class Lapse:
    """A filing that was late, said that one would be, or changed what an earlier one reported."""

    kind: LapseKind
    filed: date
    accession: str
    form: str
    text: str


@dataclass(frozen=True, slots=True)
class FilingRemark:
    """A line of working that rests on one filing."""

    text: str
    accession: str
    form: str
    filed: date


@dataclass(frozen=True)
class WorkedValue:
    """An expression for one company, with all that it rests on."""

    expression: str
    amount: Amount | None
    period: Period | None = None
    working: tuple[str, ...] = ()
    sources: tuple[Value, ...] = ()
    remarks: tuple[FilingRemark, ...] = ()
    missing: str = ""
    """Why there is no amount."""

    @property
    def cited(self) -> list[FiledFact | FilingRemark]:
        """Each names a filing."""
        return [*(fact for value in self.sources for fact in value.sources), *self.remarks]


@dataclass(frozen=True, slots=True)
class MarketColumn:
    expression: str
    """As it was written."""
    label: str
    is_condition: bool = False


@dataclass(frozen=True, slots=True)
class MarketRow:
    company: MarketCompany
    period_end: date | None
    """Of the twelve months, or the fiscal year, that its values are for."""
    is_from_release: bool
    """That period's last quarter is from an earnings release, since its report has not come."""
    amounts: tuple[Amount | None, ...]
    """One for each column."""


@dataclass(frozen=True)
class Screen:
    """What to look for. A metric means its last twelve months, or its latest balance."""

    condition: str
    show: tuple[str, ...] = ()
    sort: str | None = None
    """Largest first. By default, revenue."""
    annual: bool = False
    as_of: date | None = None
    watchlist: bool = False
    industry: str | None = None
    """The start of an SEC industry code, or words of its name."""
    currency: str = "USD"
    """That of the sums in the condition."""
    limit: int | None = None


@dataclass(frozen=True)
class ScreenResult:
    screen: Screen
    as_of: date
    """The day asked for or, if it is earlier, that of the market's latest filing."""
    columns: tuple[MarketColumn, ...]
    rows: tuple[MarketRow, ...]
    matched: int
    screened: int
    """The companies that were still filing."""
    stopped: int
    lacking: int
    """Of those screened, how many the condition has no result for."""
    lacking_by_term: tuple[tuple[str, int], ...]
    in_other_currencies: int
    """Left out, since the condition names a sum of money."""
    without_figures: int
    """Watched companies that were left out, since none of their figures are stored."""
    is_whole_market: bool
    """False until the market has been loaded."""


@dataclass(frozen=True)
class PeerRow(MarketRow):
    ranks: tuple[int | None, ...]
    """1 is the largest of those that the median counts."""
    is_aligned: bool
    """False when it has not reported the period of the others, and so is in no median or rank."""


@dataclass(frozen=True)
class PeerComparison:
    columns: tuple[MarketColumn, ...]
    rows: tuple[PeerRow, ...]
    """In the order asked. Proposed peers follow their company, nearest in size first."""
    medians: tuple[Amount | None, ...]
    calendar_period: str
    """Such as `twelve months to Q2 2025`."""
    annual: bool
    as_of: date
    proposed_by: str = ""
    """How the peers were chosen, when they were not named."""


@dataclass(frozen=True)
class WarningSign:
    key: str
    """Its term in a screen."""
    label: str
    value: WorkedValue
    is_raised: bool
    meaning: str
    """When it is raised, and why that is a reason to look."""
    rank: int | None
    """1 is the most pronounced among the company and its peers. A tie takes the later place."""
    ranked: int


@dataclass(frozen=True)
class PeerReview:
    """A company beside its peers, and what its own figures give reason to look at."""

    comparison: PeerComparison
    signs: tuple[WarningSign, ...]
    """Raised or not, with or without a value."""

    @property
    def company(self) -> MarketCompany:
        return self.comparison.rows[0].company

    @property
    def raised(self) -> list[WarningSign]:
        return [sign for sign in self.signs if sign.is_raised]
