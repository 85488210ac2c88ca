"""The tables of `tieout.financials`."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE company_facts (
            cik bigint NOT NULL,
            concept text NOT NULL,
            unit text NOT NULL,
            period_start date,
            period_end date NOT NULL,
            value numeric NOT NULL,
            accession text NOT NULL,
            form text NOT NULL,
            filed date NOT NULL,
            filing_year integer,
            filing_period text
        );
        CREATE INDEX company_facts_by_concept ON company_facts (cik, concept);
    """)
