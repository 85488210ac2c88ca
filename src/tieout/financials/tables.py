"""Company facts. Inline facts are kept with their parse, in `tieout.filings`."""

from sqlalchemy import BigInteger, Column, Date, Index, Integer, Numeric, Table, Text

from tieout.db.schema import metadata

company_facts = Table(
    "company_facts",
    metadata,
    Column("cik", BigInteger, nullable=False),
    Column("concept", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("period_start", Date),
    Column("period_end", Date, nullable=False),
    Column("value", Numeric, nullable=False),
    Column("accession", Text, nullable=False),
    Column("form", Text, nullable=False),
    Column("filed", Date, nullable=False),
    Column("filing_year", Integer),
    Column("filing_period", Text),
    Index("company_facts_by_concept", "cik", "concept"),
)
