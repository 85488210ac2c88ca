"""The tables of `tieout.jobs`."""

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("""
        SELECT 1;
    """)
