"""A stored filing's inline facts, as versions of the company's facts."""

from collections.abc import Iterable

from tieout.filings.models import Filing
from tieout.financials.models import FiledFact, Statements
from tieout.financials.standard.build import CONCEPTS, build
from tieout.parsing.models import Fact, ParsedFiling


def of_filing(filing: Filing, parsed: ParsedFiling) -> Statements:
    """What this one filing reports, comparatives included, whatever was filed later."""
    return build(filed_facts(filing, parsed.facts))


def filed_facts(filing: Filing, facts: Iterable[Fact]) -> list[FiledFact]:
    return [
        FiledFact(
            fact.concept,
            fact.unit,
            fact.start,
            fact.end,
            fact.value,
            filing.accession,
            filing.form,
            filing.filed,
            filing.fiscal_year,
            filing.fiscal_period,
            fact.dimensions,
            filing.parse_id,
            None if fact.cell is None else fact.block_id,
            fact.cell,
        )
        for fact in facts
        if fact.concept in CONCEPTS
    ]
