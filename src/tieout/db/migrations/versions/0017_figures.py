"""The figures that were read from each parse."""

from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE figures (
            parse_id bigint PRIMARY KEY REFERENCES parses ON DELETE CASCADE,
            reader text NOT NULL,
            packed bytea NOT NULL
        )
    """)
