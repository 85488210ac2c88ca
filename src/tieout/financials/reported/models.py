"""A statement in the company's own order and words."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import FigureSource
from tieout.core.periods.models import Period

Parts = tuple[tuple[int, int], ...]
"""Lines by their index, each with 1 if it is added or -1 if it is taken away."""


class StatementKind(StrEnum):
    INCOME = "income"
    COMPREHENSIVE_INCOME = "comprehensive_income"
    BALANCE = "balance"
    CASH_FLOW = "cash_flow"
    EQUITY = "equity"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("_", " ").capitalize()


_LABELS = {StatementKind.INCOME: "Income statement", StatementKind.BALANCE: "Balance sheet"}


class Frequency(StrEnum):
    """The periods that a stitched statement has for its columns."""

    YEAR = "year"
    QUARTER = "quarter"
    YEAR_TO_DATE = "ytd"
    LAST_TWELVE_MONTHS = "ltm"


@dataclass(frozen=True, slots=True)
class StatementColumn:
    period: Period | None
    name: str = ""
    """What its header says besides the period: "Retained earnings", "Predecessor"."""

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.name, self.period.label if self.period else "")))


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportedValue:
    amount: Amount
    """Scaled, with the sign that is printed."""
    period: Period | None
    """Its column's, except for an opening or a closing balance."""
    sources: tuple[FigureSource, ...]
    """The cell that prints it or, when it is derived, each cell in the formula."""
    parts: Parts = ()
    """Of a total that foots in this column: the lines that add up to it."""
    formula: str = ""
    """How it was derived, worded for the reader. Empty when the company printed it."""
    original: Decimal | None = None
    """As first reported, when a later filing changed it by more than rounding or a split."""
    split_factor: Decimal = Decimal(1)
    """Today's shares for each share of the source filing."""

    @property
    def value(self) -> Decimal:
        return self.amount.value

    @property
    def marks(self) -> str:
        """The letters of `financials.display.MARKS` that apply."""
        is_restated, is_adjusted = self.original is not None, self.split_factor != 1
        return "d" * bool(self.formula) + "r" * is_restated + "s" * is_adjusted


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportedLine:
    label: str
    values: tuple[ReportedValue | None, ...]
    """One for each column."""
    path: tuple[str, ...] = ()
    """The labels of the lines that it is indented under, outermost first."""
    concept: str | None = None
    members: tuple[str, ...] = ()
    """Those of its tag, as `Products` has on a line of revenue."""
    is_total: bool = False
    former_labels: tuple[str, ...] = ()
    """What earlier filings called it."""

    @property
    def level(self) -> int:
        return len(self.path)

    @property
    def is_heading(self) -> bool:
        return not any(self.values)

    @property
    def unit(self) -> Unit | None:
        return next((v.amount.unit for v in self.values if v and v.amount.unit), None)


@dataclass(frozen=True, slots=True)
class Discrepancy:
    """A total that does not foot in one column."""

    line: int
    column: int
    expected: Decimal | None
    """What its lines come to. None if they could not be told, since no column foots."""


@dataclass(frozen=True, kw_only=True)
class ReportedStatement:
    kind: StatementKind
    title: str
    columns: tuple[StatementColumn, ...]
    lines: tuple[ReportedLine, ...]
    discrepancies: tuple[Discrepancy, ...] = ()
    gaps: tuple[str, ...] = ()
    """What is printed and could not be read, worded for the reader."""

    @property
    def values(self) -> list[ReportedValue]:
        return [value for line in self.lines for value in line.values if value]

    @property
    def foots(self) -> bool:
        """Some total was checked, and none failed."""
        return not self.discrepancies and any(value.parts for value in self.values)

    @property
    def currency(self) -> str | None:
        return next((v.amount.currency for v in self.values if v.amount.currency), None)

    @property
    def remarks(self) -> list[str]:
        """Where it does not foot, and what could not be read."""
        failing: dict[int, list[str]] = {}
        for each in self.discrepancies:
            value, where = (
                self.lines[each.line].values[each.column],
                self.columns[each.column].label,
            )
            if value and each.expected is not None:
                where += f" (it is {value.value:,f}, and its lines come to {each.expected:,f})"
            failing.setdefault(each.line, []).append(where)
        return [
            *(
                f"{self.lines[line].label or 'A total'} does not foot in {', '.join(where)}."
                for line, where in failing.items()
            ),
            *self.gaps,
        ]
