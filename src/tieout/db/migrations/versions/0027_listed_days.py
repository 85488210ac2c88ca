"""When a company's filings were last listed, and from which day on the store has that list."""

from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE companies ADD listed_at timestamptz, ADD listed_from date;
        UPDATE companies SET listed_at = (
            SELECT max(finished_at) FROM jobs
            WHERE cik = companies.cik AND type = 'company_ingestion' AND status = 'completed'
                AND params ->> 'accession' IS NULL
        )
    """)
