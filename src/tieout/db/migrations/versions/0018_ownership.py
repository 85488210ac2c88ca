"""What a Form 3, 4 or 5 says, beside the blocks that show it."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.execute("ALTER TABLE parses ADD COLUMN ownership jsonb")
