"""Index words alike in every locale. With ctype C, PostgreSQL takes any non-ASCII for a letter."""

from alembic import op

revision = "0014"
down_revision = "0013"

# Unicode's blocks of spaces, punctuation, signs and symbols, and the bullets of symbol fonts.
_NOT_LETTERS = r"\u0080-\u00bf\u00d7\u00f7\u2000-\u2bff\u3000-\u303f\ue000-\uf8ff\ufeff\ufffd"


def upgrade() -> None:
    op.execute(f"""
        ALTER TABLE passages DROP COLUMN words;
        ALTER TABLE passages ADD COLUMN words tsvector NOT NULL GENERATED ALWAYS AS (
            to_tsvector('english', regexp_replace(
                heading || ' ' || columns || ' ' || text, '[{_NOT_LETTERS}/<>-]', ' ', 'g'
            ))
        ) STORED;
        CREATE INDEX passages_by_word ON passages USING gin (words);
    """)
