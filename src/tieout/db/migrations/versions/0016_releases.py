"""What was read from each earnings release."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE releases (
            cik bigint NOT NULL,
            accession text NOT NULL,
            inputs text NOT NULL,
            content bytea NOT NULL,
            PRIMARY KEY (cik, accession),
            FOREIGN KEY (cik, accession) REFERENCES filings ON DELETE CASCADE
        );
    """)
