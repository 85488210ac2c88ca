"""Which companies are invented, and so are not on EDGAR."""

from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.execute("ALTER TABLE companies ADD is_invented boolean NOT NULL DEFAULT false")
    # Those of the demo, in a store that it has already filled.
    op.execute("UPDATE companies SET is_invented = true WHERE cik IN (9900101, 9900102)")
