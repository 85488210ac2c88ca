"""The guidance that was read from each parse."""

from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE outlooks (
            parse_id bigint PRIMARY KEY REFERENCES parses ON DELETE CASCADE,
            inputs text NOT NULL,
            content bytea NOT NULL
        )
    """)
