"""Every parse that a company's filings have had, since its research may cite any of them."""

from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE company_parses (
            parse_id bigint REFERENCES parses,
            cik bigint REFERENCES companies,
            PRIMARY KEY (parse_id, cik)
        );
        INSERT INTO company_parses
            SELECT parse_id, cik FROM filings WHERE parse_id IS NOT NULL
            UNION SELECT parse_id, cik FROM indexed_filings
    """)
