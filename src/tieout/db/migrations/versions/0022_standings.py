"""What the home page needs in order to read a few companies of many."""

from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE standings (
            cik bigint PRIMARY KEY REFERENCES companies,
            accession text NOT NULL,
            filed date NOT NULL,
            share double precision NOT NULL
        );
        INSERT INTO standings
        SELECT DISTINCT ON (cik) cik, accession, filed, share
        FROM comparisons JOIN filings USING (cik, accession)
        WHERE state = 'stored' AND items <> '[]' ORDER BY cik, filed DESC, accession DESC;

        CREATE INDEX filings_by_day ON filings (filed, accession) WHERE state = 'stored';
        CREATE INDEX filings_by_parse ON filings (parse_id);
        CREATE INDEX parses_with_purchases ON parses (id)
            WHERE ownership @> '{"rows": [{"change": {"code": "P"}}]}';
    """)
