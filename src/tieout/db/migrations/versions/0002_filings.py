"""The tables of `tieout.filings`."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE companies (
            cik bigint PRIMARY KEY,
            name text NOT NULL,
            industry text NOT NULL
        );
        CREATE TABLE company_aliases (
            cik bigint REFERENCES companies,
            kind text CHECK (kind IN ('ticker', 'name')),
            key text,
            alias text NOT NULL,
            position smallint NOT NULL,
            is_current boolean NOT NULL,
            until date,
            PRIMARY KEY (cik, kind, key)
        );
        CREATE INDEX company_aliases_by_key ON company_aliases (kind, key);

        CREATE TABLE documents (
            digest text PRIMARY KEY,
            gzipped bytea NOT NULL
        );
        ALTER TABLE documents ALTER gzipped SET STORAGE EXTERNAL;
        CREATE TABLE filing_documents (
            accession text,
            name text,
            type text NOT NULL,
            digest text NOT NULL REFERENCES documents,
            PRIMARY KEY (accession, name)
        );

        CREATE TABLE parses (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            digest text NOT NULL,
            parser_version integer NOT NULL,
            period_end date,
            fiscal_year integer,
            fiscal_period text,
            outline jsonb NOT NULL,
            structure jsonb NOT NULL,
            UNIQUE (digest, parser_version)
        );
        CREATE TABLE blocks (
            parse_id bigint REFERENCES parses,
            id integer,
            kind text NOT NULL,
            text text NOT NULL,
            item text,
            path text[] NOT NULL,
            level smallint NOT NULL,
            table_number integer,
            label text NOT NULL,
            cells jsonb,
            exhibit text NOT NULL,
            PRIMARY KEY (parse_id, id)
        );
        CREATE TABLE facts (
            parse_id bigint REFERENCES parses,
            position integer,
            concept text NOT NULL,
            value numeric NOT NULL,
            unit text NOT NULL,
            period_start date,
            period_end date NOT NULL,
            dimensions jsonb,
            decimals integer,
            block_id integer,
            cell integer,
            PRIMARY KEY (parse_id, position)
        );

        CREATE TABLE filings (
            cik bigint REFERENCES companies,
            accession text,
            form text NOT NULL,
            filed date NOT NULL,
            period_end date,
            document text NOT NULL,
            state text NOT NULL DEFAULT 'listed',
            gap text NOT NULL DEFAULT '',
            parse_id bigint REFERENCES parses,
            PRIMARY KEY (cik, accession),
            CHECK (state IN ('listed', 'stored', 'gap', 'duplicate')),
            CHECK ((parse_id IS NOT NULL) = (state IN ('stored', 'duplicate')))
        );
        CREATE INDEX filings_by_accession ON filings (accession);

        CREATE TABLE watchlist (
            cik bigint PRIMARY KEY REFERENCES companies,
            added_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE TABLE seen_accessions (
            cik bigint REFERENCES companies,
            accession text,
            PRIMARY KEY (cik, accession)
        );
        CREATE TABLE edgar_pace (
            id smallint PRIMARY KEY CHECK (id = 1),
            next_turn timestamptz NOT NULL,
            blocked_until timestamptz NOT NULL,
            requests bigint NOT NULL
        );
        INSERT INTO edgar_pace VALUES (1, now(), now(), 0);
        CREATE TABLE edgar_state (
            name text PRIMARY KEY,
            value jsonb NOT NULL,
            updated_at timestamptz NOT NULL DEFAULT now()
        );
    """)
