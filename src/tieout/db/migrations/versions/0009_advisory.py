"""The tables of `tieout.advisory`."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("""
        CREATE SCHEMA llm_advisory;

        CREATE TABLE llm_advisory.runtime_config (
            id integer PRIMARY KEY CHECK (id = 1),
            enabled boolean,
            worker_enabled boolean,
            trigger_mode text CHECK (trigger_mode IN ('manual', 'on-demand-ui', 'event-driven')),
            provider text CHECK (provider IN ('ollama', 'mock', 'openai', 'quote')),
            model_id text CHECK (model_id ~ '^[!-~]{1,200}$'),
            score_threshold double precision CHECK (score_threshold BETWEEN 0 AND 1),
            confidence_threshold double precision CHECK (confidence_threshold BETWEEN 0 AND 1),
            quantity_threshold double precision CHECK (quantity_threshold BETWEEN 0 AND 100),
            debounce_seconds double precision CHECK (debounce_seconds BETWEEN 0 AND 60),
            stale_seconds double precision CHECK (stale_seconds BETWEEN 0 AND 604800),
            idle_seconds double precision CHECK (idle_seconds BETWEEN 0 AND 604800)
        );
        INSERT INTO llm_advisory.runtime_config (id) VALUES (1);

        -- Rows change with every message. Spare room, and no index on what changes, keep each
        -- new version on its page.
        CREATE TABLE llm_advisory.symbols (
            symbol text PRIMARY KEY,
            signal jsonb,
            recommendation jsonb,
            revision bigint NOT NULL DEFAULT 0,
            triggered_revision bigint NOT NULL DEFAULT 0,
            noted_revision bigint NOT NULL DEFAULT 0,
            noted_at timestamptz
        ) WITH (fillfactor = 70);

        CREATE TABLE llm_advisory.notes (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            symbol text NOT NULL,
            job_id bigint NOT NULL UNIQUE,
            cik bigint,
            content text NOT NULL,
            claims jsonb NOT NULL,
            signal jsonb,
            recommendation jsonb,
            provider text NOT NULL,
            model_id text NOT NULL,
            byline text NOT NULL,
            prompt text NOT NULL,
            reply text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE INDEX notes_by_symbol ON llm_advisory.notes (symbol, id);

        CREATE TABLE llm_advisory.sessions (
            id text PRIMARY KEY,
            worker_id text,
            provider text,
            model_id text,
            started_at timestamptz NOT NULL DEFAULT now(),
            seen_at timestamptz NOT NULL DEFAULT now(),
            ended_at timestamptz,
            exit_reason text,
            jobs_processed integer NOT NULL DEFAULT 0,
            jobs_failed integer NOT NULL DEFAULT 0,
            error text,
            error_at timestamptz
        );
        CREATE INDEX sessions_by_start ON llm_advisory.sessions (started_at);
        CREATE INDEX sessions_by_error ON llm_advisory.sessions (error_at);

        CREATE TABLE llm_advisory.rejected_messages (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            topic text NOT NULL,
            origin text NOT NULL,
            reason text NOT NULL,
            excerpt text NOT NULL,
            received_at timestamptz NOT NULL DEFAULT now()
        );

        CREATE TABLE llm_advisory.sender (
            id integer PRIMARY KEY CHECK (id = 1),
            holder text NOT NULL,
            expires_at timestamptz NOT NULL
        );

        CREATE VIEW llm_advisory.jobs AS
            SELECT id, params ->> 'symbol' AS symbol, status, priority, retry_count, backoff_count,
                worker_id, created_at, scheduled_at, started_at, finished_at, duration, result,
                error
            FROM jobs WHERE type = 'advisory_note';
    """)
