from datetime import date

import pytest

from tests.support.documents import document, item
from tests.support.figures import tagged_row, years
from tieout.filings.models import Filing
from tieout.parsing.filing import parse
from tieout.research.facts.sheets import sheet_of
from tieout.research.writers.quoting.context import FilingContext


@pytest.fixture
def annual():
    """A 10-K with revenue of $10 billion, filed on February 15 of the next year."""

    def context(*discussion, notes=(), business=(), closing=(), year=2024):
        revenue = tagged_row("Revenue", "Revenues", {year: 10_000, year - 1: 9_000})
        items = (
            item("1", "Business", "Example Corp makes garden tools.", *business),
            item("7", "Management's Discussion and Analysis", "It rained.", *discussion),
            item("8", "Financial Statements", years("Statements of Income", year, revenue), *notes),
        )
        parsed = parse(document("10-K", *items, *closing, period_end=f"{year}-12-31"))
        days = date(year + 1, 2, 15), date(year, 12, 31)
        filing = Filing(1, f"k{year}", "10-K", *days, parse_id=year, fiscal_year=year)
        return FilingContext(filing, sheet_of(filing, parsed), parsed)

    return context
