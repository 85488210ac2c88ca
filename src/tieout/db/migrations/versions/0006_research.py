"""The tables of `tieout.research`."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE coverage (
            cik bigint PRIMARY KEY REFERENCES companies,
            years integer NOT NULL CHECK (years > 0),
            model text
        );
        CREATE TABLE pieces (
            digest text PRIMARY KEY,
            content jsonb NOT NULL
        );
        CREATE TABLE slots (
            cik bigint REFERENCES companies,
            name text,
            fingerprint text NOT NULL,
            recipe text,
            is_stale boolean NOT NULL DEFAULT false,
            digest text NOT NULL,
            PRIMARY KEY (cik, name)
        );
        CREATE TABLE pages (
            cik bigint REFERENCES companies,
            version integer,
            digest text NOT NULL,
            content jsonb NOT NULL,
            published_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (cik, version)
        );
    """)
