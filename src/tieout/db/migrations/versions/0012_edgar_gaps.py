"""What is still awaited from EDGAR, its older pages, and companies that succeeded another."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE filings ADD predecessor bigint, ADD awaited_since timestamptz;
        CREATE TABLE predecessors (
            cik bigint PRIMARY KEY REFERENCES companies,
            predecessor bigint CHECK (predecessor <> cik)
        );
        CREATE TABLE listing_gaps (
            cik bigint REFERENCES companies,
            subject text,
            text text NOT NULL,
            is_awaited boolean NOT NULL,
            since timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (cik, subject)
        );
        CREATE TABLE older_entries (
            cik bigint,
            accession text,
            form text NOT NULL,
            filed date NOT NULL,
            period_end date,
            document text NOT NULL,
            PRIMARY KEY (cik, filed, accession)
        );
    """)
