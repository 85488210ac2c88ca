"""The tables of `tieout.research`."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("""
        SELECT 1;
    """)
