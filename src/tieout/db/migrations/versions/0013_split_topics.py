"""The topic that a topic's text was cut out of."""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.execute("ALTER TABLE topics ADD COLUMN split_from text")
