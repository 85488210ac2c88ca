"""The primary statements that were read from each parse."""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE statements (
            parse_id bigint PRIMARY KEY REFERENCES parses ON DELETE CASCADE,
            reader integer NOT NULL,
            packed bytea NOT NULL
        )
    """)
