"""What a Form 3, 4 or 5 says, as it says it. What that means is for `tieout.ownership`."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportingOwner:
    cik: int | None
    name: str
    """As EDGAR has it, which for a person is surname first."""
    is_director: bool = False
    is_officer: bool = False
    is_ten_percent_owner: bool = False
    title: str = ""
    other: str = ""
    """Any other tie to the issuer, in the owner's words."""

    @property
    def roles(self) -> tuple[str, ...]:
        roles = (
            self.title or ("Officer" if self.is_officer else ""),
            "Director" if self.is_director else "",
            "10% owner" if self.is_ten_percent_owner else "",
            self.other,
        )
        return tuple(filter(None, roles))


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnershipChange:
    """The part of a row that only a transaction has."""

    day: date
    code: str
    shares: Decimal | None
    """None for a security that is counted by its value, such as a convertible note."""
    value: Decimal | None = None
    price: Decimal | None
    is_acquired: bool | None
    is_swap: bool = False
    footnotes: tuple[str, ...] = ()
    """Those of the row's footnotes that are not about what is held afterwards."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DerivativeTerms:
    exercise_price: Decimal | None = None
    exercisable: date | None = None
    expires: date | None = None
    underlying: str = ""
    underlying_shares: Decimal | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnershipRow:
    """A transaction and the holding that it left, or a holding alone. Joint owners share it."""

    security: str
    change: OwnershipChange | None
    derivative: DerivativeTerms | None
    held: Decimal | None
    is_direct: bool
    nature: str = ""
    """How it is owned, if not directly: "By trust"."""
    footnotes: tuple[str, ...] = ()
    """Keys of `OwnershipReport.footnotes`."""
    block_id: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnershipReport:
    form: str
    issuer_cik: int
    issuer: str
    symbol: str
    owners: tuple[ReportingOwner, ...]
    period: date | None
    signed: date | None
    original_filed: date | None
    """For an amendment, the day on which the filing that it corrects was made."""
    is_planned: bool | None
    """The Rule 10b5-1 box, which is one for the whole filing. None before there was one."""
    rows: tuple[OwnershipRow, ...]
    footnotes: dict[str, str]
    remarks: str = ""
