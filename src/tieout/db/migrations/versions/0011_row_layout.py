"""How the label of a table's row is set, from which its place in the table is read."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE blocks
            ADD COLUMN indent bigint NOT NULL DEFAULT 0,
            ADD COLUMN raised text NOT NULL DEFAULT '';
    """)
