"""What a running job has long been waiting for."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("ALTER TABLE jobs ADD COLUMN waiting_for text NOT NULL DEFAULT ''")
