"""When a poll found a filing. Being awaited does not say so, since a spoilt one is awaited too."""

from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE filings ADD announced_at timestamptz;
        DROP INDEX filings_by_day;
        CREATE INDEX filings_by_day_known
            ON filings (coalesce((announced_at AT TIME ZONE 'UTC')::date, filed), accession)
            WHERE state = 'stored'
    """)
