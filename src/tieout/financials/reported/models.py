"""A statement in the company's own order and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import FigureSource
from tieout.core.periods.models import Period
from tieout.errors import TieoutError
from tieout.financials.frames import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame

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


def frequency_named(name: str | None) -> Frequency | None:
    if name not in (None, *Frequency):
        raise TieoutError(f"Statements are by {', '.join(Frequency)}, and not by {name}.")
    return Frequency(name) if name else None


@dataclass(frozen=True, slots=True)
class StatementColumn:
    period: Period | None
    name: str = ""
    """What its header says besides the period: "Retained earnings", "Predecessor"."""

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.name, self.period.label if self.period else "")))


@dataclass(frozen=True, slots=True)
class FootingDifference:
    """A total is not the sum of its lines."""

    expected: Decimal | None
    """What they come to. None if they could not be told, since no column foots."""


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
    discrepancy: FootingDifference | None = None
    formula: str = ""
    """How it was derived, worded for the reader. Empty when the company printed it."""
    original: Decimal | None = None
    """As first reported, when a later filing changed it by more than rounding or a split."""
    restated_on: date | None = None
    split_factor: Decimal = Decimal(1)
    """Today's shares for each share of the source filing."""

    @property
    def value(self) -> Decimal:
        return self.amount.value

    @property
    def foots(self) -> bool | None:
        """None unless it is a total."""
        return not self.discrepancy if self.parts or self.discrepancy else None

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


@dataclass(frozen=True, kw_only=True)
class ReportedStatement:
    kind: StatementKind
    title: str
    columns: tuple[StatementColumn, ...]
    lines: tuple[ReportedLine, ...]
    gaps: tuple[str, ...] = ()
    """What is printed and could not be read, worded for the reader."""

    @property
    def values(self) -> list[ReportedValue]:
        return [value for line in self.lines for value in line.values if value]

    @property
    def foots(self) -> bool:
        """Some total was checked, and none failed."""
        return {value.foots for value in self.values} - {None} == {True}

    @property
    def currency(self) -> str | None:
        return next((v.amount.currency for v in self.values if v.amount.currency), None)

    @property
    def remarks(self) -> list[str]:
        """Where it does not foot, and what could not be read."""
        remarks = []
        for line in self.lines:
            cells = zip(self.columns, line.values, strict=True)
            if failing := [_failure(c, value) for c, value in cells if value and value.discrepancy]:
                remarks.append(f"{line.label or 'A total'} does not foot in {', '.join(failing)}.")
        if not remarks and not self.foots:
            remarks.append("It has no total that could be checked.")
        return [*remarks, *self.gaps]

    def narrowed(self, lines: Sequence[int], columns: Sequence[int]) -> "ReportedStatement":
        """Only these, by index. The lines that are left out must be blank in these columns."""
        moved = {old: new for new, old in enumerate(lines)}

        def renumbered(value: ReportedValue | None) -> ReportedValue | None:
            if not (value and value.parts):
                return value
            return replace(value, parts=tuple((moved[i], s) for i, s in value.parts if i in moved))

        kept = (self.lines[index] for index in lines)
        return replace(
            self,
            columns=tuple(self.columns[at] for at in columns),
            lines=tuple(
                replace(line, values=tuple(renumbered(line.values[at]) for at in columns))
                for line in kept
            ),
        )

    def to_pandas(self) -> "DataFrame":
        """As it is printed: a row for each line, by its label, and a column for each period."""
        rows = [[float(v.value) if v else None for v in line.values] for line in self.lines]
        labels, heads = [line.label for line in self.lines], [c.label for c in self.columns]
        return data_frame(rows, index=labels, columns=heads, dtype=float)


class ReportedStatements(list[ReportedStatement]):
    def get(self, kind: str) -> ReportedStatement | None:
        """`income`, `comprehensive_income`, `balance`, `cash_flow` or `equity`."""
        return next((statement for statement in self if statement.kind == kind), None)

    def records(self) -> Iterator[dict[str, str | int | Decimal | date | None]]:
        """One for each value, as the rows of a CSV or a data frame."""
        for statement in self:
            for number, line in enumerate(statement.lines):
                for column, value in zip(statement.columns, line.values, strict=True):
                    if value:
                        yield {
                            "statement": statement.kind.value,
                            "line": number,
                            "label": line.label,
                            "concept": line.concept,
                            "level": line.level,
                            "is_total": line.is_total,
                            "column": column.label,
                            "start": value.period.start if value.period else None,
                            "end": value.period.end if value.period else None,
                            "value": value.value,
                            "unit": value.amount.unit and value.amount.unit.value,
                            "formula": value.formula or None,
                            "accession": value.sources[0].accession,
                        }

    def to_pandas(self) -> "DataFrame":
        """A row for each value of each statement."""
        frame = data_frame(list(self.records()))
        return frame.astype({"value": float}) if self else frame


def _failure(column: StatementColumn, value: ReportedValue) -> str:
    expected = value.discrepancy.expected if value.discrepancy else None
    if expected is None:
        return column.label
    return f"{column.label} (it is {value.value:,f}, and its lines come to {expected:,f})"


@dataclass(frozen=True, kw_only=True)
class FilingStatements:
    """The statements of one filing, with what stitching needs to know of it."""

    accession: str
    form: str
    filed: date
    fiscal_year: int | None
    statements: tuple[ReportedStatement, ...]
