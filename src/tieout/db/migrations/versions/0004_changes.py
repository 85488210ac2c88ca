"""The tables of `tieout.changes`."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE comparisons (
            cik bigint,
            accession text,
            fingerprint text NOT NULL,
            earlier text[] NOT NULL,
            share double precision NOT NULL,
            changes integer NOT NULL,
            topics integer NOT NULL,
            new_topics integer NOT NULL,
            removed_topics integer NOT NULL,
            top_topic text NOT NULL,
            items jsonb NOT NULL,
            gaps jsonb NOT NULL,
            swaps jsonb NOT NULL,
            flags jsonb NOT NULL,
            amendment_reason jsonb NOT NULL,
            PRIMARY KEY (cik, accession),
            FOREIGN KEY (cik, accession) REFERENCES filings
        );
        CREATE TABLE topics (
            cik bigint,
            accession text,
            key text,
            earlier_key text,
            title text NOT NULL,
            item text NOT NULL,
            place text NOT NULL,
            status text NOT NULL,
            rank integer NOT NULL,
            changes jsonb NOT NULL,
            PRIMARY KEY (cik, accession, key),
            FOREIGN KEY (cik, accession) REFERENCES comparisons ON DELETE CASCADE
        );
    """)
