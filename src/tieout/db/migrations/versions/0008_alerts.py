"""The tables of `tieout.alerts`."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE alerts (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            fault text NOT NULL,
            severity text NOT NULL,
            title text NOT NULL,
            detail text NOT NULL,
            occurrences integer NOT NULL DEFAULT 1,
            raised_at timestamptz NOT NULL DEFAULT now(),
            last_seen_at timestamptz NOT NULL DEFAULT now(),
            resolved_at timestamptz,
            deliveries jsonb NOT NULL DEFAULT '{}'
        );
        CREATE UNIQUE INDEX alerts_open ON alerts (fault) WHERE resolved_at IS NULL;

        CREATE TABLE alert_streaks (
            fault text PRIMARY KEY,
            failures integer NOT NULL
        );
    """)
