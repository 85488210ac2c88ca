"""The tables of `tieout.market`."""

from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE market_companies (
            cik bigint PRIMARY KEY,
            name text NOT NULL,
            tickers text[] NOT NULL DEFAULT '{}',
            sic integer,
            industry text NOT NULL DEFAULT '',
            currency text NOT NULL DEFAULT 'USD',
            is_bank boolean NOT NULL DEFAULT false,
            first_filed date,  -- null for a filer with no standard values
            last_filed date,
            is_from_store boolean NOT NULL DEFAULT false,
            facts_stamp text,
            profile_stamp text,
            store_stamp text
        );
        CREATE TABLE market_values (
            cik bigint PRIMARY KEY REFERENCES market_companies ON DELETE CASCADE,
            packed bytea NOT NULL
        );
        CREATE TABLE market_lapses (
            cik bigint REFERENCES market_companies ON DELETE CASCADE,
            kind text,
            accession text,
            filed date NOT NULL,
            form text NOT NULL,
            text text NOT NULL,
            PRIMARY KEY (cik, kind, accession)
        );
        CREATE INDEX market_lapses_filed ON market_lapses (filed);
        CREATE TABLE market_records (
            metric text,
            year smallint,
            shard smallint,
            records bytea NOT NULL,
            PRIMARY KEY (metric, year, shard)
        );
        CREATE INDEX market_records_shard ON market_records (shard);
        CREATE TABLE market_staged (
            cik bigint PRIMARY KEY,
            facts_stamp text,
            facts bytea,
            profile_stamp text,
            submissions bytea[] NOT NULL
        );
        -- These are compressed already, or must be read faster than they could be inflated.
        ALTER TABLE market_values ALTER packed SET STORAGE EXTERNAL;
        ALTER TABLE market_records ALTER records SET STORAGE EXTERNAL;
        ALTER TABLE market_staged
            ALTER facts SET STORAGE EXTERNAL, ALTER submissions SET STORAGE EXTERNAL;
    """)
