"""Facts from the rows of one filing's tables, under its own labels and with its own signs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount
from tieout.core.forms import Theme
from tieout.core.periods.models import Period
from tieout.core.ticks import TickKind
from tieout.filings.models import Filing
from tieout.financials.reported.finding import StatementTable, statement_tables
from tieout.financials.reported.models import StatementKind
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.models import Table, TableCell, TableRow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.wording import TiedFigure, is_a_year_before, without_notes, worded
from tieout.research.models import Citation

_LONGEST_ACRONYM = 4


@dataclass(frozen=True)
class FilingRows:
    filing: Filing
    parsed: ParsedFiling

    def statement(self, kind: StatementKind) -> list[TableRow]:
        """With its headings, in order."""
        return [row for each in self._statements if each.kind is kind for row in each.table.rows]

    @cached_property
    def discussed(self) -> list[Table]:
        """The tables of the discussion of results or, of a release, all but its statements."""
        statements = {each.table.id for each in self._statements}
        tables = (t for t in self.parsed.tables if t.has_figures and t.id not in statements)
        return [table for table in tables if self._is_discussion(table.item, table.exhibit)]

    @cached_property
    def discussion(self) -> list[str]:
        """The paragraphs that go with those tables."""
        prose = (block for block in self.parsed.blocks if not block.cells)
        return [block.text for block in prose if self._is_discussion(block.item, block.exhibit)]

    def fact(self, row: TableRow, period: Period) -> SheetFact | None:
        """A statement's sum of money, from the first of its columns that is of the period."""
        now = self._sum(row, period.is_same)
        before = self._sum(row, lambda other: is_a_year_before(other, period))
        return now and replace(now, year_ago=before)

    def before(self, row: TableRow, day: Period) -> SheetFact | None:
        """The balance that a balance sheet sets beside that day's."""
        return self._sum(row, lambda other: other.end < day.end)

    def _sum(self, row: TableRow, is_wanted: Callable[[Period], bool]) -> SheetFact | None:
        """Only a statement's first and last rows may have a currency sign."""
        for cell in row.cells:
            if cell.amount and cell.period and is_wanted(cell.period) and _is_the_filers(cell):
                currency = cell.amount.currency or self._currency
                return self.of_cell(row, cell, replace(cell.amount, currency=currency))
        return None

    def of_cell(self, row: TableRow, cell: TableCell, amount: Amount | None = None) -> SheetFact:
        amount, filing = amount or cell.amount, self.filing
        assert amount
        assert cell.period
        working = f"{in_full(amount)} in the {filing.form} filed {filing.filed}."
        kind = TickKind.TAGGED if cell.fact else TickKind.TABLE
        return SheetFact(
            measure=self.in_a_sentence(row.label),
            period=cell.period,
            amount=amount,
            figure=TiedFigure(worded(amount), working, (self.citation(cell),), kind=kind),
        )

    def citation(self, cell: TableCell) -> Citation:
        assert self.filing.parse_id is not None
        text = self.parsed.blocks[cell.block_id].text
        return Citation(
            self.filing.accession, self.filing.parse_id, cell.block_id, text, cell.index
        )

    def in_a_sentence(self, label: str) -> str:
        """A label in capitals or in title case is spelt as the filing's prose spells it."""
        label = without_notes(label)
        words = re.findall(r"[A-Za-z]{3,}", label)
        if len(words) > 1 and not all(
            word[0].isupper() for word in words if word not in ("and", "net")
        ):
            return re.sub(r"^[A-Z][a-z]+", lambda word: self._word(word[0]), label)
        spelt = min(self._spellings(label), key=_capitals, default=None)
        return spelt or re.sub(r"[A-Za-z]+", lambda word: self._word(word[0]), label)

    def as_a_name(self, label: str) -> str:
        """One that a table gives in capitals or as initials, as the prose has it."""
        if not label.isupper():
            return label
        in_full = rf"((?:[A-Z][\w.]*,? (?:and |& )?){{2,{len(label)}}})\(“?{re.escape(label)}”?\)"
        if defined := re.search(in_full, self._prose):
            return f"{defined[1].removeprefix('The ')}({label})"
        return max(self._spellings(label), key=_capitals, default=label)

    def _word(self, word: str) -> str:
        """In small letters, unless it is a name or an acronym."""
        if f" {word.lower()} " in self._prose:
            return word.lower()
        if word.isupper() and len(word) <= _LONGEST_ACRONYM:
            return word
        is_a_name = re.search(rf"[a-z,] {word.capitalize()}\b", self._prose)
        return word.capitalize() if is_a_name else word.lower()

    def _spellings(self, label: str) -> Iterator[str]:
        found = re.finditer(rf"\b{re.escape(label)}(?!\w)", self._prose, re.I)
        return (match[0] for match in found if not match[0].isupper())

    def _is_discussion(self, item: str | None, exhibit: str) -> bool:
        spec = self.filing.spec
        return spec.item(item or "").theme is Theme.DISCUSSION or bool(exhibit and spec.is_current)

    @cached_property
    def _currency(self) -> str | None:
        amounts = (cell.amount for each in self._statements for cell in each.table.cells)
        return next((amount.currency for amount in amounts if amount and amount.currency), None)

    @cached_property
    def _prose(self) -> str:
        return "\n".join(block.text for block in self.parsed.blocks if not block.cells)

    @cached_property
    def _statements(self) -> list[StatementTable]:
        return statement_tables(self.parsed)


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))


def _is_the_filers(cell: TableCell) -> bool:
    """A utility files its subsidiaries' statements together with its own."""
    return not any("Entit" in axis for axis, _ in (cell.fact.dimensions if cell.fact else ()))
