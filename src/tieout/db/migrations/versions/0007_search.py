"""The tables of `tieout.search`, and of the answers that are written from what it finds."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE indexed_filings (
            cik bigint,
            accession text,
            parse_id bigint NOT NULL REFERENCES parses,
            version integer NOT NULL,
            passages integer NOT NULL,
            embedded_by text[] NOT NULL DEFAULT '{}',
            PRIMARY KEY (cik, accession),
            FOREIGN KEY (cik, accession) REFERENCES filings
        );
        CREATE TABLE passages (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            cik bigint NOT NULL,
            accession text NOT NULL,
            position integer NOT NULL,
            item text,
            heading text NOT NULL,
            block_ids integer[] NOT NULL,
            text text NOT NULL,
            columns text NOT NULL,
            digest bytea NOT NULL,
            words tsvector NOT NULL
                GENERATED ALWAYS AS (
                    to_tsvector('english', translate(heading || ' ' || columns || ' ' || text,
                                                     '/<>-', '    '))
                ) STORED,
            UNIQUE (cik, accession, position)
        );
        CREATE INDEX passages_by_word ON passages USING gin (words);
        CREATE TABLE embeddings (
            digest bytea,
            model text,
            vector halfvec NOT NULL,
            PRIMARY KEY (digest, model)
        );
        ALTER TABLE embeddings ALTER vector SET STORAGE MAIN;

        CREATE TABLE answers (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            cik bigint NOT NULL REFERENCES companies,
            answer jsonb NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE INDEX answers_by_company ON answers (cik, id);
    """)
